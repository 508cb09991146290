"""Says what saving a change to a launched study will do, before it is saved."""

from collections.abc import Iterator, Mapping

from sqlalchemy import select

from give_console import readiness, systems
from give_console.access import Call
from give_console.listing import count_rows
from give_schemas.console import Effects
from give_schemas.study import Endpoint, Study, StudyFile
from give_store import studies, tables
from give_studies import lifecycle
from give_studies.design import design_of


async def of_saving(request: Call, study: Study, after: int) -> Effects:
    """Raises whatever the save would, and stores nothing."""
    saved = await request.study()
    old, new = saved.file, study.file
    repins = await lifecycle.review(request.db, study, after, systems.version_of)
    changed = [name for name in StudyFile.__struct_fields__ if getattr(old, name) != getattr(new, name)]
    if request.entry.launched_at is None or not (changed or repins):
        return Effects([], [])
    notes = [f"Newcomers get the change to: {', '.join(changed).replace('_', ' ')}."] if changed else []
    people = select(tables.participations.c.id).filter_by(study=new.id, mode="live", exit=None)
    if under_way := await count_rows(request, people):
        notes.append(
            f"Those who have begun ({under_way:,}) keep the pages and settings that they began with."
        )
    warnings = [*_of_systems(old, new, repins), *design_of(new.task).change_warnings(old, new)]
    # The gateway calls an endpoint only once it is saved, so its absence says nothing yet.
    pending = {each.name for each in new.systems if isinstance(each, Endpoint) and each not in old.systems}
    found = [each for each in await systems.of_study(request, new) if each.name not in {*pending, *repins}]
    alarms = await readiness.alarms(request, study, found)
    if alarms and alarms != await readiness.alarms(request, saved, await systems.of_study(request, old)):
        warnings.append(" ".join(alarms))
    return Effects(notes, warnings)


def _of_systems(old: StudyFile, new: StudyFile, repins: Mapping[str, studies.Repin]) -> Iterator[str]:
    for name in old.system_names:
        if name not in new.system_names:
            yield f"No newcomer gets {name} any more. Its results stay."
    for name, system in zip(new.system_names, new.all_systems, strict=True):
        if name in repins:
            yield (
                f"{name} becomes another version, {repins[name].new}. Every episode from now on has that, "
                f"and the results keep it apart from {repins[name].old}. Their quota is shared."
            )
        elif name not in old.system_names:
            yield f"{name} is added. Earlier participants had no chance of it, which weakens a comparison."
        elif isinstance(system, Endpoint) and system not in old.systems:
            yield f"{name} changes for every episode from now on, also for those who have begun the study."
