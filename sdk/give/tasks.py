"""Write a task of your own: its seats, rules, systems and measures. See the tutorial "Write a task".

The classes for a study's design, a report and an export need the platform. They are imported
on first use, so name such a part of a `TaskSpec` as `module:Class`, and the rest works with the SDK alone.
"""

from typing import TYPE_CHECKING

from give._answering import AnsweringSystem
from give._exports import lazy_exports
from give._seat_system import SeatSystem
from give._system import System
from give_core.automatic import Automatic
from give_core.inputs import Inputs, Item
from give_core.measures import Measure
from give_core.seats import CLOCK, Seat
from give_core.summary import Summariser
from give_core.task import Rate, RefusedError, Task
from give_core.timeline import Timeline
from give_core.training import Training
from give_core.transcript import Transcriber
from give_plugins.registry import registered, task_names, task_spec
from give_plugins.spec import CliCommand, TaskError, TaskSpec
from give_schemas.base import Command, Event, Text
from give_schemas.episode import Ended, Tick
from give_schemas.errors import FieldError, UserError
from give_schemas.study import Material, Study, StudyFile

if TYPE_CHECKING:
    from give._http.protocol import ServerProtocol
    from give._stand_in import StandIn
    from give_analysis.export.task import TaskExport
    from give_analysis.report.task import TaskReport
    from give_studies.design import Condition, Design, ItemPool, PlannedEpisode, material
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "give._http.protocol": "ServerProtocol",
            "give._stand_in": "StandIn",
            "give_analysis.export.task": "TaskExport",
            "give_analysis.report.task": "TaskReport",
            "give_studies.design": "Condition Design ItemPool PlannedEpisode material",
        },
    )

__all__ = [
    "CLOCK",
    "AnsweringSystem",
    "Automatic",
    "CliCommand",
    "Command",
    "Condition",
    "Design",
    "Ended",
    "Event",
    "FieldError",
    "Inputs",
    "Item",
    "ItemPool",
    "Material",
    "Measure",
    "PlannedEpisode",
    "Rate",
    "RefusedError",
    "Seat",
    "SeatSystem",
    "ServerProtocol",
    "StandIn",
    "Study",
    "StudyFile",
    "Summariser",
    "System",
    "Task",
    "TaskError",
    "TaskExport",
    "TaskReport",
    "TaskSpec",
    "Text",
    "Tick",
    "Timeline",
    "Training",
    "Transcriber",
    "UserError",
    "material",
    "registered",
    "task_names",
    "task_spec",
]
