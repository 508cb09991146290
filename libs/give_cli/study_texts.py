"""`give study texts`, and what `give study check` says about a study's language."""

import json
from pathlib import Path

from give_cli.output import tell
from give_schemas.study import Study
from give_studies import texts
from give_studies.studyfile import read_study


def print_texts(file: Path, /) -> None:
    """Print every text that a study's participants can meet, as a JSON file to translate or reword."""
    print(json.dumps(texts.template(read_study(file)), ensure_ascii=False, indent=2))


def list_missing(study: Study) -> list[str]:
    """Tell the user which texts lack a translation, and who made the others. Returns the missing ones."""
    for note in texts.notes(study.file):
        tell(f"Note: {note}")
    for source in (missing := texts.missing(study)):
        tell(f"Missing text: {source}")
    return missing
