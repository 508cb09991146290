"""`give world`: tools for world files."""

from itertools import groupby

from cyclopts import App

from give_cli.output import JsonFlag, print_json
from give_runtime.worlds import load_world
from give_schemas.errors import UserError
from give_schemas.hunt import Move, Press, Take, Turn, World
from give_tasks.hunt import planner
from give_tasks.hunt.diagnosis import why_unsolvable

app = App(name="world", help="Check and solve worlds.")


@app.command
def check(world: str, *, json: JsonFlag = False) -> None:
    """Check that a world is well formed and can be won.

    Parameters
    ----------
    world
        The name of a built-in world, or a world file.
    """
    loaded = load_world(world)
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
    if json:
        print_json({"world": loaded.name, **counts, "plan_length": length})
        return
    parts = [
        f"{n} {name.replace('_', ' ').removesuffix('s' if n == 1 else '')}" for name, n in counts.items()
    ]
    print(f"{loaded.name} can be won in {length} actions. It has {', '.join(parts)}.")


@app.command
def plan(world: str, *, backward: bool = True, json: JsonFlag = False) -> None:
    """Print a shortest safe way to win.

    Parameters
    ----------
    world
        The name of a built-in world, or a world file.
    backward
        Whether the plan may step backward.
    """
    loaded = load_world(world)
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


def _solve(world: World, source: str, *, allow_backward: bool) -> planner.Plan:
    actions = planner.plan(world, world.start, allow_backward=allow_backward)
    if actions is None:
        raise UserError(f"{source}: the world cannot be won: {why_unsolvable(world)}")
    return actions


def _name(action: Move | Turn | Press | Take) -> str:
    if isinstance(action, Press):
        return f"press {action.button}"
    return "take trophy" if isinstance(action, Take) else action.direction
