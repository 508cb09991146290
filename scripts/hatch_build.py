"""Put the built pages and manual into every wheel, so that installing one needs no build tools."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Hatchling loads this file by its path, so its neighbour cannot be imported by name.
web = runpy.run_path(str(Path(__file__).with_name("web.py")))
manual = runpy.run_path(str(Path(__file__).with_name("manual.py")))


class PagesHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        node = [] if web["up_to_date"]() or web["npm_on_path"]() else [web["FALLBACK_NODE"]]
        return node + ([] if manual["up_to_date"]() else manual["REQUIREMENTS"])

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        web["build"]()
        if not manual["up_to_date"]():
            manual["build"]()
