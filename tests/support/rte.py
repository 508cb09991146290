"""An entailment challenge with a made-up test set, and run files for it."""

import base64
import time

from tests.support.console import signed_in

GOLD = ["YES"] * 4 + ["NO"] * 4 + ["UNKNOWN"] * 4
PAIRS = "<entailment-corpus>{}</entailment-corpus>".format(
    "".join(f'<pair id="{n}"><t>Owls saw {n} mice.</t><h>Claim {n}.</h></pair>' for n in range(1, 13))
)


def lines(labels):
    return "".join(f"{n} {label}\n" for n, label in enumerate(labels, 1))


def run_file(labels=GOLD, why=None):
    reasons = "".join(f"<just {n}>\n{why}\n</just>\n" for n in range(1, 13)) if why else ""
    return f"Justifications {'YES' if why else 'NO'}\n{lines(labels)}{reasons}"


def packed(text, name="file"):
    return {"name": name, "content": base64.b64encode(text.encode()).decode()}


class Cup:
    """A challenge whose teams' pages its organiser uses, unless a test names a member's browser."""

    @classmethod
    async def open(cls, platform, id):
        self = cls()
        self.host, self.id, self.path = await signed_in(platform, f"{id}-host"), id, f"challenges/{id}"
        body = {
            "id": id,
            "task": "entailment",
            "title": "Cup",
            "submissions": {"deadline": time.time() + 3600},
        }
        assert (await self.host.post("challenges", json=body)).status_code == 201
        assert (await self.upload()).status_code == 200
        return self

    async def upload(self, pairs=PAIRS, labels=GOLD, **more):
        body = {"pairs": packed(pairs, "pairs.xml"), "key": labels and packed(lines(labels), "key.txt")}
        return await self.host.put(f"{self.path}/test-set", json=body | more)

    async def team(self, name):
        return (await self.host.post(f"{self.path}/teams", json={"name": name})).json()["team"]["id"]

    async def close(self, at=None):
        rules = {"title": "Closed cup", "submissions": {"deadline": at or time.time()}}
        return await self.host.put(self.path, json=rules)

    async def submit(self, team, tag, text=None, by=None, **more):
        form = {"organisation": "Owl Institute", "contact": "owl@example.org", "description": "Rules."}
        form |= {"tag": tag, "automatic_decisions": True, "file": packed(text or run_file())}
        return await (by or self.host).post(f"teams/{team}/submissions", json=form | more)
