"""A scenario: what a user wants from a dialog system, and how to tell whether they got it."""

from typing import Annotated

from msgspec import Meta, Struct

from give_schemas.base import Name, Text

MAX_SCENARIOS = 500

Wordings = Text | Annotated[tuple[Text, ...], Meta(min_length=1, max_length=20)]
"""One text, or alternatives."""
Fields = Annotated[dict[Text, Text], Meta(max_length=30)]


def alternatives(wordings: Wordings) -> tuple[str, ...]:
    return (wordings,) if isinstance(wordings, str) else wordings


class Check(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One condition of success. It has exactly one of `says`, `never_says`, `did` and `never_did`."""

    says: Wordings | None = None
    """A reply holds one of these phrases, as whole words in any letter case."""
    never_says: Wordings | None = None
    did: Text | None = None
    """The system logged an action with `self.note(NAME, …)`."""
    never_did: Text | None = None
    values: Fields = {}
    """What that note's data must hold."""

    def __post_init__(self) -> None:
        if [self.says, self.never_says, self.did, self.never_did].count(None) != 3:
            raise ValueError("a check has exactly one of `says`, `never_says`, `did` and `never_did`")
        if self.values and not (self.did or self.never_did):
            raise ValueError("`values` goes only with `did` or `never_did`")


class Response(Struct, frozen=True, forbid_unknown_fields=True):
    when: Wordings
    """A phrase of the system's reply."""
    say: Wordings


class Brief(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the user is told. The system is told none of it."""

    goal: Text
    persona: Annotated[str, Meta(max_length=2_000)] = ""
    facts: Fields = {}
    script: Annotated[tuple[Wordings, ...], Meta(max_length=50)] = ()
    """What the scripted user says, in order, when it is not answering. By default the goal."""
    responses: Annotated[tuple[Response, ...], Meta(max_length=50)] = ()
    """How the scripted user answers, where a fact will not do."""


class Scenario(Brief, frozen=True, kw_only=True):
    id: Name
    checks: Annotated[tuple[Check, ...], Meta(min_length=1, max_length=50)]

    @property
    def brief(self) -> Brief:
        return Brief(**{name: getattr(self, name) for name in Brief.__struct_fields__})


Scenarios = Annotated[tuple[Scenario, ...], Meta(max_length=MAX_SCENARIOS)]
