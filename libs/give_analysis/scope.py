"""Which episodes a report or an export is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, exists, func, or_, select

from give_analysis.runs import is_paired
from give_schemas.errors import UserError
from give_schemas.study import Mode
from give_store.database import Database
from give_store.tables import episodes, participations, runs, studies

_NOT_PLAY = or_(episodes.c.run.is_(None), episodes.c.run != "play")
_NAMES_SHOWN = 8
MAX_RUNS = 20


@dataclass(frozen=True)
class Scope:
    """A study, a run, or the part of a run that belongs to a study."""

    study: str | None = None
    run: str | None = None
    pilot: bool = False
    """The study's pilots, in place of those who count."""
    beside: tuple[str, ...] = ()
    """More runs of `give task run`, of the same task."""

    @property
    def runs(self) -> tuple[str, ...]:
        return (self.run, *self.beside) if self.run else ()

    @property
    def mode(self) -> Mode:
        return "pilot" if self.pilot else "live"

    @property
    def label(self) -> str:
        named = (("pilot of study" if self.pilot else "study", self.study), ("run", self.run))
        if self.beside:
            return f"runs {', '.join(self.runs)}"
        return ", ".join(f"{kind} {name}" for kind, name in named if name)

    def where(self) -> ColumnElement[bool]:
        """The condition on `episodes`. It includes tutorials, and never previews or `give play`."""
        named = [episodes.c.study == self.study] * bool(self.study)
        named += [episodes.c.run.in_(self.runs)] * bool(self.run)
        person = participations.c
        theirs = exists().where(person.id == episodes.c.participation).correlate(episodes)
        mode = theirs.where(person.mode == "pilot") if self.pilot else ~theirs.where(person.mode != "live")
        return and_(_NOT_PLAY, mode, *named)


async def find_scope(
    db: Database,
    study: str | None = None,
    run: str | None = None,
    *,
    pilot: bool = False,
    beside: Sequence[str] = (),
) -> Scope:
    """What `--study` and `--run` name, or else the run or study of the latest episode."""
    if pilot and run is not None:
        raise UserError("only a study has pilots. Give --pilot or --run, and not both.")
    if study is None and run is None:
        return await _latest(db, pilot)
    if run == "play":
        raise UserError("the games of `give play` are for trying a system out, and count in no results.")
    if study is not None:
        known = await db.rows(select(studies.c.id).order_by(studies.c.updated_at.desc()))
        _check("study", study, [row.id for row in known])
    if run is not None:
        query = select(episodes.c.run).where(episodes.c.run != "play").group_by(episodes.c.run)
        known = await db.rows(query.order_by(func.max(episodes.c.created_at).desc()))
        for name in (run, *beside):
            _check("run", name, [row.run for row in known])
    scope = Scope(study, run, pilot, tuple(name for name in dict.fromkeys(beside) if name != run))
    if scope.beside:
        await _check_comparable(db, scope.runs)
    if study and run and not await db.row(select(episodes.c.id).where(scope.where()).limit(1)):
        raise UserError(f"the run {run!r} is not part of the study {study!r}. Give only one of the two.")
    return scope


async def _check_comparable(db: Database, ids: Sequence[str]) -> None:
    if len(ids) > MAX_RUNS:
        raise UserError(f"at most {MAX_RUNS} runs can be compared, and not {len(ids)}.")
    rows = await db.rows(select(runs).where(runs.c.id.in_(ids)))
    tasks = {row.id: row.task for row in rows if is_paired(row.task, row.settings)}
    for id in ids:
        if id not in tasks:
            raise UserError(f"only runs of `give task run` can be put together, and {id} is not one.")
        if tasks[id] != tasks[ids[0]]:
            raise UserError(f"{ids[0]} is a run of {tasks[ids[0]]} and {id} of {tasks[id]}: choose one task.")


async def _latest(db: Database, pilot: bool) -> Scope:
    query = select(episodes.c.study, episodes.c.run).where(
        Scope(pilot=pilot).where(), or_(episodes.c.study.is_not(None), episodes.c.run.is_not(None))
    )
    if (row := await db.row(query.order_by(episodes.c.created_at.desc()).limit(1))) is None:
        if pilot:
            raise UserError("no study's pilot has any games yet.")
        raise UserError(
            "no study or run has any games yet. Play one with `give demo`, or run `give simulate`. "
            "Previews and the games of `give play` do not count, and pilots need --pilot."
        )
    return Scope(run=row.run) if row.run else Scope(row.study, pilot=pilot)


def _check(kind: str, name: str, known: list[str]) -> None:
    if name not in known:
        more = f" and {len(known) - _NAMES_SHOWN} older" if len(known) > _NAMES_SHOWN else ""
        hint = f"Choose from {', '.join(known[:_NAMES_SHOWN])}{more}." if known else "There is none yet."
        raise UserError(f"there is no {kind} {name!r}. {hint}")
