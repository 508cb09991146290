"""Makes the `llm` system for a task."""

from time import monotonic

from give._http.caller import CallError
from give._http.health import Health
from give._llm.base import LlmSystem
from give._llm.client import Client
from give_plugins.registry import task_names, task_spec, task_specs
from give_schemas.errors import UserError

PING_SECONDS = 15.0


def llm_system(task: str, client: Client) -> type[LlmSystem]:
    """Make the system with which a language model plays a task. Raises `UserError`."""
    playable = [name for name, spec in task_specs().items() if spec.llm]
    if task not in playable:
        if task in task_names():
            task_spec(task)  # It raises the cause, if the task is broken.
        raise UserError(f"llm cannot play the task {task!r}: choose one of {', '.join(playable)}")
    system: type[LlmSystem] = type("Llm", (task_spec(task).load("llm"),), {"client": client})
    if client.settings.vision:
        system._give_check_vision()
    return system


def watched_llm_system(task: str, client: Client) -> tuple[type[LlmSystem], Health]:
    """The system, and what knows whether its server should be given participants."""
    pinged_at = float("-inf")

    async def probe() -> None:
        nonlocal pinged_at
        if monotonic() - pinged_at > PING_SECONDS:
            await client.ping()
            pinged_at = monotonic()

    def doubt(_: LlmSystem, error: CallError) -> None:
        health.doubt(error)

    system = llm_system(task, client)
    health = Health(probe, system._give_try)
    return type("Llm", (system,), {"_give_doubt": doubt}), health
