"""Tells a free-movement hunt in the grid's terms, for a worker that did not ask for exact poses."""

import msgspec
from msgspec.structs import replace

from give_schemas import hunt
from give_schemas.worker import Hello
from give_service.adapter import WorkerAdapter
from give_tasks.hunt.body import shows_on_grid
from give_tasks.hunt.geometry import VECTORS, side_of, snapped

_Placed = hunt.Status | hunt.Walked | hunt.Pressed | hunt.AlarmSounded
_decode_event = msgspec.json.Decoder(_Placed).decode


class GridTelling(WorkerAdapter):
    """Snaps each pose of one game to its tile, and turns each walk into a move or a turn."""

    def __init__(self) -> None:
        self._pose: hunt.Pose | None = None
        self._on_grid = False
        """Known only from a view, which a resumed game does not get."""

    def wanted(self, hello: Hello) -> bool:
        return not hello.exact_poses

    def view(self, data: msgspec.Raw) -> msgspec.Raw:
        view = msgspec.json.decode(data, type=hunt.SystemView)
        self._pose, self._on_grid = snapped(view.situation.pose), view.options.movement != "free"
        if self._pose == view.situation.pose:
            return data
        return _raw(replace(view, situation=replace(view.situation, pose=self._pose)))

    def event(self, data: msgspec.Raw) -> msgspec.Raw:
        if self._on_grid:
            return data
        try:
            event: _Placed = _decode_event(data)
        except msgspec.ValidationError:
            return data
        exact = event.situation.pose if isinstance(event, hunt.Pressed) else event.pose
        before, pose = self._pose, snapped(exact)
        self._pose = pose
        match event:
            case hunt.Walked():
                return _raw(_move(event, before or pose, pose)) if shows_on_grid(event) else data
            case _ if pose == exact:
                return data
            case hunt.Pressed():
                return _raw(replace(event, situation=replace(event.situation, pose=pose)))
            case _:
                return _raw(replace(event, pose=pose))


def _move(walked: hunt.Walked, before: hunt.Pose, pose: hunt.Pose) -> hunt.Moved | hunt.Turned:
    if not walked.tiles:
        return hunt.Turned("left" if walked.turn < 0 else "right", pose)
    dx, dy = VECTORS[side_of(pose.heading)]
    ahead = (pose.x - before.x) * dx + (pose.y - before.y) * dy
    return hunt.Moved("backward" if ahead < 0 else "forward", pose)


def _raw(value: msgspec.Struct) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))
