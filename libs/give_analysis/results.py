"""A study, a run or an export as data frames. Researchers import these names from `give.results`."""

import asyncio
import shutil
import warnings
import weakref
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from pathlib import Path
from tempfile import mkdtemp
from typing import TypeVar

import msgspec
import pandas as pd

from give_analysis.custom import CustomMeasure
from give_analysis.export import Manifest, export
from give_analysis.frames import read_table
from give_analysis.observations import CONDITION, FACTOR, POSITION, SYSTEM, Place, Rows, compare_rows
from give_analysis.scope import Scope, find_scope
from give_analysis.statistics import Comparison, Interval
from give_analysis.statistics.sample import Factor
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.base import EXPORT_FORMAT
from give_schemas.errors import UserError
from give_store.database import open_database

T = TypeVar("T")
Folder = str | PathLike[str]


class Results:
    """The tables of an export. `results.episodes` and `results["episodes"]` are the same data frame."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._frames = folder, dict[str, pd.DataFrame]()
        if not (folder / "dictionary.csv").is_file():
            raise UserError(f"{folder} is not an export: it has no dictionary.csv. `give export` makes one.")
        kinds = dict.fromkeys(("table", "column", "type", "meaning"), "text")
        self.dictionary = read_table(folder / "dictionary.csv", kinds)
        """The type and meaning of each table's columns."""
        self.tables: list[str] = list(dict.fromkeys(self.dictionary["table"]))
        self._manifest = _manifest(folder / "manifest.json")
        self.measures = {each.id: each for each in (self._manifest.measures if self._manifest else ())}
        self.primary = self._manifest.primary if self._manifest else ""
        """The id of the plan's primary measure."""

    def __repr__(self) -> str:
        about = f" of the {self._manifest.scope.label}" if self._manifest else ""
        return f"<Results{about}: {', '.join(self.tables)}>"

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in (tables := vars(self).get("tables", ())):
            raise AttributeError(f"there is no table {name!r}. Choose from {', '.join(tables)}.")
        return self[name]

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self.tables:
            raise KeyError(f"there is no table {name!r}. Choose from {', '.join(self.tables)}.")
        if name not in self._frames:
            own = self.dictionary[self.dictionary["table"] == name]
            self._frames[name] = read_table(self._file(name), dict(zip(own.column, own.type, strict=True)))
        return self._frames[name]

    def _file(self, name: str) -> Path:
        """A folder may also hold an earlier export in another format, which the manifest does not list."""
        files = [self._folder / f"{name}.{ending}" for ending in ("parquet", "jsonl", "csv")]
        for file in files:
            if file.is_file() and (not self._manifest or file.name in self._manifest.rows):
                return file
        raise UserError(f"{self._folder} lacks the file of the table {name}.")

    def estimates(self, measure: str = "", by: str = CONDITION) -> pd.DataFrame:
        """Give each level's `n`, mean or share, 95% interval and letters. The arguments are `compare`'s."""
        rows = [
            (each.condition, each.n, *_figures(each.mean), each.letters)
            for each in self.compare(measure, by).estimates
        ]
        return pd.DataFrame(rows, columns=[by, "n", "value", "low", "high", "letters"]).set_index(by)

    def pairs(self, measure: str = "", by: str = CONDITION) -> pd.DataFrame:
        """Give each pair's difference (`a` minus `b`), effect size and test. See `compare`."""
        rows = [
            (p.a, p.b, *_figures(p.difference), *_figures(p.effect), p.p, p.p_holm, p.differs)
            for p in self.compare(measure, by).pairs
        ]
        names = "a b difference low high effect effect_low effect_high p p_holm differ"
        return pd.DataFrame(rows, columns=names.split())

    def compare(
        self, measure: str = "", by: str = CONDITION, observations: pd.DataFrame | None = None
    ) -> Comparison:
        """Run the report's tests on a measure, by default the primary one.

        `by` is `condition`, `system`, `position` or `factor_NAME`. `observations` takes the place of the
        table of that name: pass some of its rows to test a subgroup.
        """
        if not self._manifest or "observations" not in self.tables:
            raise UserError(f"{self._folder} is an older export, which has no observations. Export it again.")
        if (id := measure or self.primary) not in self.measures:
            raise UserError(
                f"there is no measure {id!r} of episodes. Choose from {', '.join(self.measures)}."
            )
        table = self["observations"] if observations is None else observations
        factors = [name for name in table.columns if name.startswith(FACTOR)]
        if by not in (terms := [CONDITION, SYSTEM, POSITION, *factors]):
            raise UserError(f"results cannot be compared by {by!r}. Choose from {', '.join(terms)}.")
        own = table[table["measure"] == id]
        places = (
            Place(
                row["condition"],
                row["system"],
                row["stratum"] or "",
                row["position"],
                tuple((name.removeprefix(FACTOR), row[name]) for name in factors if row[name]),
            )
            for row in own.to_dict("records")
        )
        values = (own[name].to_numpy(float, na_value=float("nan")) for name in ("value", "denominator"))
        rows = Rows(Factor.of(places), Factor.of(own["cluster"]).codes, *values)
        paired = self._manifest.automatic
        cluster = "item" if paired else "participant"
        return compare_rows(rows, self.measures[id], by, paired=paired, cluster_name=cluster)


def _figures(interval: Interval) -> list[float]:
    return [float("nan") if x is None else x for x in (interval.value, interval.low, interval.high)]


def _manifest(path: Path) -> Manifest | None:
    if not path.is_file():  # The first release wrote none.
        return None
    try:
        manifest = msgspec.json.decode(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise UserError(f"{path} cannot be read: {error}.") from None
    if manifest.format > EXPORT_FORMAT:
        raise UserError(f"{path} is from give-platform {manifest.platform_version}. Upgrade to read it.")
    return manifest


def open_export(folder: Folder) -> Results:
    """Open a folder that `give export` wrote, in any of its formats."""
    return Results(Path(folder).expanduser())


def open_study(
    id: str, *, data: Folder = DEFAULT_DATA, pilot: bool = False, measures: Sequence[CustomMeasure] = ()
) -> Results:
    """Open a study as it stands now. Like a report, this is recorded as a look at an unfinished study.

    `data` is the embedded form's folder; `GIVE_DATABASE_URL` and its companions name a deployed one.
    `measures` are functions under `@measure`.
    """
    return _open(Scope(id, pilot=pilot), data, measures)


def open_run(
    id: str, *more: str, data: Folder = DEFAULT_DATA, measures: Sequence[CustomMeasure] = ()
) -> Results:
    """Open a run, or several runs of one automatic task. The other arguments are those of `open_study`."""
    return _open(Scope(run=id, beside=more), data, measures)


def _open(asked: Scope, data: Folder, measures: Sequence[CustomMeasure]) -> Results:
    settings = Settings.from_environment(Path(data).expanduser())
    folder = Path(mkdtemp(prefix="give-results-"))

    async def write() -> list[str]:
        async with open_database(settings, create=False) as db:
            scope = await find_scope(db, asked.study, asked.run, pilot=asked.pilot, beside=asked.beside)
            return (await export(db, scope, "parquet", folder, measures=measures)).warnings

    try:
        for warning in _wait(write):
            warnings.warn(warning, stacklevel=3)
        results = Results(folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    weakref.finalize(results, shutil.rmtree, folder, ignore_errors=True)
    return results


def _wait(work: Callable[[], Awaitable[T]]) -> T:
    """Run the work in a thread of its own, since a notebook's thread already has an event loop."""

    async def main() -> T:
        return await work()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lambda: asyncio.run(main())).result()
