"""Counts the bytes that a browser with an empty cache fetches on its way to the first instruction.

python -m benchmarks.first_load

It fails above 400 kB. Headers are counted, and the game's socket is not.
"""

import asyncio
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.browser.participant import visit
from tests.support.chromium import open_browser
from tests.support.platform import run_platform

MAX_BYTES = 400_000


async def main(folder: Path) -> int:
    async with run_platform(folder, None, None) as platform, open_browser() as browser:
        await platform.worker("landmark")
        url = await platform.study("load", ["landmark"])
        async with visit(browser, "about:blank") as participant:
            requests = []
            participant.page.on("request", lambda request: requests.append(request))
            await participant.page.goto(url)
            await participant.click("Start")
            await expect(participant.instruction).to_be_visible()
            total = 0
            for request in requests:
                sizes = await request.sizes()
                total += (size := sizes["responseHeadersSize"] + sizes["responseBodySize"])
                print(f"{size:9,} {urlsplit(request.url).path}")
    print(f"{total:9,} bytes in {len(requests)} requests")
    return int(total > MAX_BYTES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(asyncio.run(main(Path(folder))))
