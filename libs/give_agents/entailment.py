"""Entailment baselines that need no model."""

import re
import unicodedata

from give import Decision, EntailmentSystem, Judgement

ENOUGH = 0.6
"""The share of a hypothesis's content words that the text must have. Chosen on RTE-3's development set."""

_STEM_LETTERS = 5
_NEGATED_WITHIN = 3
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’]t\b)?")
_SENTENCE_END = re.compile(r"(?<=[a-z\d\"')][a-z\d\"') ][.!?])\s+(?=[A-Z\"])")
_NEGATION = re.compile(r"no|not|never|neither|nor|nobody|none|cannot|\w+n['’]t")
_FUNCTION_WORD = re.compile(
    "a|an|the|this|that|these|those|some|any|s|and|or|but|as|than|there|also|is|are|was|were|be|been|being|"
    "has|have|had|do|does|did|will|would|of|in|on|at|to|for|from|by|with|into|about|"
    "it|its|he|his|him|she|her|they|their|them|who|which"
)


class Majority(EntailmentSystem):
    """Always YES, the commonest label in RTE's data."""

    async def decide(self, text: str, hypothesis: str) -> Decision:
        return "YES"


class Overlap(EntailmentSystem):
    """YES if the text has most of the hypothesis's words, unless a negation or a number clashes."""

    async def decide(self, text: str, hypothesis: str) -> Judgement:
        return judge(text, hypothesis)


def judge(text: str, hypothesis: str, enough: float = ENOUGH) -> Judgement:
    wanted, offered = _content(hypothesis), _content(text)
    found = [word for stem, word in wanted.items() if stem in offered]
    missing = [word for stem, word in wanted.items() if stem not in offered]
    if not found:
        about = f" ({_quoted(missing)})" if missing else ""
        return Judgement("UNKNOWN", f"The text has none of the hypothesis's content words{about}.")
    sentence = max(_SENTENCE_END.split(text), key=lambda each: len(_content(each).keys() & wanted.keys()))
    evidence = f"The text has {len(found)} of the hypothesis's {len(wanted)} content words: {_quoted(found)}."
    if missing:
        evidence += f" It lacks {_quoted(missing)}."
    closest = f'The closest sentence is: "{sentence}"'
    numbers = [word for word in missing if word[0].isdigit()]
    if len(found) >= enough * (len(wanted) - len(numbers)):
        if clash := _negation_clash(sentence, hypothesis) or _number_clash(sentence, wanted, numbers):
            return Judgement("NO", f"{clash}\n{evidence}\n{closest}")
        if not numbers:
            return Judgement("YES", f"{evidence}\n{closest}")
    return Judgement(
        "UNKNOWN", f"{evidence}\nWithout that, it neither supports nor contradicts the hypothesis."
    )


def _content(passage: str) -> dict[str, str]:
    """The content words as they are written, by stem."""
    return {
        _stem(word): word
        for word in _WORD.findall(passage)
        if word == "US" or not (_FUNCTION_WORD.fullmatch(word.lower()) or _NEGATION.fullmatch(word.lower()))
    }


def _stem(word: str) -> str:
    if word[0].isdigit():
        return word.replace(",", "")
    plain = "".join(c for c in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(c))
    return re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", plain)[:_STEM_LETTERS]


def _negated(passage: str) -> dict[str, str]:
    """The first content word after each negation, by stem, with the words that negate it."""
    words, found = _WORD.findall(passage), {}
    for at, word in enumerate(words):
        if _NEGATION.fullmatch(word.lower()):
            reach = words[at + 1 : at + 1 + _NEGATED_WITHIN]
            if content := next(iter(_content(" ".join(reach))), None):
                last = [_stem(each) for each in reach].index(content)
                found[content] = " ".join([word, *reach[: last + 1]])
    return found


def _negation_clash(sentence: str, hypothesis: str) -> str | None:
    sides = (("text", sentence), ("hypothesis", hypothesis))
    for (name, passage), (other_name, other) in (sides, sides[::-1]):
        affirmed = {} if _negated(other) else _content(other)
        for stem, phrase in _negated(passage).items():
            if stem in affirmed:
                return f'The {name} says "{phrase}", where the {other_name} says "{affirmed[stem]}".'
    return None


def _number_clash(sentence: str, wanted: dict[str, str], missing: list[str]) -> str | None:
    rivals = [word for stem, word in _content(sentence).items() if word[0].isdigit() and stem not in wanted]
    for number in missing:
        if rival := next((each for each in rivals if _is_year(each) == _is_year(number)), None):
            return f"The text says {rival}, where the hypothesis says {number}."
    return None


def _is_year(number: str) -> bool:
    return bool(re.fullmatch(r"1\d{3}|20\d\d", number))


def _quoted(words: list[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)
