"""Whether an open study can give people a place, and why not."""

from collections.abc import Sequence

from give_console import systems
from give_console.access import Call
from give_plugins.spec import TaskError
from give_schemas.console import SystemOption
from give_schemas.study import Study
from give_studies.design import design_of
from give_studies.progress import progress


async def alarms(request: Call, study: Study, found: Sequence[SystemOption]) -> list[str]:
    """What happens to a newcomer and then each cause, or nothing if every condition with room is served."""
    file = study.file
    try:
        design = design_of(file.task)
    except TaskError as error:
        return ["Nobody can be given a place.", f"{str(error)[0].upper()}{str(error)[1:]}"]
    causes = {each.name: cause for each in found if (cause := systems.obstacle(each, file))}
    if not causes:
        return []
    counts_drop_outs = file.assignment.quota_counts == "assigned"
    full = {
        each.condition
        for each in await progress(request.db, study)
        if each.quota and each.completed + counts_drop_outs * (each.active + each.dropped) >= each.quota
    }
    wanted = [each for each in design.conditions(study) if each.name not in full]
    blocked = [each for each in wanted if causes.keys() & each.systems]
    if not blocked:
        return []
    if len(blocked) < len(wanted) and file.assignment.when_unavailable == "skip":
        outcome = f"Newcomers get only {len(wanted) - len(blocked)} of the {len(wanted)} conditions."
    else:
        outcome = (
            f"Nobody can be given a place: newcomers wait {file.limits.waiting_seconds:g} seconds, "
            "and are then turned away."
        )
    needed = {system for each in blocked for system in each.systems}
    return [outcome, *(cause for name, cause in causes.items() if name in needed)]
