"""Systems for the automatic tasks."""

import asyncio
import os
import time
from pathlib import Path

from give import EntailmentSystem


class Erratic(EntailmentSystem):
    """Each of the first four pairs has its own fault."""

    async def decide(self, text, hypothesis):
        match self.pair_id:
            case "1":
                raise LookupError("no idea")
            case "2":
                return "MAYBE"
            case "3":
                await asyncio.Event().wait()
            case "4":
                os._exit(3)
        return "YES"


class Counted(EntailmentSystem):
    """Writes down each pair that it is asked, and hangs on those after the number in the file `gate`."""

    version = os.environ.get("COUNTED_VERSION", "1")

    async def decide(self, text, hypothesis):
        folder = Path(os.environ["COUNTED"])
        with (folder / "asked").open("a") as file:
            print(self.pair_id, file=file)
        if int(self.pair_id) > int((folder / "gate").read_text()):
            await asyncio.Event().wait()
        return "YES"


class Looping(EntailmentSystem):
    """Never gives up the event loop on the second pair. The others are still in progress then."""

    async def decide(self, text, hypothesis):
        await asyncio.sleep(0.2)
        while self.pair_id == "2":
            time.sleep(0.1)  # noqa: ASYNC251
        return "YES"
