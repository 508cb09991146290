"""What a researcher does with a stored study. The command line and the console both call these."""

from functools import partial
from typing import NamedTuple

from give_schemas.study import Exit, Mode, Study, StudyFile
from give_store import erasure, studies, tables
from give_store.database import Database
from give_studies import factors, givers, recruitment
from give_studies.design import Design, design_of


class Links(NamedTuple):
    """The ways into a study, relative to the platform's root, and the code of each way out."""

    players: dict[Mode, str]
    givers: dict[Mode, str]
    """Empty unless the study recruits human givers, as are `giver_codes`."""
    codes: dict[Exit, str]
    giver_codes: dict[Exit, str]


async def save(
    db: Database,
    study: Study,
    owner: str | None = None,
    *,
    after: int | None = None,
    version_of: studies.VersionOf | None = None,
    repin: bool = False,
) -> int:
    """Store a study after its task's checks, and return its version. See `give_store.studies.save`."""
    design = design_of(study.file.task)
    await design.check_stored(db, study)
    return await studies.save(
        db,
        study,
        owner,
        after=after,
        version_of=version_of,
        repin=repin,
        check_change=partial(_check_change, design),
    )


async def review(
    db: Database, study: Study, after: int, version_of: studies.VersionOf
) -> dict[str, studies.Repin]:
    """Check a study as `save` would, and store nothing. Returns the pins that saving would move."""
    design = design_of(study.file.task)
    await design.check_stored(db, study)
    return await studies.review(db, study, after, version_of, partial(_check_change, design))


def _check_change(design: Design, old: StudyFile, new: StudyFile) -> None:
    factors.check_frozen(old, new)
    design.check_change(old, new)


async def links(db: Database, file: StudyFile) -> Links:
    page, terms = f"s/{file.id}", givers.terms(file)
    players: dict[Mode, str] = {"live": page + recruitment.link_query(file)}
    for mode in studies.TRIAL_MODES:
        players[mode] = f"{page}?{mode}={await studies.link_key(db, file.id, mode)}"
    modes: tuple[Mode, ...] = ("live", "pilot")
    theirs = {mode: link for mode in modes if (link := await givers.link(db, file, mode))}
    giver_codes = await recruitment.codes(db, terms) if terms else {}
    return Links(players, theirs, await recruitment.codes(db, file), giver_codes)


async def erase_person(db: Database, study: str, person: str) -> list[str]:
    """Erase whoever has this id in a study, or at its recruitment platform. Returns the erased ids."""
    own = await db.rows(tables.participations.select().filter_by(study=study, id=person))
    recruited = await db.rows(tables.recruits.select().filter_by(study=study, recruit_id=person))
    ids = [row.id for row in own] or [row.participation for row in recruited]
    giver = tables.givers.c
    named = (giver.id == person) | (giver.recruit_id == person)
    ids += [row.id for row in await db.rows(tables.givers.select().where(giver.study == study, named))]
    return [id for id in ids if await erasure.erase(db, id)]
