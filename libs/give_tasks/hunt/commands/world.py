"""`give world`: tools for world files."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from give_cli.output import Encoding, JsonFlag, print_json, tell
from give_files.writing import write_file
from give_schemas.errors import UserError
from give_schemas.hunt import Move, Press, Take, Turn, World
from give_tasks.hunt import generate as generator
from give_tasks.hunt import pddl as export
from give_tasks.hunt import planner, worldfile
from give_tasks.hunt.diagnosis import why_unsolvable
from give_tasks.hunt.sketch import sketch
from give_tasks.hunt.traps import look_for_trap
from give_tasks.hunt.worlds import load_world

app = App(name="world", help="Make, check, draw and solve worlds.")

Switch = Annotated[bool, Parameter(negative="")]


@app.command
def check(world: str, *, strict: Switch = False, json: JsonFlag = False, encoding: Encoding = None) -> None:
    """Check that a world is well formed and can be won, and warn if a player can be trapped in it.

    Parameters
    ----------
    world
        The name of a built-in world, or a world file.
    strict
        Fail on a warning too.
    """
    loaded = load_world(world, encoding)
    scene = loaded.scene
    counts = {
        "rooms": len(scene.rooms),
        "tiles": sum(len(room.tiles) for room in scene.rooms),
        "doors": len(scene.doors),
        "buttons": len(scene.buttons),
        "alarm_tiles": len(scene.alarm_tiles),
        "landmarks": len(scene.landmarks),
    }
    length = len(_solve(loaded, world, allow_backward=True))
    trap, warnings = look_for_trap(loaded)
    if strict and warnings:
        raise UserError(f"{world}: {warnings[0]}")
    if json:
        print_json(
            {"world": loaded.name, **counts, "plan_length": length, "trap": trap, "warnings": warnings}
        )
        return
    parts = [
        f"{n} {name.replace('_', ' ').removesuffix('s' if n == 1 else '')}" for name, n in counts.items()
    ]
    print(f"{loaded.name} can be won in {length} actions. It has {', '.join(parts)}.")
    for warning in warnings:
        tell(f"Warning: {world}: {warning}")


@app.command
def plan(world: str, *, backward: bool = True, json: JsonFlag = False, encoding: Encoding = None) -> None:
    """Print a shortest safe way to win.

    Parameters
    ----------
    world
        The name of a built-in world, or a world file.
    backward
        Let the plan step backward.
    """
    loaded = load_world(world, encoding)
    actions = [_name(action) for action in _solve(loaded, world, allow_backward=backward)]
    if json:
        print_json({"world": loaded.name, "length": len(actions), "actions": actions})
        return
    print(f"{loaded.name}: {len(actions)} actions")
    legs = []
    for action, run in groupby(actions):
        count = len(list(run))
        legs.append(action if count == 1 else f"{action} x{count}")
        if action.startswith(("press", "take")):
            print("  " + ", ".join(legs))
            legs.clear()


@app.command
def generate(
    *,
    seed: int = 1,
    size: int = 4,
    difficulty: generator.Difficulty = "medium",
    out: Path | None = None,
    force: Switch = False,
) -> None:
    """Make a world that can be won and has no traps.

    Parameters
    ----------
    seed
        The same seed, size and difficulty give the same world.
    size
        The number of rooms, from 1 to 20.
    difficulty
        Harder worlds have more like buttons, more barriers and a longer code.
    out
        The world file to write. Without it, the world is printed.
    force
        Replace the file if it exists.
    """
    text = worldfile.format(generator.generate(seed, size, difficulty))
    if out is None:
        print(text, end="")
    else:
        _write(out, text.encode(), replace=force)


@app.command
def draw(world: str, *, out: Path | None = None, encoding: Encoding = None) -> None:
    """Draw a labelled map, with the code and what each button does.

    Parameters
    ----------
    world
        The name of a built-in world, or a world file.
    out
        An .svg, .png or .pdf file to write. Without it, the map is printed as text.
    """
    loaded = load_world(world, encoding)
    if out is None:
        print(sketch(loaded))
        return
    if (suffix := out.suffix.lower()) not in (".svg", ".png", ".pdf"):
        raise UserError(f"{out}: a map's file name must end in .svg, .png or .pdf")
    from give_tasks.hunt.analysis.maps import labelled_map

    _write(out, labelled_map(loaded, suffix[1:]))


@app.command
def pddl(
    world: str, *, out: Path = Path(), backward: bool = True, force: Switch = False, encoding: Encoding = None
) -> None:
    """Write domain.pddl and NAME.pddl, for an outside planner.

    Parameters
    ----------
    world
        The name of a built-in world, or a world file.
    out
        The folder to write them in.
    backward
        Let the plan step backward.
    force
        Replace files that exist and differ.
    """
    loaded = load_world(world, encoding)
    name = "domain-problem" if loaded.name.lower() == "domain" else loaded.name
    _write(out / "domain.pddl", export.DOMAIN.encode(), replace=force)
    _write(out / f"{name}.pddl", export.problem(loaded, backward).encode(), replace=force)


def _write(path: Path, content: bytes, *, replace: bool = True) -> None:
    try:
        if not replace and path.is_file() and path.read_bytes() != content:
            raise UserError(f"{path}: the file exists; add --force to replace it")
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    write_file(path, content, parents=True)
    tell(f"Wrote {path}")


def _solve(world: World, source: str, *, allow_backward: bool) -> planner.Plan:
    actions = planner.plan(world, world.start, allow_backward=allow_backward)
    if actions is None:
        raise UserError(f"{source}: the world cannot be won: {why_unsolvable(world)}")
    return actions


def _name(action: Move | Turn | Press | Take) -> str:
    if isinstance(action, Press):
        return f"press {action.button}"
    return "take trophy" if isinstance(action, Take) else action.direction
