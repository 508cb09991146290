"""Every route of the console, and a call to any of them."""

import re

from give_console.app import console_app
from give_console.openapi import operations

ROUTES = {(method, path) for method, path, _ in operations(console_app(None))}


async def call(client, method, path, **names):
    filled = re.sub(r"\{(\w+)}", lambda found: names.get(found[1], "x"), path)
    return await client.request(method, filled.removeprefix("/api/"), json={})
