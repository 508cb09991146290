"""Makes the `llm` system for a task."""

from time import monotonic

from give._http.caller import CallError
from give._http.health import Health
from give._llm.base import LlmSystem
from give._llm.client import Client
from give_schemas.errors import UserError
from give_tasks.cowrite.llm import LlmCowrite
from give_tasks.dialog.llm import LlmDialog
from give_tasks.entailment.llm import LlmEntailment
from give_tasks.hunt.llm.guide import LlmGuide
from give_tasks.language.llm import LlmLanguage

SYSTEMS: dict[str, type[LlmSystem]] = {
    "hunt": LlmGuide,
    "dialog": LlmDialog,
    "cowrite": LlmCowrite,
    "entailment": LlmEntailment,
    "language": LlmLanguage,
}
PING_SECONDS = 15.0


def llm_system(task: str, client: Client) -> type[LlmSystem]:
    if task not in SYSTEMS:
        raise UserError(f"llm cannot play the task {task!r}: choose one of {', '.join(SYSTEMS)}")
    return type("Llm", (SYSTEMS[task],), {"client": client})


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
