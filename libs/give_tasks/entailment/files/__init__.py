"""The files of the entailment task, as bytes. docs/reference/entailment.md describes them."""

from give_tasks.entailment.files.pairs import (
    MAX_FILE_BYTES,
    read_any,
    read_key,
    read_pairs,
    sample_pairs,
    with_key,
    write_pairs,
)
from give_tasks.entailment.files.runfile import Checked, check_run, tag_fault, write_run

__all__ = [
    "MAX_FILE_BYTES",
    "Checked",
    "check_run",
    "read_any",
    "read_key",
    "read_pairs",
    "sample_pairs",
    "tag_fault",
    "with_key",
    "write_pairs",
    "write_run",
]
