"""Chooses the world replica on which an edge's next episode runs."""

from collections.abc import Mapping
from zlib import crc32

from give_schemas.bus import shard_of
from give_store.episodes import new_id


def placed_id(edge: str, owners: Mapping[int, str], loads: Mapping[str, float], busy: float) -> str:
    """Draw an episode's id until it falls into a shard of the chosen replica.

    An edge keeps to one replica until that uses `busy` of a core, so that its batches stay large however many
    replicas there are. Each edge has its own order of preference. With `busy` at 0, any shard with an owner
    will do. An owner is the inbox of one replica for one partition, and its name ends in the replica's.
    """
    replicas = {owner: owner.rpartition("-")[2] for owner in owners.values()}
    if busy and (alive := [owner for owner in replicas if owner in loads]):
        best = min(
            alive, key=lambda owner: (max(busy, loads[owner]), crc32(f"{edge}{replicas[owner]}".encode()))
        )
        replicas = {owner: name for owner, name in replicas.items() if name == replicas[best]}
    while True:
        if owners.get(shard_of(id := new_id("e"))) in replicas or not replicas:
            return id
