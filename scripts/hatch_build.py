"""Put the built pages into every wheel, so that nobody who installs one needs Node.js."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path, so its neighbour cannot be imported by name.
web = runpy.run_path(str(Path(__file__).with_name("web.py")))


class PagesHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if web["up_to_date"]() or web["npm_on_path"]() else [web["FALLBACK_NODE"]]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        web["build"]()
