"""Says in words what each of the schemas' regular expressions allows."""

from typing import Any, get_args, get_type_hints

from give_schemas.base import Name
from give_schemas.console import AccountName
from give_schemas.prolific import ProlificId
from give_schemas.study import LLM_KEY_PREFIX, LanguageTag, LlmSettings
from give_schemas.worker import Id

_KeyVariable = get_type_hints(LlmSettings, include_extras=True)["key_variable"]
_RULES: dict[Any, str] = {
    Name: "use up to 48 letters (A to Z), digits, `-` and `_`, with no spaces, "
    "and begin with a letter or digit",
    AccountName: "use an email address, or up to 100 letters (A to Z), digits and `_.+@-`, with no spaces, "
    "and begin with a letter or digit",
    Id: "use up to 48 letters (A to Z), digits, `-` and `_`, with no spaces",
    LanguageTag: "write a language's code in small letters, such as `de`, `zh` or `pt-BR`",
    ProlificId: "write the 24 letters and digits of an id at Prolific",
    _KeyVariable: f"write a variable's name, such as {LLM_KEY_PREFIX}LAB, and never the key itself",
}


def in_words(error: object) -> str:
    """A validation error's message, with the rule in place of the regular expression that a text broke."""
    message = str(error)
    for kind, rule in _RULES.items():
        message = message.replace(f"Expected `str` matching regex {get_args(kind)[1].pattern!r}", rule)
    return message
