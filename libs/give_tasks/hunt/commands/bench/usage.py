"""What processes and the machine use between two moments."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import psutil


class Reading(NamedTuple):
    cpu_seconds: float
    memory_mb: float


class Meter:
    def __init__(self, pids: Mapping[str, int]) -> None:
        self.first: dict[str, Reading] = {}
        self.last: dict[str, Reading] = {}
        self.machine_cpu_percent = 0.0
        self._processes = {name: psutil.Process(pid) for name, pid in pids.items()}
        self._processes["load-generator"] = psutil.Process()

    def start(self) -> None:
        self.first = self._read()
        psutil.cpu_percent()

    def stop(self) -> None:
        self.last = self._read()
        self.machine_cpu_percent = psutil.cpu_percent()

    def _read(self) -> dict[str, Reading]:
        readings = {}
        for name, process in self._processes.items():
            with suppress(psutil.NoSuchProcess):
                cpu = process.cpu_times()
                readings[name] = Reading(cpu.user + cpu.system, process.memory_info().rss / 1e6)
        return readings
