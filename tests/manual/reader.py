"""Somebody who follows a page: saves its files, and types its commands into a shell."""

import os
import re
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.manual import shell
from tests.manual.pages import read
from tests.support.platform import until
from tests.support.throwaway import free_port

LASTING = {"give serve": '"listening"', "give worker": "Serving ", "give play": "Play at "}
"""The commands that go on until they are stopped, and what each prints once it is ready."""
NOT_RUN = ("docker ", "make ")


class Reader:
    """The page's port 8000 becomes a free one, and no browser opens. Nothing else is changed."""

    def __init__(self, page, folder, env):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.env = os.environ | {"PATH": path, "BROWSER": "true", "COLUMNS": "120"} | env
        self.blocks = list(read(page).blocks)
        self.processes = []
        self.fresh = False
        """Whether each command must import everything anew."""

    async def follow(self, until_heading=None):
        """Go on to that heading, or to the end. Returns what the commands printed."""
        assert until_heading is None or until_heading in [block.heading for block in self.blocks]
        printed = ""
        while self.blocks and self.blocks[0].heading != until_heading:
            block = self.blocks.pop(0)
            if block.file:
                (self.folder / block.file).write_text(block.text)
            elif block.language == "diff":
                self._patch(block.text)
            else:
                assert block.language == "sh", f"a reader would not know what to do with:\n{block.text}"
                for command in block.commands:
                    printed += await self._type(command)
        return printed

    def _patch(self, diff):
        """Each part names a file. Lines are added after the unchanged line before them, or at the top."""
        for part in diff.split("\n\n"):
            first, *changes = part.splitlines()
            file = self.folder / first.removeprefix(" # ")
            lines, at = file.read_text().splitlines(), 0
            for change in changes:
                if change.startswith("+"):
                    lines.insert(at, change[1:])
                at = lines.index(change[1:], at) + 1
            file.write_text("\n".join(lines) + "\n")

    async def _type(self, command):
        if command.startswith(NOT_RUN):
            return ""
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return ""
        command = command.replace("http://127.0.0.1:8000", self.url)
        command = re.sub(r"^give serve all$", rf"\g<0> --port {self.port}", command)
        log = self.folder / f".output-{len(self.processes)}"
        process = shell.start(command, self.folder, self.env, log, fresh=self.fresh)
        self.processes.append(process)
        ready = next((words for start, words in LASTING.items() if start in command), None)
        await until(lambda: not process.is_alive() or (ready and ready in log.read_text()), 150)
        assert process.exitcode == (None if ready else 0), f"{command}\n{log.read_text()}"
        return log.read_text()

    def stop(self):
        """End what is still running. Its children leave with it."""
        for process in self.processes:
            if process.is_alive():
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()
                process.join()


@asynccontextmanager
async def reading(page, folder, **env):
    reader = Reader(page, folder, {"TMPDIR": str(folder)} | env)
    try:
        yield reader
        assert not reader.blocks, "the test stopped before the end of the page"
    finally:
        reader.stop()
