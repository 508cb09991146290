"""What the matchmaker tells Prometheus about studies. docs/how-to/monitoring.md lists it."""

from typing import get_args

from prometheus_client import Counter, Gauge

from give_matchmaker.catalogue import Catalogue
from give_schemas.study import Exit
from give_store import studies
from give_store.database import Database

ARRIVALS = Counter("give_arrivals", "Participations begun.", ["study"])
EXITS = Counter("give_exits", "Participations finished, by the way out.", ["study", "exit"])
NEEDED = Gauge("give_study_systems", "1 for each program that an open study needs.", ["study", "system"])


async def describe_studies(db: Database, catalogue: Catalogue) -> None:
    """Start each study's counters at zero: Prometheus sees no increase in a series that begins at 1."""
    needed = []
    for entry in await studies.entries(db):
        if entry.status != "closed":
            ARRIVALS.labels(entry.id)
            for exit in get_args(Exit):
                EXITS.labels(entry.id, exit)
        if entry.status == "open":
            file = (await catalogue.version(entry.id, entry.version)).study.file
            needed += [(entry.id, name) for name in file.program_names]
    NEEDED.clear()
    for labels in needed:
        NEEDED.labels(*labels).set(1)
