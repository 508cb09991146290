"""A dataset's statistics, in the shape that a report keeps them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from give_analysis import statistics
from give_analysis.dataset import Dataset
from give_analysis.observations import (
    CONDITION,
    FACTOR,
    POSITION,
    SYSTEM,
    Observer,
    compare_rows,
    factor_terms,
    follows,
    scale_of,
)
from give_analysis.report.model import BY_MATERIAL, Breakdown, Effect, Estimate, Need, Pair, Result
from give_analysis.report.task import TaskReport
from give_analysis.report.wording import is_share
from give_analysis.statistics import Comparison, Interval
from give_analysis.statistics.sample import Factor
from give_core.measures import SUCCESS, Measure
from give_schemas.errors import UserError
from give_schemas.questionnaire import (
    Answer,
    AnsweredItem,
    Likert,
    MultipleChoice,
    OpenEnded,
    Ranking,
    SingleChoice,
    Slider,
)

USUAL_SHARES = (0.05, 0.1, 0.15, 0.2, 0.3)
USUAL_DEVIATIONS = (0.2, 0.5, 0.8)
SLIDER_BANDS = 4


class Analysis:
    def __init__(self, dataset: Dataset, task: TaskReport, systems: Sequence[str]) -> None:
        self._dataset, self._task, self._nouns, self._systems = dataset, task, task.nouns, systems
        player = "simulated player" if dataset.simulated else "participant"
        if dataset.census.has_partners:
            player = "group of partners"
        elif dataset.census.has_clusters:
            player += " or giver"
        self._observer = Observer(dataset)
        self._rows = self._observer.rows(SUCCESS)
        self._cluster = task.nouns.material if dataset.automatic else player

    def compare(self, measure: Measure, by: str = CONDITION) -> Comparison:
        return compare_rows(
            self._observer.rows(measure),
            measure,
            by,
            levels=self._systems if by == CONDITION else list(self._levels(by)),
            paired=self._dataset.automatic,
            stratum_name=self._stratum(measure),
            cluster_name=self._cluster,
        )

    def _stratum(self, measure: Measure) -> str:
        if not self._observer.by_seat(measure):
            return self._nouns.material
        return f"{self._nouns.material} and seat" if len(self._dataset.materials) > 1 else "seat"

    def _levels(self, term: str) -> dict[str, str]:
        """Label the levels of the position, the system or a factor, in the order in which they are shown."""
        seen = set(self._rows.level(term).seen) - {""}
        if term == POSITION:
            return {n: f"{self._nouns.episode.capitalize()} {int(n) + 1}" for n in sorted(seen, key=int)}
        factors = (factor for study in self._dataset.studies.values() for factor in study.file.design.factors)
        named = [level for factor in factors if FACTOR + factor.name == term for level in factor.level_names]
        return {level: level for level in (*named, *sorted(seen)) if level in seen}

    def _terms(self) -> dict[str, str]:
        """Label the position and each of the study's own factors, if it has several levels."""
        labels = {term: f"the factor {term.removeprefix(FACTOR)}" for term in factor_terms(self._rows)}
        labels[POSITION] = "the place in the order"
        return {term: label for term, label in labels.items() if len(self._levels(term)) > 1}

    def effects(self, primary: Measure, measures: Sequence[Measure]) -> dict[str, Effect]:
        """Compare each measure by the position, and by each of the study's own factors.

        A factor that sets an option splits a system into conditions, so the systems are then compared too.
        """
        terms, effects = self._terms(), {}
        split = any(term != POSITION and follows(self._rows, term, CONDITION) for term in terms)
        if split and len(self._levels(SYSTEM)) > 1:
            terms = {SYSTEM: "the system"} | terms
        for term, label in terms.items():
            levels = self._levels(term)
            results = {
                m.id: self.result(
                    m, renamed(self.compare(m, term), levels), primary=m is primary, tally=False
                )
                for m in sorted(measures, key=lambda m: m is not primary)
                if m is primary or (m.group != "confound" and "=" not in m.id)
            }
            effects[term] = Effect(label, list(levels.values()), results)
        return effects

    def result(
        self, measure: Measure, comparison: Comparison, *, primary: bool, tally: bool = True
    ) -> Result:
        sizes = {estimate.condition: estimate.n for estimate in comparison.estimates}
        pairs = [
            Pair(p.a, p.b, _estimate(p.difference, n), _estimate(p.effect, n), p.p, p.p_holm, p.differs)
            for p in comparison.pairs
            for n in [sizes[p.a] + sizes[p.b]]
        ]
        answers = self._tally(measure) if measure.levels and tally else {}
        return Result(
            measure=self.worded(measure),
            primary=primary,
            estimates=estimates_of(comparison),
            medians={e.condition: _estimate(e.median, e.n) for e in comparison.estimates if e.median},
            pairs=pairs,
            effect_name=comparison.effect_name,
            interval_method=comparison.interval_method,
            test_method=comparison.test_method,
            notes=comparison.caveats,
            answers=answers,
        )

    def _tally(self, measure: Measure) -> dict[str, list[int]]:
        """Count how often each level of a scale was chosen for each system."""
        rows = self._observer.rows(measure)
        condition, levels = rows.level(CONDITION), range(1, len(measure.levels) + 1)
        own = {name: rows.value[condition.codes == code] for code, name in enumerate(condition.levels)}
        return {
            name: [int((own[name] == level).sum()) if name in own else 0 for level in levels]
            for name in self._systems
        }

    def worded(self, measure: Measure) -> Measure:
        """A questionnaire's wording is the researcher's, and stays."""
        if measure.group == "rating":
            return measure
        say = self._nouns.say
        return replace(measure, population=say(measure.population), definition=say(measure.definition))

    def factors(self, asked: Sequence[str]) -> list[str]:
        """The ids of what to break results down by, with those asked for first."""
        names = {} if self._dataset.automatic else {self._nouns.material: BY_MATERIAL}
        names |= {facet: facet for facet in self._task.facets}
        names |= {term.removeprefix(FACTOR): term for term in self._terms()}
        questions = [q for q in self._dataset.demographics if not isinstance(q.item, OpenEnded | Ranking)]
        shared = Counter(question.item.id for question in questions)
        names |= {
            q.item.id if shared[q.item.id] == 1 and q.item.id not in names else q.id: q.id for q in questions
        }
        for name in asked:
            if name not in names and name not in names.values():
                hint = f"Choose from {', '.join(names)}." if names else "This task has only its own tables."
                raise UserError(f"results cannot be broken down by {name!r}. {hint}")
        usual = [BY_MATERIAL] * (len(self._dataset.materials) > 1) + list(self._terms())
        usual += [question.id for question in questions]
        return list(dict.fromkeys([*(names.get(name, name) for name in asked), *self._task.facets, *usual]))

    def breakdown(self, measure: Measure, factor: str) -> Breakdown:
        games, rows = self._observer.games(measure), self._observer.rows(measure)
        order: list[str]
        levels: Iterable[Sequence[str]]
        if factor == BY_MATERIAL:
            label, order, levels = self._nouns.material, [], ([game.material] for game in games)
        elif factor in (terms := self._terms()):
            names, own = self._levels(factor), rows.level(factor)
            label, order = terms[factor], list(names.values())
            levels = ([names[level]] if (level := own.levels[code]) else [] for code in own.codes)
        elif factor in self._task.facets:
            label, order = self._task.facets[factor], []
            levels = ([level] if (level := self._task.level(game, factor)) else [] for game in games)
        else:
            item = next(question.item for question in self._dataset.questions if question.id == factor)
            label, order = f"answer to “{item.text}”", _groups(item)
            people = ([game] if measure.group == "rating" else game.by_person for game in games)
            levels = (
                list(
                    dict.fromkeys(name for each in own for name in _groups_of(item, each.answers.get(factor)))
                )
                for own in people
            )
        # A game is in the group of each choice that any of its people ticked, and clustering allows for that.
        ticked = Factor.of(tuple(own) or (None,) for own in levels)
        repeats = np.array([len(own) for own in ticked.levels], int)[ticked.codes]
        found = statistics.breakdown(
            rows[np.repeat(np.arange(len(repeats)), repeats)].columns(),
            measure.kind,
            [level for code in ticked.codes for level in ticked.levels[code]],
            factor=self._nouns.material
            if factor == BY_MATERIAL
            else self._task.facets.get(factor, self._terms().get(factor, "this item")),
            conditions=self._systems,
            scale=scale_of(measure),
            stratum_name=self._stratum(measure),
            cluster_name=self._cluster,
            paired=self._dataset.automatic,
        )
        groups = {level.level: estimates_of(level.comparison) for level in found.levels}
        groups = {name: groups[name] for name in (*order, *groups) if name in groups}
        test = found.interaction
        notes = [*found.caveats, *test.caveats] if len(self._systems) > 1 else []
        return Breakdown(factor, label, groups, test.p, test.method, notes, test.scale)


def sample_sizes(
    measure: Measure, comparison: Comparison, asked: Sequence[float], each: int = 1
) -> list[Need]:
    spread = max((estimate.sd or 0 for estimate in comparison.estimates), default=0)
    usual = USUAL_SHARES if is_share(measure) else [spread * part for part in USUAL_DEVIATIONS if spread]
    needs = []
    for difference in asked or usual:
        if is_share(measure) and not any(estimate.n for estimate in comparison.estimates):
            power = statistics.sample_size(difference, conditions=max(2, len(comparison.estimates)))
        else:
            power = statistics.games_needed(comparison, difference, each=each)
        needs.append(
            Need(difference, power.per_condition, power.total, power.baseline, power.method, power.caveats)
        )
    return needs


def renamed(comparison: Comparison, labels: Mapping[str, str]) -> Comparison:
    return replace(
        comparison,
        estimates=[replace(each, condition=labels[each.condition]) for each in comparison.estimates],
        pairs=[replace(pair, a=labels[pair.a], b=labels[pair.b]) for pair in comparison.pairs],
        caveats=comparison.caveats if all(a == b for a, b in labels.items()) else [],
    )


def _estimate(interval: Interval, n: int, letters: str = "") -> Estimate:
    return Estimate(interval.value, interval.low, interval.high, n, letters)


def estimates_of(comparison: Comparison) -> dict[str, Estimate]:
    """A system that was never tested gets no letter, which would pass for a finding."""
    tested = {name for pair in comparison.pairs if pair.p is not None for name in (pair.a, pair.b)}
    return {
        e.condition: _estimate(e.mean, e.n, e.letters if e.condition in tested else "")
        for e in comparison.estimates
        if e.n
    }


def _groups(item: AnsweredItem) -> list[str]:
    match item:
        case Likert():
            return list(item.labels)
        case SingleChoice() | MultipleChoice():
            return list(item.choices)
        case Slider():
            edges = [item.min + (item.max - item.min) * i / SLIDER_BANDS for i in range(SLIDER_BANDS + 1)]
            bands = [f"{low:g} to under {high:g}" for low, high in pairwise(edges[:-1])]
            return [*bands, f"{edges[-2]:g} to {item.max:g}"]
    return []


def _groups_of(item: AnsweredItem, answer: Answer) -> list[str]:
    if not isinstance(answer, int | float):
        return [answer] if isinstance(answer, str) else answer or []
    if isinstance(item, Slider):
        return [
            _groups(item)[
                min(SLIDER_BANDS - 1, int(SLIDER_BANDS * (answer - item.min) / (item.max - item.min)))
            ]
        ]
    return [_groups(item)[int(answer) - 1]]
