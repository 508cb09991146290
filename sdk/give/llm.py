"""Call any OpenAI-compatible chat endpoint, and build systems and players on it."""

from give._http.caller import CallError as LlmError
from give._llm.base import LlmSystem
from give._llm.client import Client, Completion, Message
from give._llm.cowrite import LlmCowrite
from give._llm.dialog import LlmDialog
from give._llm.entailment import LlmEntailment
from give._llm.guide import LlmGuide
from give._llm.language import LlmLanguage
from give._llm.settings import from_environment
from give._llm.system import llm_system
from give._llm.words import place_in_words
from give_schemas.study import LlmSettings

__all__ = [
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
    "place_in_words",
]
