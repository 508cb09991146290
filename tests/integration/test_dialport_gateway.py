import asyncio

from give_schemas.study import Endpoint
from give_store import systems
from tests.support.chats import logged, open_study, talk
from tests.support.dialport import endless, http, stub_server
from tests.support.platform import until
from tests.support.player import Player


async def test_the_gateway_waits_for_a_server_talks_to_it_and_survives_its_faults(embedded):
    down = http(b"Bad Gateway", 502)
    async with stub_server({"/": down, "/init": down}) as stub:
        await open_study(embedded, "port", {"name": "port", "url": stub.url})
        await until(lambda: logged(embedded, "system is down", "Bad Gateway"))
        early = Player(embedded.url)
        await early.join("port")
        assert (await early.reply())["page"] == "waiting"
        del stub.answers["/"]
        stub.answers["/init"] = http({"sys": "Hi", "version": "v9"})
        assert (await early.wait())["episode"]

        outcome, log = await talk(embedded, "port", {"text": "tea", "confidence": 0.5})
        assert (outcome, "version v9" in log) == ("completed", True)
        [said] = stub.bodies("/next")
        assert (said["text"], said["asrConf"]) == ("tea", 0.5)
        await until(lambda: said["sessionID"] in [body["sessionID"] for body in stub.bodies("/end")])

        for answer, cause in [(http(), "no body"), (endless(b"x" * 65_536), "larger than 256 KiB")]:
            stub.answers["/next"] = answer
            outcome, log = await talk(embedded, "port", {"text": "tea"})
            assert (outcome, cause in log, "Traceback" in log) == ("system_failed", True, False)
        assert len(stub.bodies("/next")) == 3

        async with stub_server() as moved:
            await systems.set_endpoint(embedded.db, Endpoint(name="port", url=moved.url))
            await until(lambda: moved.bodies("/init"))
            await systems.revoke(embedded.db, "port")


async def test_the_deployed_gateway_refuses_loopback_and_a_worker_bridges_it(deployed):
    gateway = deployed.services["nlg-gateway"]
    async with stub_server() as stub:
        added, _ = await asyncio.gather(
            deployed.give("system", "add", "inner", "--url", stub.url),
            until(lambda: "is not a public address" in gateway.output),
        )
        assert (added["task"], stub.requests) == ("dialog", [])
        await systems.revoke(deployed.db, "inner")
        worker = await deployed.worker(stub.url, name="outer")
        await open_study(deployed, "outer", "outer")
        assert (await talk(deployed, "outer", {"text": "tea"}))[0] == "completed"
        worker.kill()
