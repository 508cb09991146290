"""`give study`"""

from pathlib import Path
from typing import Any

from cyclopts import App

from give_cli import study_texts
from give_cli.local import link_root, with_database
from give_cli.output import JsonFlag, print_json, tell
from give_cli.plugins import load_specs
from give_cli.running import DataFolder
from give_cli.runs.options import Switch
from give_files import yamlfile
from give_files.text import read_text
from give_files.yamlfile import Document
from give_plugins.registry import task_spec
from give_runtime.settings import DEFAULT_DATA
from give_schemas.errors import FieldError, UserError
from give_schemas.study import Mode, Status, Study, WrittenStudy
from give_store import studies, systems
from give_store.database import Database
from give_studies import conditions, givers, lifecycle, recruitment, studychecks, texts
from give_studies.catalogue import template_files
from give_studies.studyfile import parse_study, read_study

GIVER_PATHS: dict[Mode, str] = {"live": "givers_path", "pilot": "pilot_givers_path"}

app = App(name="study", help="Write, check, launch and close studies.")
app.command(
    "give_cli.rehearsal.command:rehearse", name="rehearse", help="Send simulated people through a study."
)
app.command("give_cli.payments:payments", name="payments", help="List whom to approve, and their bonuses.")
app.command(
    "give_cli.payments:paid", name="paid", help="Record a list as paid, so that no later one repeats it."
)
app.command("give_cli.payments:approve", name="approve", help="Pay one person, whatever the rules say.")
app.command("give_cli.payments:reject", name="reject", help="Neither pay one person nor count them.")
app.command("give_cli.payments:exclude", name="exclude", help="Leave one person out of the results.")
app.command("give_cli.payments:undecide", name="undecide", help="Take back a decision about one person.")
app.command("give_cli.prolific:app", name="prolific", help="Recruit and pay through Prolific's API.")
for _spec in load_specs().values():
    for _name, _command in {} if isinstance(_spec, UserError) else _spec.study_commands.items():
        app.command(_command.target, name=_name, help=_command.help)
app.command("give_cli.power:power", name="power", help="Say how many people a difference needs.")


def _warn(study: Study) -> list[str]:
    for warning in (found := [*study.warnings, *studychecks.warnings(study.file), *texts.warnings(study)]):
        tell(f"Warning: {warning}")
    return found


app.command(study_texts.print_texts, name="texts")


@app.command
def template(name: str, /) -> None:
    """Print a study to start from: hunt, dialog, dialog-ab, rating, or an installed task's name."""
    if name not in (known := template_files()):
        raise UserError(f"there is no template named {name!r}: use one of {', '.join(known)}.")
    print(known[name].text, end="")


@app.command
def check(file: Path, /, *, json: JsonFlag = False) -> None:
    """Say whether a study's file is sound, and change nothing."""
    study = read_study(file)
    names = study.file.system_names
    worlds = [material.name for material in study.materials if study.file.worlds]
    missing = study_texts.list_missing(study)
    warnings = _warn(study)
    if json:
        found = {"id": study.file.id, "task": study.file.task, "systems": names, "worlds": worlds}
        print_json(
            found | {"conditions": conditions.names(study), "warnings": warnings, "missing_texts": missing}
        )
    else:
        about = " in ".join(filter(None, (", ".join(names), ", ".join(worlds))))
        about = ", ".join(conditions.names(study)) if study.file.seats else about
        print(f"{file} is sound: {about or f'a {study.file.task} study'}.")


@app.command
def apply(
    file: Path,
    /,
    *,
    draft: Switch = False,
    repin: Switch = False,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Store a study and launch it. Those who have begun an earlier version go on with that one.

    Parameters
    ----------
    draft
        Store it without launching it, so that it can be previewed and piloted first.
    repin
        Agree that a launched study takes the new version of each server or model that the file changes.
    """
    from give.worker import version_of

    study = read_study(file)
    _warn(study)

    async def store(db: Database) -> dict[str, object]:
        try:
            await lifecycle.save(db, study, version_of=version_of, repin=repin)
        except FieldError as error:
            raise Document(read_text(file), str(file), WrittenStudy).error(error.trail, str(error)) from None
        if not draft:
            await studies.launch_once(db, study.file.id)
        spec = task_spec(study.file.task)
        for name in sorted(set(study.file.program_names) - (await systems.admitted(db)).keys()):
            own = name in spec.baselines or name in spec.players
            how = f" `give worker {name} --task {spec.name}` starts one." if own else ""
            tell(f"Note: no worker for {name} has been started or admitted yet.{how}")
        return await _state(db, study.file.id)

    _print_state(with_database(data, store, create=True), data, json)


async def _state(db: Database, id: str) -> dict[str, object]:
    entry, study = await studies.get(db, id), await studies.load(db, id)
    assert entry
    assert study
    found, terms = await lifecycle.links(db, study.file), givers.terms(study.file)
    paths = {f"{mode}_path": (mode, found.players[mode]) for mode in studies.TRIAL_MODES}
    paths |= {GIVER_PATHS[mode]: (mode, link) for mode, link in found.givers.items()}
    state: dict[str, object] = {"id": id, "version": entry.version, "status": entry.status}
    state["path"] = f"/{found.players['live']}"
    state |= {name: f"/{link}" for name, (mode, link) in paths.items() if studies.admits(entry.status, mode)}
    if recruitment.has_codes(study.file.recruitment):
        state["codes"] = found.codes
    if terms and recruitment.has_codes(terms.recruitment):
        state["giver_codes"] = found.giver_codes
    return state


def _print_state(state: dict[str, Any], data: Path, json: bool) -> None:
    if json:
        print_json(state)
        return
    root, status = link_root(data), state["status"]
    where = {"open": f"open at {root}{state['path']}", "draft": "a draft"}.get(status, status)
    print(f"Version {state['version']} of {state['id']} is {where}")
    for name in (*studies.TRIAL_MODES, "givers", "pilot_givers"):
        if path := state.get(f"{name}_path"):
            print(f"  {name.replace('_', ' ')}: {root}{path}")
    for name, whose in {"codes": "Completion codes", "giver_codes": "Givers' completion codes"}.items():
        if name in state and status not in ("paused", "closed"):
            print(f"{whose}, for the recruitment platform:")
            for exit, code in state[name].items():
                print(f"  {exit:18} {code}")


def _add_status_command(name: str, status: Status, help: str) -> None:
    def command(study: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
        async def change(db: Database) -> dict[str, object]:
            await studies.set_status(db, study, status)
            return await _state(db, study)

        _print_state(with_database(data, change), data, json)

    app.command(command, name=name, help=help)


_add_status_command("pilot", "piloting", "Let people in through the pilot's link. They never count.")
_add_status_command(
    "launch", "open", "Open a study, which freezes its analysis plan; or resume a paused one."
)
_add_status_command("pause", "paused", "Take no newcomers for now. Those who have been assigned finish.")
_add_status_command("close", "closed", "End a study for good. Those who have been assigned finish.")


@app.command(name="list")
def list_studies(*, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Show the stored studies, the most recently changed first."""
    entries = with_database(data, studies.entries)
    if json:
        print_json({"studies": [{"id": e.id, "version": e.version, "status": e.status} for e in entries]})
        return
    for entry in entries:
        print(f"{entry.id:32} version {entry.version:<4} {entry.status}")
    if not entries:
        print("There are no studies yet. `give study template hunt` prints one to start from.")


@app.command
def show(
    study: str, /, *, version: int | None = None, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False
) -> None:
    """Print a study with every default filled in.

    Parameters
    ----------
    study
        A file, or the id of a stored study.
    version
        Of a stored study; by default the latest.
    """
    if Path(study).suffix or Path(study).is_file():
        read = read_study(Path(study))
        # Items that are not stored yet must keep the name of their file.
        file = parse_study(read_text(study), study) if read.uploads else read.file
    elif stored := with_database(data, lambda db: studies.load(db, study, version)):
        file = stored.file
    else:
        raise UserError(
            f"{study!r} is neither a file nor a stored study{f' with a version {version}' * bool(version)}."
        )
    if json:
        print_json(file)
    else:
        print(yamlfile.dump(file), end="")


@app.command
def erase(study: str, person: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Erase a participant from every store. This cannot be undone.

    Parameters
    ----------
    person
        A participation's or a giver's id, or the person's id at the recruitment platform.
    """
    if not (erased := with_database(data, lambda db: lifecycle.erase_person(db, study, person))):
        raise UserError(f"the study {study!r} has no participant {person!r}.")
    if json:
        print_json({"erased": erased})
    else:
        print(
            f"Erased {', '.join(erased)}. Exports and backups that were made earlier still hold their data."
        )
