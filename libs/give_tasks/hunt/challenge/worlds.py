"""Checks and loads a challenge's worlds, as a study's are."""

from collections.abc import Iterable

from give_console.access import Call
from give_console.challenge.evaluation import resolve
from give_console.drafts import MAX_STUDY_CHARS
from give_schemas.challenge import Rules
from give_schemas.errors import FieldError, UserError
from give_schemas.study import Material, StudyFile, WorldText
from give_store.challenges import Challenge, WorldNames, Worlds

MAX_WORLD_CHARS = MAX_STUDY_CHARS // 2
"""For each of the two lists. It leaves room for the rest of the evaluation's study."""


async def materials(request: Call, worlds: Iterable[str | WorldText]) -> tuple[Material, ...]:
    file = StudyFile(id="worlds", title="Worlds", systems=("any",), worlds=tuple(worlds), tutorial=False)
    return (await resolve(request, file)).materials if file.worlds else ()


async def _names(request: Call, field: str, worlds: tuple[str | WorldText, ...]) -> list[str]:
    if sum(len(each.text) for each in worlds if isinstance(each, WorldText)) > MAX_WORLD_CHARS:
        raise FieldError((field,), f"these may have {MAX_WORLD_CHARS:,} characters in all")
    try:
        return [each.name for each in await materials(request, worlds)]
    except FieldError as error:
        raise FieldError((field, *error.trail[1:]), str(error)) from None


async def check(request: Call, rules: Rules) -> WorldNames:
    public = await _names(request, "public_worlds", rules.public_worlds)
    private = await _names(request, "private_worlds", rules.private_worlds)
    for index, name in enumerate(private):
        if name in public:
            raise FieldError(("private_worlds", index), f"{name} is a public world too")
    return WorldNames(public, private)


def public(challenge: Challenge, names: Iterable[str] = ()) -> Worlds:
    """Pick the named public worlds, or all. A private world is refused like one that does not exist."""
    if not challenge.public:
        raise UserError("the organiser has not added a public world yet.")
    try:
        return {name: challenge.public[name] for name in names} or challenge.public
    except KeyError:
        raise UserError(f"choose among the public worlds: {', '.join(challenge.public)}.") from None
