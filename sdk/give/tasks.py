"""Write a task of your own: its seats, rules, systems and measures. See the guide "Write a task"."""

from give._answering import AnsweringSystem
from give._seat_system import SeatSystem
from give._system import System
from give_core.automatic import Automatic
from give_core.measures import Measure
from give_core.seats import CLOCK, Seat
from give_core.summary import Summariser
from give_core.task import Rate, RefusedError, Task
from give_core.timeline import Timeline
from give_plugins.registry import registered, task_names, task_spec
from give_plugins.spec import CliCommand, TaskError, TaskSpec
from give_schemas.base import Command, Event, Text
from give_schemas.episode import Ended, Tick

__all__ = [
    "CLOCK",
    "AnsweringSystem",
    "Automatic",
    "CliCommand",
    "Command",
    "Ended",
    "Event",
    "Measure",
    "Rate",
    "RefusedError",
    "Seat",
    "SeatSystem",
    "Summariser",
    "System",
    "Task",
    "TaskError",
    "TaskSpec",
    "Text",
    "Tick",
    "Timeline",
    "registered",
    "task_names",
    "task_spec",
]
