"""`give task new`"""

import shlex
from pathlib import Path
from string import Template

import msgspec

from give_cli.output import JsonFlag, print_json, tell
from give_files.writing import write_file
from give_plugins.registry import task_names
from give_schemas.base import Name
from give_schemas.errors import UserError

TEMPLATE = Path(__file__).with_name("template")


class _Template(Template):
    """Python, TOML and JavaScript all leave this sign free."""

    delimiter = "§"


def new(name: str, /, *, out: Path | None = None, json: JsonFlag = False) -> None:
    """Write a small task that works, as a package to change into your own.

    Parameters
    ----------
    name
        The task's name, as study files and `give task run` will spell it.
    out
        A new or empty folder for the package. By default it is named like the task.
    """
    try:
        msgspec.convert(name, Name)
    except msgspec.ValidationError:
        raise UserError(f"{name!r}: use 1 to 48 letters, digits, - and _, not starting with - or _") from None
    if name in task_names():
        raise UserError(f"a task named {name} is installed already. Choose another name.")
    folder = out or Path(name)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise UserError(f"{folder} is not an empty folder. Name a new one with --out.")
    package = "task_" + name.lower().replace("-", "_").rstrip("_")
    written = []
    for source in sorted(TEMPLATE.rglob("*.tmpl")):
        parts = source.relative_to(TEMPLATE).with_suffix("").parts
        target = folder.joinpath(*(package if part == "package" else part for part in parts))
        text = _Template(source.read_text("utf-8")).substitute(name=name, package=package)
        write_file(target, text, parents=True)
        written.append(str(target))
    if json:
        print_json({"task": name, "folder": str(folder), "files": written})
    else:
        tell(f"Wrote {len(written)} files to {folder}. Install the task, and try it:")
        print(f"pip install -e {shlex.quote(str(folder.resolve()))}")
        print(f"give task run {name} --system random --limit 5")
