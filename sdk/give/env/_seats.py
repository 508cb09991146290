"""Any task as a PettingZoo environment, with an agent in each seat."""

from itertools import islice
from typing import Any, ClassVar

import msgspec
from gymnasium.utils import seeding
from msgspec import Struct
from pettingzoo import AECEnv

from give._logged import Config, LoggedEpisode, as_stored
from give.env._spaces import AnyText, Commands, TypedText
from give_core.engine import Emitted
from give_core.inputs import Inputs
from give_core.seats import CLOCK
from give_core.summary import Summariser
from give_core.task import RefusedError
from give_core.timeline import Timeline
from give_core.training import Training
from give_plugins.registry import rules_of, task_spec
from give_schemas.base import Event, Role
from give_schemas.episode import Tick
from give_schemas.errors import UserError

MAX_COMMAND_CHARS, MAX_OBSERVATION_CHARS = 16_384, 10_000_000
MOST_ITEMS = 1_000
"""Of a task's built-in items, episodes are drawn from this many."""


class TaskEnv(AECEnv[Role, str, str]):  # type: ignore[misc]
    """The seats take turns. An action is a command as JSON, or the empty string to pass.

    An observation is JSON: the seat's `view`, and the `events` that it was shown since its last turn. A
    refused command changes nothing, and `infos[seat]["refused"]` says why. At the end, every seat gets the
    value of the measure `reward`, by default the task's first. An episode is truncated after `max_rounds`
    rounds, each of which takes `round_seconds` on its clock.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "give_task_v0",
        "render_modes": [],
        "is_parallelizable": False,
    }
    render_mode = None

    def __init__(
        self,
        task: str,
        config: Config = None,
        *,
        reward: str | None = None,
        max_rounds: int = 500,
        round_seconds: float = 1.0,
    ) -> None:
        super().__init__()
        spec, rules = task_spec(task), rules_of(task)
        self._task, self._config = task, None if config is None else as_stored(task, config)
        self._training, self._summariser = (
            spec.make("training", Training),
            spec.make("summariser", Summariser),
        )
        measures = [measure.id for measure in self._summariser.measures]
        if reward not in (None, *measures):
            raise UserError(f"the task {task} has no measure {reward!r}. It has: {', '.join(measures)}")
        self._reward, self._max_rounds, self._round_seconds = reward or measures[0], max_rounds, round_seconds
        self._items: list[Struct] = []
        self._random, _ = seeding.np_random()
        self.possible_agents = list(rules.seats)
        self.action_spaces = {
            s: Commands(rules.task.commands.get(s, ()), MAX_COMMAND_CHARS) for s in rules.seats
        }
        self.observation_spaces = {seat: AnyText(MAX_OBSERVATION_CHARS) for seat in rules.seats}

    def action_space(self, agent: Role) -> Commands:
        return self.action_spaces[agent]

    def observation_space(self, agent: Role) -> AnyText:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random, _ = seeding.np_random(seed)
        seed = int(self._random.integers(2**31))
        self._episode = LoggedEpisode(self._task, self._draw_config(seed), seed, float("inf"), {})
        self.engine = self._episode.engine
        """Its `copy()` lets you try commands without changing the episode."""
        self.engine.names_seats = True
        self.agents, self._rounds = list(self.possible_agents), 0
        self.agent_selection = self.agents[0]
        self._unseen: dict[Role, list[Event]] = {seat: [] for seat in self.agents}
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[Role, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._wait(0)

    def observe(self, agent: Role) -> str:
        seen = self._training.observe(self.engine, agent, self._unseen[agent])
        return TypedText(msgspec.json.encode(seen).decode())

    def step(self, action: str | None) -> None:
        seat = self.agent_selection
        if self.terminations[seat] or self.truncations[seat]:
            self._was_dead_step(action)
            return
        self._unseen[seat], self.infos[seat], self._cumulative_rewards[seat] = [], {}, 0.0
        try:
            if action:
                self._show(self._episode.step(seat, self.engine.read(seat, action)))
        except RefusedError as error:
            self.infos[seat] = {"refused": error.reason}
        following = (self.agents.index(seat) + 1) % len(self.agents)
        self.agent_selection = self.agents[following]
        if not following:
            self._rounds += 1
            self._wait(self._round_seconds)
        if self.engine.outcome or self._rounds >= self._max_rounds:
            self._finish()
        self._accumulate_rewards()

    def render(self) -> None:
        """There is nothing to draw."""

    def close(self) -> None:
        """There is nothing to release."""

    def _draw_config(self, seed: int) -> Struct:
        if config := self._config or self._training.config(seed):
            return config
        try:
            return as_stored(self._task, None)
        except UserError:
            if not (spec := task_spec(self._task)).inputs:
                raise
        if not self._items:
            inputs = spec.make("inputs", Inputs)  # type: ignore[type-abstract]
            self._items = [item.config for item in islice(inputs.items(None, 0, MOST_ITEMS), MOST_ITEMS)]
        return self._items[seed % len(self._items)]

    def _show(self, emitted: list[Emitted]) -> None:
        for each in emitted:
            for seat, event in each.shown.items():
                self._unseen[seat].append(event)

    def _wait(self, seconds: float) -> None:
        engine, until = self.engine, self.engine.now + seconds
        while engine.outcome is None and (due := engine.deadline()) <= until:
            engine.now = max(engine.now, due)
            self._show(self._episode.step(CLOCK, Tick()))
        engine.now = until

    def _finish(self) -> None:
        is_cut_short = self.engine.outcome is None
        if is_cut_short:
            self._episode.add(self.engine.end("timed_out"))
        summary = self._summariser.summarise(Timeline(self._episode.log, self.engine.rules))
        measures = summary.values | {id: hits / n for id, (hits, n) in summary.parts.items() if n}
        measures["success"] = float(self.engine.outcome in self._summariser.successes)
        for seat in self.agents:
            (self.truncations if is_cut_short else self.terminations)[seat] = True
            self.rewards[seat] = float(measures.get(self._reward, 0))
            self.infos[seat] = self.infos[seat] | {"outcome": self.engine.outcome, "measures": measures}
