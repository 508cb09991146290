"""Headless Chromium with software WebGL, through Playwright's async API."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Browser, async_playwright

from tests.support.left_out import leave_out

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
"""The first is the quickest, as it builds no browser window around each page."""
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",  # Otherwise the emulated GPU paints whole pages too, which is slow.
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@asynccontextmanager
async def open_browser(*flags: str) -> AsyncIterator[Browser]:
    """The Chromium named by CHROMIUM_PATH, else one on PATH, else Playwright's own."""
    async with async_playwright() as playwright:
        setting = os.environ.get("CHROMIUM_PATH")
        candidates = [setting] if setting else [*NAMES, playwright.chromium.executable_path]
        program = next(filter(None, map(shutil.which, candidates)), None)
        if program is None:
            leave_out(f"no browser (tried {', '.join(candidates)})")
        async with await playwright.chromium.launch(
            executable_path=program, args=[*FLAGS, *flags]
        ) as browser:
            yield browser
