"""Puts the hunt's baselines into a study's language, as the last step before a text is sent.

A baseline decides in English, so it gives the same instructions in every language, and its source and version
stay as they are. `phrases.toml` has the words.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

LANGUAGES = ("de", "es", "fr", "zh")
"""In the order of each entry's translations."""

_SENTENCE_END = re.compile(r"(?<=[.!?:]) |(?<=”) (?=[A-Z])")
_SLOT = re.compile(r"\{([a-z]+)(\d?)(?:\.(\d))?\}")
"""`{turn}`, `{turn2}` for a second one, and `{furniture.3}` for the third of a phrase's forms."""
_PUNCTUATION = {
    "es": {"!": "¡{}!", "?": "¿{}?"},
    "fr": {mark: f"{{}}\N{NO-BREAK SPACE}{mark}" for mark in "!?:"},
    "zh": {
        ".": "{}\N{IDEOGRAPHIC FULL STOP}",
        "!": "{}\N{FULLWIDTH EXCLAMATION MARK}",
        "?": "{}\N{FULLWIDTH QUESTION MARK}",
        ":": "{}\N{FULLWIDTH COLON}",
    },
}


def translate(text: str, language: str) -> str:
    """Translate each sentence that the phrasebook has. Others, such as a subclass's own, stay as they are."""
    if (language := _primary(language)) not in LANGUAGES:
        return text
    sentences = [_sentence(each, language) for each in _SENTENCE_END.split(text)]
    return ("" if language == "zh" else " ").join(sentences)


def in_english(question: str, language: str) -> str:
    """Return the English of one of the short questions that `landmark` answers, or else the text itself."""
    if (language := _primary(language)) not in LANGUAGES:
        return question
    said = " ".join(re.findall(r"\w+", question.casefold()))
    known = _phrases()["question"].items()
    return next((each for each, own in known if said in own[LANGUAGES.index(language)].split("|")), question)


def _primary(tag: str) -> str:
    return tag.partition("-")[0].lower()


@lru_cache(maxsize=4_096)
def _sentence(text: str, language: str) -> str:
    mark = text[-1:] if text.endswith((".", "!", "?", ":")) else ""
    if not (forms := _forms("sentence", text.removesuffix(mark).lower(), language)):
        return text
    words = forms[0][0].upper() + forms[0][1:] if text[0].isupper() else forms[0]
    return _PUNCTUATION.get(language, {}).get(mark, "{}" + mark).format(words)


def _forms(kind: str, text: str, language: str) -> list[str]:
    """Translate a phrase by the first entry of its kind that fits. Returns no form if none does."""
    if kind == "digits":
        return [text]
    matches = ((_pattern(english).fullmatch(text), own) for english, own in _phrases()[kind].items())
    fitting = next(((found, own) for found, own in matches if found), None)
    if fitting is None:
        return []
    found, own = fitting

    def fill(slot: re.Match[str]) -> str:
        return _forms(slot[1], found[slot[1] + slot[2]], language)[int(slot[3] or 1) - 1]

    return _SLOT.sub(fill, own[LANGUAGES.index(language)]).split("|")


@cache
def _pattern(english: str) -> re.Pattern[str]:
    return re.compile(_SLOT.sub(lambda slot: f"(?P<{slot[1]}{slot[2]}>{_any(slot[1])})", english))


@cache
def _any(kind: str) -> str:
    """Make a regular expression for every phrase of a kind."""
    if kind == "digits":
        return r"\d+"
    return "|".join(_SLOT.sub(lambda slot: f"(?:{_any(slot[1])})", english) for english in _phrases()[kind])


@cache
def _phrases() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
