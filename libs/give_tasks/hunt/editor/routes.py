"""The world editor's routes. They store nothing: a draft lives in its author's browser."""

import asyncio

from litestar import Router, get, post
from litestar.params import JSONBody

from give_console.access import Call
from give_schemas import world_editor as api
from give_schemas.errors import UserError
from give_schemas.study import WorldText
from give_tasks.hunt import worldfile
from give_tasks.hunt.editor.checking import check
from give_tasks.hunt.mechanics import Mechanics
from give_tasks.hunt.worlds import builtin_text, builtin_worlds, load_world

MAX_REQUEST_BYTES = 1_000_000


@get("/", sync_to_thread=True)
def list_built_in_worlds() -> list[api.WorldDraft]:
    return [api.WorldDraft(load_world(name), builtin_text(name)) for name in builtin_worlds()]


@post("/open", status_code=200)
async def open_world(request: Call, data: JSONBody[WorldText]) -> api.WorldDraft:
    """Read a world file. The world need not be winnable."""
    async with request.console.reading.take():
        return api.WorldDraft(await asyncio.to_thread(worldfile.parse, data.text, "The file"), data.text)


@post("/check", status_code=200)
async def check_world(request: Call, data: JSONBody[api.WorldDraft]) -> api.WorldCheck:
    """Write a draft's world file, and search it for a plan and for traps."""
    async with request.console.reading.take():
        return await asyncio.to_thread(check, data)


@post("/press", status_code=200)
async def press_in_trial(request: Call, data: JSONBody[api.TrialPress]) -> api.TrialState:
    """Apply the game's rules to one press of a trial game."""
    async with request.console.reading.take():
        world = await asyncio.to_thread(worldfile.parse, data.text, "The file")
    if all(button.id != data.button for button in world.scene.buttons):
        raise UserError("this world has no such button.")
    if not 0 <= data.code_progress < len(world.code) + data.situation.safe_open:
        raise UserError("`code_progress` does not fit this world's code.")
    return api.TrialState(*Mechanics(world).press(data.situation, data.code_progress, data.button))


ROUTES = [
    Router(
        "/worlds",
        route_handlers=[list_built_in_worlds, open_world, check_world, press_in_trial],
        request_max_body_size=MAX_REQUEST_BYTES,
    )
]
