"""The console's routes for the runs of automatic tasks, under `console/api/`.

Runs hold gold answers and have no owner, so only administrators see them.

    GET runs?task=&offset=&limit=                   -> TaskRuns, the latest first
    GET runs/{run}                                  -> TaskRun
    GET runs/{run}/episodes?system=&item=&outcome=&offset=&limit=     -> RunEpisodes
    GET runs/{run}/episodes/{episode}?offset=&limit=                  -> Transcript, with some of its turns
    GET runs/{run}/episodes/{episode}/records?after=                  -> [Record]
    GET runs/{run}/comparison?beside=               -> Comparison
    GET runs/{run}/report?format=html|json&beside=
    GET runs/{run}/export?format=csv|jsonl|parquet&beside=            -> a zip file

`beside` names more runs of the same task, with commas between them.
"""

from typing import Literal

from msgspec import Struct

from give_schemas.base import Outcome


class TaskRun(Struct):
    id: str
    task: str
    input: str
    seed: int
    created_at: float
    status: Literal["running", "finished", "stopped"]
    planned: int | None
    """Episodes for each system, if that is known."""
    outcomes: dict[str, dict[str, int]]
    """The episodes that have ended, by system and then by outcome."""


class TaskRuns(Struct):
    total: int
    runs: list[TaskRun]


class RunEpisode(Struct):
    id: str
    item: str
    system: str
    outcome: str | None
    result: str
    """In a few words. Empty until the episode has been summarised."""


class RunEpisodes(Struct):
    total: int
    episodes: list[RunEpisode]


class Figure(Struct):
    text: str
    detail: str
    letters: str
    strong: bool


class Figures(Struct):
    """One of the report's tables."""

    caption: str
    head: list[str]
    rows: list[list[Figure] | str]
    """A string is a heading for the rows below it."""
    note: str
    labels: int
    """How many columns, from the left, hold words."""


class Comparison(Struct):
    headline: list[str]
    cautions: list[str]
    tables: list[Figures]


class Span(Struct, frozen=True, omit_defaults=True):
    text: str
    mark: Literal["open", "given", "right", "wrong"] | None = None


class Line(Struct, frozen=True):
    label: str
    spans: list[Span]


class Image(Struct, frozen=True):
    url: str
    """A `data:` address."""
    caption: str


class Turn(Struct, frozen=True, omit_defaults=True):
    title: str
    lines: list[Line]
    picture: Image | None = None


class Transcript(Struct, frozen=True):
    """An episode of an automatic task, as people read it. It shows the gold answers."""

    episode: str
    task: str
    item: str
    system: str
    outcome: Outcome | None
    detail: str
    """Why it ended, if it failed."""
    opening: list[Line]
    total: int
    """Turns in the whole episode."""
    turns: list[Turn]
