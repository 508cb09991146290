"""The figures of a rating study. Field names are those of the report's JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from msgspec import Struct

from give_analysis.dataset import Dataset
from give_analysis.statistics import crossed
from give_analysis.statistics.agreement import Agreement, Level, krippendorff
from give_analysis.statistics.comparison import holm
from give_analysis.statistics.crossed import Score
from give_analysis.statistics.ranking import Ranking
from give_analysis.statistics.results import Gap, Interval
from give_schemas.questionnaire import (
    Likert,
    MultipleChoice,
    OpenEnded,
    Preference,
    SingleChoice,
    Slider,
)
from give_schemas.rating import LETTERS, TIE, BestWorst, RatingAnswer, RatingQuestion
from give_tasks.rating.scores import Vote, scored
from give_tasks.rating.summary import worksheet_of

ALL = "all items"
MAX_COMPARED = 30
"""With more systems than this, their pairs are not tested."""


class Group(Struct, frozen=True):
    """The answers about one system's items, or about all."""

    ratings: int
    items: int
    raters: int
    mean: Interval | None
    shares: dict[str, Interval]
    """Of each choice, or of each alternative by its letter in the file."""
    counts: list[int]
    """Of each point of a Likert scale."""


class OpenAnswer(Struct, frozen=True):
    item: str
    systems: tuple[str, ...]
    participation: str
    text: str


class Finding(Struct, frozen=True):
    id: str
    """`rating.QUESTION`. A question that was changed has `@2`, `@3` and so on for its later forms.

    A question's second score ends in `:raw` or `:errors`.
    """
    question: RatingQuestion
    ratings: int
    groups: dict[str, Group]
    pairs: list[Gap]
    ranking: Ranking | None
    first_shown: Interval | None
    """How often the first of two alternatives on the page was preferred, ties aside."""
    open_answers: list[OpenAnswer] = []


class Coverage(Struct, frozen=True):
    wanted: int
    items_by_ratings: dict[int, int]
    """How many of the latest version's items have each number of ratings."""


def votes_of(dataset: Dataset) -> dict[str, tuple[RatingQuestion, list[Vote]]]:
    """Gather people's ordinary answers to each question, imported ones included."""
    settings = (study.file.rating for _, study in sorted(dataset.studies.items()))
    votes: dict[RatingQuestion, list[Vote]] = {
        question: [] for each in settings if each for question in each.questions
    }
    for game in dataset.games:
        sheet = game.summary and worksheet_of(game.summary)
        for question in sheet.questions if sheet else ():
            votes.setdefault(question, []).extend(
                Vote(game.participant, each, each.answers[question.id])
                for each in (sheet.judgements if sheet else ())
                if each.purpose == "ordinary" and each.answers[question.id] is not None
            )
    asked_of_judges = set()
    for rating in dataset.other_results:
        for question in rating.questions:
            if rating.kind == "model":
                asked_of_judges.add(question)
            elif (answer := rating.judgement.answers[question.id]) is not None:
                votes.setdefault(question, []).append(Vote(rating.label, rating.judgement, answer, True))
    unused = {question.id for question in votes} - {question.id for question in votes if votes[question]}
    found, forms = {}, Counter[str]()
    for question, given in votes.items():
        if given or question in asked_of_judges or (question.id in unused and not forms[question.id]):
            forms[question.id] += 1
            later = f"@{forms[question.id]}" if forms[question.id] > 1 else ""
            found[f"rating.{question.id}{later}"] = question, given
    return found


def findings_of(id: str, question: RatingQuestion, votes: Sequence[Vote]) -> list[Finding]:
    return [find(id + ending, scale, own) for ending, scale, own in scored(question, votes)]


def find(id: str, question: RatingQuestion, votes: Sequence[Vote]) -> Finding:
    by_system: defaultdict[str, list[Vote]] = defaultdict(list)
    for vote in votes:
        if len(systems := vote.judgement.systems) == 1:
            by_system[systems[0]].append(vote)
    named = {name or "(no system)": by_system[name] for name in sorted(by_system)} if any(by_system) else {}
    groups = {name: _group(question, part) for name, part in (named or {ALL: [*votes]}).items() if part}
    pairs = [
        Gap(a, b, choice, *crossed.difference(_scores(named[a], read), _scores(named[b], read)))
        for a, b in (combinations(named, 2) if len(named) <= MAX_COMPARED else ())
        for choice, read in list(readings(question).items())[: 1 if _is_binary(question) else None]
    ]
    ranking = first_shown = None
    if isinstance(question, Preference):
        contests = [contest for vote in votes for contest in _contests(vote)]
        ranking = crossed.ranking(contests) if contests else None
        decided = [vote for vote in votes if vote.answer != TIE and len(vote.judgement.order) == 2]
        decided = [vote for vote in decided if not vote.is_imported]
        firsts = [vote.score(vote.answer == LETTERS[vote.judgement.order[0]]) for vote in decided]
        first_shown = crossed.share(firsts) if firsts else None
    texts = [
        OpenAnswer(vote.judgement.item, vote.judgement.systems, vote.rater, str(vote.answer))
        for vote in (votes if isinstance(question, OpenEnded) else ())
    ]
    return Finding(id, question, len(votes), groups, holm(pairs, crossed.ALPHA), ranking, first_shown, texts)


def _is_binary(question: RatingQuestion) -> bool:
    return isinstance(question, SingleChoice) and len(question.choices) == 2


def readings(question: RatingQuestion, sides: int = 0) -> dict[str, Callable[[RatingAnswer], float]]:
    """How an answer becomes a number: under "" for a scale, and else for each choice."""

    def chose(choice: str) -> Callable[[RatingAnswer], float]:
        return lambda answer: choice in answer if isinstance(answer, list) else answer == choice

    if isinstance(question, Likert | Slider):
        return {"": lambda answer: answer if isinstance(answer, float | int) else 0}
    if isinstance(question, Preference):
        return {choice: chose(choice) for choice in (*LETTERS[:sides], *[TIE] * question.allow_tie)}
    choices = question.choices if isinstance(question, SingleChoice | MultipleChoice) else ()
    return {choice: chose(choice) for choice in choices}


def _scores(votes: Iterable[Vote], read: Callable[[RatingAnswer], float]) -> list[Score]:
    return [vote.score(float(read(vote.answer))) for vote in votes]


def _group(question: RatingQuestion, votes: Sequence[Vote]) -> Group:
    reads = readings(question, max(len(vote.judgement.order) for vote in votes))
    mean, counts = None, []
    if isinstance(question, Likert):
        mean = crossed.mean(_scores(votes, reads.pop("")), (1, len(question.labels)))
        counts = [sum(vote.answer == point + 1 for vote in votes) for point in range(len(question.labels))]
    elif isinstance(question, Slider):
        mean = crossed.mean(_scores(votes, reads.pop("")), (question.min, question.max))
    shares = {choice: crossed.share(_scores(votes, read)) for choice, read in reads.items()}
    items, raters = {vote.judgement.content for vote in votes}, {vote.rater for vote in votes}
    return Group(len(votes), len(items), len(raters), mean, shares, counts)


def _contests(vote: Vote) -> list[tuple[str, str, Score]]:
    """The one chosen beats each of the others. With no preference, every pair is tied."""
    return [
        (a, b, vote.score(0.5 if vote.answer == TIE else float(vote.answer == first)))
        for (first, a), (second, b) in combinations(zip(LETTERS, vote.judgement.systems, strict=False), 2)
        if a and b and a != b and vote.answer in (first, second, TIE)
    ]


def agreement(question: RatingQuestion, votes: Sequence[Vote], *, raw: bool = False) -> dict[str, Agreement]:
    """Measure agreement on a question's main score, under "", or on each part of its answers.

    Free text has none. With `raw`, no rater's scores are standardised.
    """
    if not isinstance(question, BestWorst) and not (raw and isinstance(question, Slider)):
        _, question, votes = next(scored(question, votes))

    def alpha(read: Callable[[RatingAnswer], float], level: Level) -> Agreement:
        items = defaultdict(list)
        for vote in votes:
            items[vote.judgement.content].append(float(read(vote.answer)))
        return krippendorff(items.values(), level)

    def letter(end: int) -> Callable[[RatingAnswer], float]:
        return lambda answer: LETTERS.index(answer[end]) if isinstance(answer, list) else 0

    if isinstance(question, BestWorst):
        return {"best": alpha(letter(0), "nominal"), "worst": alpha(letter(1), "nominal")}
    if isinstance(question, SingleChoice | Preference):
        choices: list[RatingAnswer] = [*readings(question, len(LETTERS))]
        return {"": alpha(choices.index, "nominal")}
    level: Level = (
        "ordinal"
        if isinstance(question, Likert)
        else "interval"
        if isinstance(question, Slider)
        else "nominal"
    )
    return {choice: alpha(read, level) for choice, read in readings(question).items()}


def coverage(dataset: Dataset) -> Coverage | None:
    if (pool := dataset.pool) is None:
        return None
    sheets = (worksheet_of(game.summary) for game in dataset.games if game.summary)
    ratings = Counter(j.content for sheet in sheets for j in sheet.judgements if j.purpose == "ordinary")
    if not ratings and dataset.other_results:
        return None
    counts = Counter(ratings[item] for item in pool.ids)
    return Coverage(pool.ratings_per_item, dict(sorted(counts.items())))
