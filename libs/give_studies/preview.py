"""The pages to which a preview link can jump."""

from typing import NamedTuple, get_args

from give_schemas.study import Exit, Study


class Target(NamedTuple):
    kind: str
    """Of the step."""
    form: str | None = None
    turn: int = 0
    exit: Exit | None = None


def targets(study: Study) -> dict[str, Target]:
    """Name a study's pages, in their order. Each way out is a page too."""
    file = study.file
    named = [("introduction", Target("introduction"))]
    named += [("consent", Target("consent"))] * bool(file.consent.strip())
    named += [(form.id, Target("before", form.id)) for form in study.before]
    named += [("tutorial", Target("tutorial"))] * bool(study.tutorial)
    named += [("instructions", Target("instructions"))] * bool(file.instructions.strip())
    for turn in range(study.episodes_each):
        named.append((f"episode:{turn + 1}", Target("episode", None, turn)))
        named += [(f"{form.id}:{turn + 1}", Target("between", form.id, turn)) for form in study.between]
    named += [(form.id, Target("after", form.id)) for form in study.after]
    named += [(f"exit:{exit}", Target("final", exit=exit)) for exit in get_args(Exit)]
    found: dict[str, Target] = {}
    for name, target in named:  # A questionnaire may have the name of a fixed page.
        found[f"{name}:{target.kind}" if name in found else name] = target
    return found
