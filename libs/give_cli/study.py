"""`give study`"""

from pathlib import Path

from cyclopts import App

from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import DataFolder, run
from give_runtime import yamlfile
from give_runtime.db import studies, systems
from give_runtime.db.database import open_database
from give_runtime.settings import DEFAULT_DATA, Settings
from give_runtime.studyfile import read_study
from give_schemas.errors import UserError
from give_schemas.study import Study

app = App(name="study", help="Check, apply and show studies.")


@app.command
def check(file: Path, /, *, json: JsonFlag = False) -> None:
    """Say whether a study's file is sound, and change nothing."""
    study = read_study(file)
    worlds = [material.name for material in study.materials]
    if json:
        print_json({"id": study.file.id, "systems": study.file.systems, "worlds": worlds})
    else:
        print(f"{file} is sound: {', '.join(study.file.systems)} in {', '.join(worlds)}.")


@app.command
def apply(file: Path, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Store a study and open it. Those who have begun an earlier version go on with that one."""
    study = read_study(file)

    async def store() -> int:
        async with open_database(Settings.from_environment(data)) as db:
            for name in sorted(set(study.file.systems) - (await systems.admitted(db)).keys()):
                tell(f"Note: no worker for {name} has been started or admitted yet.")
            return await studies.apply(db, study)

    id, version = study.file.id, run(store())
    if json:
        print_json({"id": id, "version": version, "path": f"/s/{id}"})
    else:
        print(f"Version {version} of {id} is open at /s/{id}")


@app.command
def show(study: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Print a study with every default filled in.

    Parameters
    ----------
    study
        A file, or the id of a stored study.
    """

    async def stored() -> Study | None:
        async with open_database(Settings.from_environment(data), create=False) as db:
            return await studies.load(db, study)

    found = read_study(Path(study)) if Path(study).suffix or Path(study).is_file() else run(stored())
    if found is None:
        raise UserError(f"{study!r} is neither a file nor a stored study.")
    if json:
        print_json(found.file)
    else:
        print(yamlfile.dump(found.file), end="")
