"""Which systems there are, and whether they answer."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import select

from give_console.access import Call
from give_runtime.db import givers
from give_runtime.db.tables import systems
from give_runtime.settings import without_secrets
from give_schemas.bus import Presence
from give_schemas.console import Connection, SystemOption
from give_schemas.study import Endpoint, StudyFile

CHECK_SECONDS = 20


def _option(name: str, task: str, url: str | None, workers: Sequence[Presence]) -> SystemOption:
    own = [worker for worker in workers if worker.system == name]
    versions = sorted({worker.version for worker in own})
    return SystemOption(name, task, url, len(own), sum(worker.capacity for worker in own), versions)


async def on_offer(request: Call) -> list[SystemOption]:
    """The caller's systems and those with no owner. Only its owner sees an address, without its secrets."""
    account, workers = request.account, await request.console.context.live.workers()
    query = select(systems).filter_by(revoked_at=None).order_by("name")
    found = []
    for row in await request.db.rows(
        query.where((systems.c.owner == account.name) | systems.c.owner.is_(None))
    ):
        shown = row.endpoint and (row.owner or account.admin)
        url = without_secrets(msgspec.json.decode(row.endpoint, type=Endpoint).url) if shown else None
        found.append(_option(row.name, row.task, url, workers))
    return found


async def of_study(request: Call, file: StudyFile) -> list[SystemOption]:
    programs = [w for w in await request.console.context.live.workers() if w.system in file.program_names]
    workers = programs + await givers.present(request.db, file)
    urls = {each.name: each.url for each in file.systems if isinstance(each, Endpoint)}
    return [_option(name, file.task, urls.get(name), workers) for name in file.system_names]


async def check(request: Call, system: str | Endpoint, pinned: str | None) -> Connection:
    if isinstance(system, Endpoint):
        return await (_ask_gateway if system.llm else _converse)(request, system)
    found = _option(system, "", None, await request.console.context.live.workers())
    if not found.workers:
        advice = f"Start one with `give worker FILE.py:CLASS --name {system}`."
        return Connection(False, f"No worker for {system} is connected.", [advice])
    details = [
        f"Workers: {found.workers}",
        f"Places: {found.capacity}",
        f"Version: {', '.join(found.versions)}",
    ]
    if pinned is not None and pinned not in found.versions:
        return Connection(False, f"The study takes only version {pinned}, which is not connected.", details)
    if not found.capacity:
        return Connection(False, f"{system} is connected, but takes no new episodes.", details)
    return Connection(True, f"{system} is connected.", details)


async def check_givers(request: Call, file: StudyFile) -> Connection:
    if count := len(await givers.present(request.db, file)):
        return Connection(True, f"People who are ready or in a game: {count}.", [])
    advice = "Give instructions yourself from the study's page, or send out the givers' link."
    return Connection(False, "Nobody is ready to give instructions.", [advice])


async def _ask_gateway(request: Call, system: Endpoint) -> Connection:
    """Only the gateway has the keys. It offers places once the model has answered it."""
    found = _option(system.name, "", None, await request.console.context.live.workers())
    if found.capacity:
        details = [f"Places: {found.capacity}", f"Version: {', '.join(found.versions)}"]
        return Connection(True, f"{system.name} has answered the gateway.", details)
    advice = [
        "After a change, check again in a few seconds.",
        "Check the address and the model's name, and that the key is meant for this very address.",
        "The operator must have allowed the system's owner to use that key.",
        "The gateway's log gives the cause.",
    ]
    return Connection(False, f"{system.name} has not answered the gateway.", advice)


async def _converse(request: Call, system: Endpoint) -> Connection:
    from give.dialport import AddressPolicy, check

    policy = AddressPolicy.from_environment(deployed=request.console.context.settings.deployed)
    async with request.console.calling.take():
        found = await check(system.url, policy, seconds=CHECK_SECONDS)
    summary = f"{system.name} held a short conversation." if found.ok else str(found.problem)
    steps = [f"{step.path} answered in {step.seconds:.2f} s" for step in found.steps]
    return Connection(found.ok, summary, [*steps, *found.warnings])
