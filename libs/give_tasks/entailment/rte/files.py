"""Entailment files on disk."""

from collections.abc import Sequence
from pathlib import Path

from give_files.text import read_bytes
from give_schemas.entailment import Fault, PairSet, Run, Ways
from give_schemas.errors import UserError
from give_tasks.entailment import files as entailment
from give_tasks.entailment.files.labels import READ_AS_TWO_WAY

_FAULTS_SHOWN = 20


def read(path: Path) -> bytes:
    return read_bytes(path, entailment.MAX_FILE_BYTES)


def load_key(path: Path, ways: Ways | None, encoding: str | None = None) -> PairSet:
    return entailment.read_key(read(path), str(path), ways, encoding)


def announce(notices: Sequence[str]) -> None:
    from give_cli.output import tell  # The SDK alone has no give_cli, and reads run files with this module.

    for notice in notices:
        tell(f"Note: {notice}" + " Say which with --ways 2 or --ways 3." * notice.endswith(READ_AS_TWO_WAY))


def load_run(path: Path, ids: Sequence[str] | None) -> Run:
    """A faultless run, named after its file. Only a submission needs a name that is a lawful tag."""
    run, faults = entailment.check_run(read(path), None, ids)
    if run is None:
        raise UserError(rejection(path, faults, _FAULTS_SHOWN))
    return Run(path.name, run.justified, run.responses)


def rejection(path: Path, faults: Sequence[Fault], most: int | None = None) -> str:
    heading = f"{path} has {len(faults):,} fault{'s' * (len(faults) > 1)}:"
    shown = [fault.describe(str(path)) for fault in faults[:most]]
    rest = ["`give rte check` lists them all."] if len(shown) < len(faults) else []
    return "\n".join([heading, *shown, *rest])
