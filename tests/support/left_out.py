"""Tests that this machine cannot run are never skipped quietly."""

import os
from collections import Counter
from typing import NoReturn

import pytest

PREFIX = "LEFT OUT: "


def leave_out(reason: str) -> NoReturn:
    """Skip the test and say so at the end of the run; under CI=true, fail it."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"Under CI no test may be left out, but there is {reason}", pytrace=False)
    pytest.skip(PREFIX + reason)


def summarise(terminal: pytest.TerminalReporter) -> None:
    skips = (report.longrepr[2] for report in terminal.stats.get("skipped", []))
    reasons = Counter(text.partition(PREFIX)[2] for text in skips if PREFIX in text)
    if reasons:
        terminal.section(f"INCOMPLETE RUN: {reasons.total()} LEFT OUT", sep="!", red=True, bold=True)
        for reason, count in reasons.items():
            terminal.line(f"{count} not run, as there is {reason}", red=True)
        terminal.line("docs/how-to/development.md says what to install.", red=True)
