"""The data card of a chat export."""

import re
from collections.abc import Collection, Mapping
from importlib.metadata import version
from typing import NamedTuple

from give_analysis.dataset import Dataset

_KINDS = {"person": "people", "system": "a system", "simulated": "a simulated player, not a person"}


class Author(NamedTuple):
    """Who or what held a seat."""

    seat: str
    author_kind: str
    author: str
    author_version: str


def data_card(
    dataset: Dataset,
    files: Mapping[str, str],
    authors: Mapping[Author, int],
    pairs: int,
    outcomes: Collection[str],
) -> str:
    """Write a README whose header tells `datasets` which files to load."""
    lines = ["---", "configs:", "- config_name: default", f"  data_files: {files['conversations']}"]
    if pairs:
        lines += ["- config_name: preferences", f"  data_files: {files['preferences']}"]
    ending = f" that ended as {' or '.join(outcomes)}" if outcomes else ""
    lines += [
        "---",
        f"# Conversations from the {_plain(dataset.scope.label)}",
        "",
        f"give-platform {version('give-platform')} made this data from the counted episodes of the task "
        f"`{dataset.task}`{ending}. Each conversation is one episode as one seat saw it. The `assistant` is "
        "that seat. The `user` is what it was shown, in the platform's wording, and the other seats' words.",
        "",
        "| seat | produced by | name | version | conversations |",
        "|---|---|---|---|---|",
        *(
            f"| {seat} | {_KINDS[kind]} | {_plain(name)} | {_plain(release)} | {count:,} |"
            for (seat, kind, name, release), count in sorted(authors.items())
        ),
        "",
    ]
    if pairs:
        judges = "simulated players, and not of people" if dataset.simulated else "the study's participants"
        lines += [f"The {pairs:,} preference pairs come from the answers of {judges}.", ""]
    lines += [
        "People who had withdrawn or been excluded by the time of the export are left out, and recruitment "
        "ids are replaced by `[id]`. People may have written other personal details. Before you share this "
        "data, read it, and check that their consent covers training.",
    ]
    return "\n".join(lines) + "\n"


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|&])", r"\\\1", " ".join(text.split()))
