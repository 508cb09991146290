import asyncio
import json
import os
import shutil

import pytest

from give_store import systems
from tests.support.json_schema import validator
from tests.support.left_out import leave_out
from tests.support.platform import ROOT, until

EXAMPLE = ROOT / "examples/js-worker"
PAYLOADS = ("view", "event", "command")


@pytest.mark.slow
async def test_the_javascript_worker_guides_a_win_and_its_traffic_fits_the_schemas(deployed, tmp_path):
    if not shutil.which("node") or not (EXAMPLE / "node_modules/amqplib").exists():
        leave_out("no Node.js with the JavaScript worker's packages (`make example-packages`)")
    await systems.register(deployed.db, "javascript", "hunt")
    trace = tmp_path / "trace.jsonl"
    env = os.environ | {
        "GIVE_AMQP_URL": deployed.settings.amqp_url,
        "GIVE_NAMESPACE": deployed.settings.namespace,
    }
    with trace.open("wb") as output:
        node = await asyncio.create_subprocess_exec(
            "node", "main.js", "javascript", "--trace", cwd=EXAMPLE, env=env, stdout=output
        )
    try:
        await until(lambda: node.returncode is not None or '"welcome"' in trace.read_text())
        game = ("simulate", "--system", "javascript", "--games", 1)
        await deployed.give(*game, "--world", "classic")
        await deployed.give(*game, "--world", "tutorial", "--movement", "free")
        node.terminate()
        await until(lambda: node.returncode is not None)
    finally:
        if node.returncode is None:
            node.kill()
    assert await node.wait() == 0

    messages = []
    for line in trace.read_text().splitlines():
        [(way, batch)] = json.loads(line).items()
        validator("from-worker" if way == "sent" else "to-worker").validate(batch)
        messages += batch["messages"]
    found = {part: [each[part] for each in messages if part in each] for part in PAYLOADS}
    for part, payloads in found.items():
        assert payloads
        for payload in payloads:
            validator(f"hunt-{part}").validate(payload)
    assert [event["outcome"] for event in found["event"] if event["type"] == "ended"] == ["won", "won"]
    assert any(event["type"] == "walked" for event in found["event"])
    assert not any(each.get("refusals") for each in messages)
    assert messages[-1] == {"type": "goodbye"}
