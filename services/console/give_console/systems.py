"""Which systems there are, and whether they answer."""

import asyncio
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Row, select

from give_console.access import Call
from give_plugins.registry import task_spec
from give_runtime.settings import without_secrets
from give_schemas.bus import Presence
from give_schemas.console import Connection, SystemOption
from give_schemas.study import Endpoint, StudyFile
from give_store import addresses, studies
from give_store.systems import find
from give_store.tables import systems
from give_studies import givers

CHECK_SECONDS = 20
NEEDS_KEY = (
    "Only the gateway has the key, and it calls only what is saved. Save and check again; "
    "if the study is launched, try the model in a draft study first, under another name."
)


def _option(
    name: str, task: str, url: str | None, workers: Sequence[Presence], pinned: str | None = None
) -> SystemOption:
    own = [worker for worker in workers if worker.system == name]
    versions = sorted({worker.version for worker in own})
    usable = sum(worker.capacity for worker in own if pinned in (None, worker.version))
    return SystemOption(
        name, task, url, len(own), sum(each.capacity for each in own), versions, pinned, usable
    )


def endpoint_of(row: Row[Any] | None) -> Endpoint | None:
    """What the gateway calls for a row of `systems`."""
    return msgspec.json.decode(row.endpoint, type=Endpoint) if row and row.endpoint else None


def version_of(endpoint: Endpoint, task: str) -> str:
    from give import worker as bridge

    return bridge.version_of(endpoint, task)


async def on_offer(request: Call) -> list[SystemOption]:
    """The caller's systems and those with no owner. Only its owner sees an address, without its secrets."""
    account, workers = request.account, await request.console.context.live.workers()
    query = select(systems).filter_by(revoked_at=None).order_by("name")
    found = []
    for row in await request.db.rows(
        query.where((systems.c.owner == account.id) | systems.c.owner.is_(None))
    ):
        shown = row.endpoint and (row.owner or account.admin)
        url = without_secrets(msgspec.json.decode(row.endpoint, type=Endpoint).url) if shown else None
        found.append(_option(row.name, row.task, url, workers))
    return found


async def of_study(request: Call, file: StudyFile) -> list[SystemOption]:
    programs = [w for w in await request.console.context.live.workers() if w.system in file.program_names]
    workers = programs + await givers.present(request.db, file)
    urls = {each.name: each.url for each in file.systems if isinstance(each, Endpoint)}
    async with request.db.read() as connection:
        pins = await studies.pins(connection, file.id) if file.assignment.pin_versions else {}
    return [_option(name, file.task, urls.get(name), workers, pins.get(name)) for name in file.system_names]


def obstacle(system: SystemOption, file: StudyFile) -> str | None:
    """Why the study's participants cannot get this system, if they cannot."""
    name = system.name
    if system.usable:
        return None
    if name not in file.program_names:
        return "Nobody is ready to give instructions."
    if system.capacity:
        return (
            f"{name} is connected as version {', '.join(system.versions)}, but the study takes only "
            f"{system.pinned}. Bring that version back, or turn off `pin_versions` (Design, Assignment)."
        )
    if system.url:
        return f"{name} does not answer the gateway."
    return f"{name} takes no new episodes." if system.workers else f"No worker for {name} is connected."


async def check(request: Call, file: StudyFile, name: str) -> Connection:
    """Tries one of a study's systems, which need not be saved. Nothing is changed."""
    if name not in file.program_names:
        return await _check_givers(request, file)
    index = file.system_names.index(name)
    system, found = file.all_systems[index], (await of_study(request, file))[index]
    if not isinstance(system, Endpoint):
        return _of_workers(found, file)
    in_force = system == endpoint_of(await find(request.db, name))
    if system.llm and system.llm.key_variable:
        result = _ask_gateway(found) if in_force else Connection(False, f"{name} was not tried.", [NEEDS_KEY])
    else:
        result = await (_ask_model if system.llm else _converse)(request, system, file.task)
    if result.ok and found.pinned not in (None, version := version_of(system, file.task)):
        news = f"It is version {version}, and the study takes only {found.pinned}."
        if in_force:
            return Connection(False, f"{name} answers, but nobody gets it.", [news, *result.details])
        result.details.insert(0, f"{news} Saving will ask whether to take the new one.")
    return result


def _of_workers(found: SystemOption, file: StudyFile) -> Connection:
    spec = task_spec(file.task)
    own = found.name in spec.baselines or found.name in spec.players
    what = f"{found.name} --task {file.task}" if own else f"FILE.py:CLASS --name {found.name}"
    details = [f"Start one with `give worker {what}`."]
    if found.workers:
        details = [
            f"Workers: {found.workers}",
            f"Places: {found.capacity}",
            f"Version: {', '.join(found.versions)}",
        ]
    cause = obstacle(found, file)
    return Connection(not cause, cause or f"{found.name} is connected.", details)


async def _check_givers(request: Call, file: StudyFile) -> Connection:
    if count := len(await givers.present(request.db, file)):
        return Connection(True, f"People who are ready or in a game: {count}.", [])
    advice = "Give instructions yourself from the study's page, or send out the givers' link."
    return Connection(False, "Nobody is ready to give instructions.", [advice])


def _ask_gateway(found: SystemOption) -> Connection:
    """Only the gateway has the keys. It offers places once the model has answered it."""
    if found.capacity:
        details = [f"Places: {found.capacity}", f"Version: {', '.join(found.versions)}"]
        return Connection(True, f"{found.name} has answered the gateway.", details)
    advice = [
        "After a change, check again in a few seconds.",
        "Check the address and the model's name, and that the key is meant for this very address.",
        "The operator must have allowed the system's owner to use that key.",
        "The gateway's log gives the cause.",
    ]
    return Connection(False, f"{found.name} has not answered the gateway.", advice)


async def _ask_model(request: Call, system: Endpoint, task: str) -> Connection:
    from give.http import AddressPolicy
    from give.worker import bridge_to

    policy = AddressPolicy.from_environment(deployed=request.console.context.settings.deployed)
    bridge = bridge_to(system, policy, task)
    try:
        async with request.console.calling.take(), asyncio.timeout(CHECK_SECONDS):
            fault = await bridge.health.try_once()
    except TimeoutError:
        return Connection(False, f"{system.name} did not answer within {CHECK_SECONDS} s.", [])
    if fault:
        return Connection(False, f"{system.name} did not answer.", [str(fault)])
    return Connection(True, f"{system.name} has answered.", [f"Version: {bridge.system.version}"])


async def _converse(request: Call, system: Endpoint, task: str) -> Connection:
    from give.http import AddressPolicy, server_protocol

    policy = AddressPolicy.from_environment(deployed=request.console.context.settings.deployed)
    url = await addresses.reveal(request.db, system.url)
    async with request.console.calling.take():
        found = await server_protocol(task).check(url, policy, task, CHECK_SECONDS)
    did = "held a short conversation" if found.steps else "has answered"
    summary = f"{system.name} {did}." if found.ok else str(found.problem)
    steps = [f"{step.path} answered in {step.seconds:.2f} s" for step in found.steps]
    return Connection(found.ok, summary, [*steps, *found.warnings])
