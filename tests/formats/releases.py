"""A release's folder in tests/fixtures, and what today's code makes of the database in it."""

import csv
import gzip
import io
import json
import math
import zipfile
from pathlib import Path

import msgspec
from msgspec.structs import replace
from sqlalchemy import select

from give_analysis.export import export
from give_analysis.report.build import make_report
from give_analysis.scope import Scope
from give_analysis.summaries import summarise
from give_plugins.registry import replay, rules_of
from give_schemas.episode import Started
from give_store import tables
from give_store.episodes import read_logs
from give_studies.studyfile import read_study
from give_tasks.hunt import worldfile
from tests.support.seats import released_seats

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(
    (path.parent for path in FIXTURES.glob("*/*.world")), key=lambda path: [*map(int, path.name.split("."))]
)
PROSE = {
    *("title", "subtitle", "headline", "cautions", "methods", "partner", "nouns", "notes", "caveats", "why"),
    *("label", "definition", "population", "unit", "note", "reason", "method", "test", "effect_name"),
    *("interval_method", "test_method", "interaction_method"),
}
"""A report's wording may change."""


def recorded(release):
    return json.loads(gzip.decompress((release / "recorded.json.gz").read_bytes()))


def unpack_database(release, folder):
    (folder / "give.db").write_bytes(gzip.decompress((release / "give.db.gz").read_bytes()))
    return folder / "give.db"


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def lost(old, new, place="$"):
    """Where `new` lacks or has changed something of `old`. Its objects may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{place}.{key} is gone" for key in old if key not in new]
        return gone + [
            each for key in old if key in new for each in lost(old[key], new[key], f"{place}.{key}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [each for n, was in enumerate(old) for each in lost(was, new[n], f"{place}[{n}]")]
    if {type(old), type(new)} <= {int, float}:  # The last digits depend on the numerical libraries.
        same = math.isclose(old, new, rel_tol=0 if abs(old) > 1e8 else 1e-4, abs_tol=1e-6)
    else:
        same = old == new
    return [] if same else [f"{place} was {str(old)[:200]}, and is {str(new)[:200]}"]


def read_files(release):
    found = {path.name: read_study(path) for path in release.glob("*.yaml")}
    return plain(
        found | {path.name: worldfile.parse(path.read_text("utf-8")) for path in release.glob("*.world")}
    )


async def read_episodes(db):
    return await read_logs(db, [row.id for row in await db.rows(select(tables.episodes.c.id))])


def last_views(log):
    rules = rules_of(msgspec.json.decode(log[0].data, type=Started).task)
    state = replay(log)
    return plain({role: rules.task.view(state, role) for role in released_seats(rules)})


def summaries_as_people(logs):
    """A person's episode is measured by rules of its own, so the scripts' logs are read once more as such."""
    found = {}
    for id, (first, *rest) in logs.items():
        started = msgspec.json.decode(first.data, type=Started)
        if (started.player, started.purpose) == ("scripted", "evaluation"):
            data = msgspec.Raw(msgspec.json.encode(replace(started, player="person")))
            found[id] = summarise([replace(first, data=data), *rest])
    return plain(found)


async def report_values(db, scope):
    def values(part):
        if isinstance(part, dict):
            return {k: values(v) for k, v in part.items() if k not in PROSE}
        return [*map(values, part)] if isinstance(part, list) else part

    return values(plain((await make_report(db, Scope(**scope))).as_json()))


async def export_files(db, scope, format, folder):
    done = await export(db, Scope(**scope), format, folder, recruitment_ids=True)
    return {Path(path).name: Path(path).read_bytes() for path in done.files.values()}  # noqa: ASYNC240


def recorded_export(release, name):
    with zipfile.ZipFile(release / "exports.zip") as archive:
        inside = (path for path in archive.namelist() if path.startswith(f"{name}/"))
        return {path.rpartition("/")[2]: archive.read(path) for path in inside}


def read_table(name, content):
    """A file of an export, as a user's script would read it."""
    match name.rpartition(".")[2]:
        case "parquet":
            from pyarrow import BufferReader, parquet

            return parquet.read_table(BufferReader(content)).to_pylist()
        case "csv":
            return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
        case "jsonl":
            return [json.loads(line) for line in content.splitlines()]
    return json.loads(content)
