"""Gives each game the answers of its people."""

from collections.abc import Mapping

from give_analysis.drafts import Draft
from give_analysis.games import Game
from give_analysis.people import Person
from give_schemas.questionnaire import Preference
from give_studies.questions import Question


def add_answers(
    draft: Draft, people: Mapping[str, Person], questions: Mapping[str, Question], drafts: Mapping[str, Draft]
) -> bool:
    """Fill in a game's answers, ratings and position. Returns whether it was rated."""
    rated = False
    for game in draft.game.by_person:
        if person := people.get(game.participant):
            game.position = _position(draft, person)
            game.answers = person.answers | person.ratings.get(game.episode, {})
            rated |= game.left_out is None and _add_ratings(game, person, questions, drafts)
    return rated


def _position(draft: Draft, person: Person) -> int:
    return person.systems.index(draft.system) if draft.system in person.systems else draft.game.position


def _add_ratings(
    game: Game, person: Person, questions: Mapping[str, Question], drafts: Mapping[str, Draft]
) -> bool:
    ratings = [(questions[id], answer) for id, answer in game.answers.items() if questions[id].rates]
    for question, answer in ratings:
        if not isinstance(question.item, Preference):
            game.values.update(question.values(answer))
            continue
        own = [each for id in person.episodes if (each := drafts.get(id)) and not each.game.left_out]
        # A system that never got its chance can neither lose nor win.
        if len(own) > 1 and answer in ("tie", *(_letter(_position(each, person)) for each in own)):
            game.values[question.id] = float(answer == _letter(game.position))
    return bool(ratings)


def _letter(position: int) -> str:
    return chr(ord("A") + position)
