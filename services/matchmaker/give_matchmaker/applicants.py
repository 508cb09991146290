"""The people who are waiting for an episode, and the order in which they are considered."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from give_matchmaker.catalogue import Procedure
from give_schemas.browser import Lobby
from give_schemas.questionnaire import Answer
from give_schemas.study import Mode

MAX_CONSIDERED = 10_000
SPARE_CANDIDATES = 50
"""Considered beyond those that there is room for, in case some at the head of a queue cannot be seated."""

Queue = tuple[Procedure, Mode, int]
"""One step of one version of a study, in one mode. Only people in the same queue become partners."""


@dataclass(eq=False)
class Applicant:
    participation: str
    procedure: Procedure
    step: int
    since: float
    answers: Mapping[str, Answer]
    mode: Mode = "live"
    decided: asyncio.Event = field(default_factory=asyncio.Event)
    refused: Literal["study_full"] | None = None
    episode: str | None = None
    """Set once the episode that this matchmaker gave them is committed."""
    lobby: Lobby | None = None
    """Set while they lack partners."""
    hung_up: bool = False
    condition: str | None = None
    """The condition that a preview asks for."""

    @property
    def queue(self) -> Queue:
        return self.procedure, self.mode, self.step

    @property
    def turn(self) -> int:
        """Which of their episodes they are waiting for, from 0."""
        return self.procedure.steps[self.step].index

    @property
    def for_tutorial(self) -> bool:
        return self.procedure.steps[self.step].kind == "tutorial"

    @property
    def for_briefing(self) -> bool:
        """They wait only to be assigned, since their levels have instructions."""
        return self.procedure.steps[self.step].kind == "briefing"


def candidates(waiting: Iterable[Applicant], room: int) -> list[Applicant]:
    """List those worth looking up, in turn. A queue's newcomers fare alike, so its first few are enough."""
    ahead = Counter[Queue]()
    found = []
    for applicant in sorted(waiting, key=priority):
        if ahead[applicant.queue] < room + SPARE_CANDIDATES:
            found.append(applicant)
            ahead[applicant.queue] += applicant.turn == 0
    return found[:MAX_CONSIDERED]


def priority(applicant: Applicant) -> tuple[bool, float]:
    """Those between two episodes go first, or newcomers could keep their next system full."""
    return applicant.turn == 0, applicant.since
