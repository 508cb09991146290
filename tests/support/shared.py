"""The platforms that one test process shares among its files. Even an idle one costs CPU, so they are
started when first needed and stopped after the last file that needs them.
"""

from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import dropwhile

FORMS = ("deployed", "embedded")


def forms_by_file(items):
    forms = defaultdict(set)
    for item in items:
        params = item.callspec.params if hasattr(item, "callspec") else {}
        named = [*item.fixturenames, params.get("platform"), params.get("installation")]
        forms[item.path] |= {form for form in FORMS if form in named}
    return forms


def in_order_of_need(items):
    """Files that need `deployed` come first, then those that need `embedded` alone, then the rest."""
    forms = forms_by_file(items)
    return sorted(items, key=lambda item: [form not in forms[item.path] for form in FORMS])


class Shared:
    def __init__(self, items):
        self._forms = forms_by_file(items)
        self._running = {}

    async def get(self, form, start):
        if form not in self._running:
            stack = AsyncExitStack()
            self._running[form] = await stack.enter_async_context(start()), stack
        return self._running[form][0]

    async def stop_needless(self, next_file=None):
        to_come = dropwhile(lambda file: file != next_file, self._forms)
        needed = {form for file in to_come for form in self._forms[file]}
        for form in [form for form in self._running if form not in needed]:
            await self._running.pop(form)[1].aclose()
