"""Call any OpenAI-compatible chat endpoint, and build systems and players on it."""

from typing import TYPE_CHECKING

from give._exports import lazy_exports
from give._http.caller import CallError as LlmError
from give._llm.base import LOGGED_CHARS, LlmSystem
from give._llm.client import PASSING, Client, Completion, Message
from give._llm.settings import from_environment, make_settings
from give._llm.system import llm_system
from give_schemas.study import LlmSettings

if TYPE_CHECKING:
    from give_tasks.cowrite.llm import LlmCowrite
    from give_tasks.dialog.llm import LlmDialog
    from give_tasks.entailment.llm import LlmEntailment
    from give_tasks.hunt.llm.guide import LlmGuide
    from give_tasks.hunt.llm.words import place_in_words
    from give_tasks.language.llm import LlmLanguage
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give_tasks.cowrite.llm": "LlmCowrite",
            "give_tasks.dialog.llm": "LlmDialog",
            "give_tasks.entailment.llm": "LlmEntailment",
            "give_tasks.hunt.llm.guide": "LlmGuide",
            "give_tasks.hunt.llm.words": "place_in_words",
            "give_tasks.language.llm": "LlmLanguage",
        },
    )

__all__ = [
    "LOGGED_CHARS",
    "PASSING",
    "Client",
    "Completion",
    "LlmCowrite",
    "LlmDialog",
    "LlmEntailment",
    "LlmError",
    "LlmGuide",
    "LlmLanguage",
    "LlmSettings",
    "LlmSystem",
    "Message",
    "from_environment",
    "llm_system",
    "make_settings",
    "place_in_words",
]
