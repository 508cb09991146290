"""A receipt's words, which are the same on the page and in the mail."""

from collections.abc import Sequence
from datetime import UTC, datetime

from give_schemas.entailment import Fault
from give_schemas.submissions import Submission

JUSTIFICATIONS = {"none": "none", "automatic": "made automatically", "manual": "not made automatically"}


def moment(unix: float) -> str:
    return f"{datetime.fromtimestamp(unix, UTC):%Y-%m-%d %H:%M:%S} UTC"


def _one_line(text: str) -> str:
    """Replace unprintable characters, so that nobody's words can pass for a line of the receipt."""
    return "".join(each if each.isprintable() else " " for each in text)


def _word(submission: Submission) -> str:
    return "REJECTED" if submission.verdict == "rejected" else "SUCCESS"


def subject(challenge: str, submission: Submission) -> str:
    """Word the mail's subject, from only the challenge's id and a well-formed tag."""
    tag = submission.tag
    named = f"run {tag}" if tag.isascii() and tag.isalnum() and len(tag) < 20 else "a run"
    return f"[{challenge}] {_word(submission)}: {named}"


def text(submission: Submission, faults: Sequence[Fault]) -> str:
    facts = {
        "Challenge": submission.challenge,
        "Run tag": submission.tag,
        "Received": moment(submission.received_at),
        "Team": f"{submission.team} (sent by {submission.account})",
        "Organisation": submission.organisation,
        "Contact": submission.contact,
        "Description": submission.description,
        **({} if faults else {"Justifications": JUSTIFICATIONS[submission.justifications]}),
        "File": submission.file,
        "SHA-256": submission.sha256,
        "Receipt": submission.id,
    }
    lines = [f"{_word(submission)}: your run has {'not ' * bool(faults)}been submitted.", ""]
    if faults:
        lines += [f"{len(faults):,} fault{'s' * (len(faults) > 1)}:"]
        lines += [f"- {f'line {each.line}: ' if each.line else ''}{each.message}" for each in faults]
        lines += [""]
    lines += [f"{name}: {value}" for name, value in facts.items()]
    return "".join(f"{_one_line(line)}\n" for line in lines)
