"""Scripts that go through a release's studies and challenges as people would, on a running platform."""

import base64
import time
from urllib.parse import parse_qsl, urlsplit

import msgspec

from give.judges import Judge
from give_agents.stepwise import Stepwise
from give_schemas.hunt import PlayerView
from give_store import studies
from give_store.erasure import erase
from give_studies import givers
from give_tasks.hunt import worldfile
from give_tasks.hunt.planner import plan
from tests.support.challenges import ok, serving
from tests.support.console import join_team, signed_in
from tests.support.givers import Giver
from tests.support.platform import until
from tests.support.player import Player
from tests.support.tutorial import TUTORIAL_COMMANDS

PASSWORD = "this account is disabled"
TEXT = '=Drück "den" Knopf,\n右 🙂'
QUIT = {"type": "quit"}
LOSING = [
    *({"type": "turn", "direction": "left"}, {"type": "move", "direction": "forward"}),
    {"type": "press", "button": "b2"},
]


class Noting(Stepwise):
    version = "noting"

    async def connection_established(self):
        self.note("A remark for the log", steps=len(await self.plan()))
        await super().connection_established()


class Kind(Judge):
    version = "kind"

    async def rate(self, sheet):
        return {"quality": 5}


def winning(world_file):
    world = worldfile.parse(world_file.read_text("utf-8"))
    return msgspec.to_builtins(list(plan(world, world.start)))


async def go_through(platform, study, play, answer=None, **link):
    """Answer every page with `answer(item)`, and play every episode with `play(socket)`."""
    player = Player(platform.url)
    await player.join(study, **link)
    while (page := await player.wait())["page"] != "final":
        if page["page"] == "episode":
            async with player.enter() as socket:
                await (
                    socket.play(msgspec.to_builtins(TUTORIAL_COMMANDS)) if page["tutorial"] else play(socket)
                )
            await platform.log(page["episode"])
            await player.refresh()
        elif page["page"] == "questionnaire":
            items = page["questionnaire"]["items"]
            rows = [{"id": f"{item['id']}.{row['id']}"} for item in items for row in item.get("rows", ())]
            await player.reply({item["id"]: answer(item) for item in items + rows if "rows" not in item})
        else:
            await player.reply(agree=True)
    return player.token.partition(".")[0]


async def hunt(platform, folder):
    def game(commands):
        async def play(socket):
            if not msgspec.convert(socket.snapshot["view"], PlayerView).instructions:
                await socket.event("instructed")
            await socket.do({"type": "observe", "conditions": {"fps": 58, "rtt_ms": 20, "input": "keyboard"}})
            await socket.do({"type": "display", "number": 1})
            await socket.do({"type": "say", "text": "Which button?", "confidence": 0.75})
            for command in ({"type": "ask_for_help"}, *commands):
                for shown in socket.events("instructed")[-1:]:
                    await socket.do({"type": "display", "number": shown["number"]})
                await socket.play([command])

        return play

    def answers(clear, check=4):
        given = {
            "games": "No",
            "clear": clear,
            "check": check,
            "pace": -1.5,
            "cues": ["Möbel"],
            "advice": TEXT,
        }
        return lambda item: given[item["id"]]

    won = game(winning(folder / "annex.world"))
    ways = [(won, answers(5)), (game(LOSING), answers(2)), (won, answers(4)), (game([QUIT]), answers(1, 1))]
    for number, (play, answer) in enumerate(ways):
        await go_through(platform, "hunt", play, answer, who=f"script-{number}", batch="1")
    await erase(platform.db, await go_through(platform, "hunt", *ways[3], who="script-erased"), "withdrawn")
    await Player(platform.url).join("hunt", who="script-gone")


async def guided(platform, folder):
    link = await givers.link(platform.db, (await studies.load(platform.db, "guided")).file, "live")
    giver = await Giver(platform.url).join(f"{platform.url}/{link}", PROLIFIC_PID="script-giver")
    player = Player(platform.url)
    async with giver.sit() as desk:
        await desk.stage("consent")
        await desk.ask("consent", "idle", agree=True)
        await desk.ask("ready", "waiting")
        episode = await player.arrive("guided")
        async with player.enter():
            await desk.frame("opening")
            await desk.instruct(1, "The blue one", refers_to="b1", highlight="b1")
            await desk.instruct(2, "This way", arrow={"x": 1, "y": 2, "heading": 0})
        async with player.enter() as socket:
            await socket.do({"type": "say", "text": "I am back"})
            await socket.play(winning(folder / "annex.world"))
        await platform.log(episode)
        await desk.stage("final")
    await player.refresh()


async def dialog(platform):
    async def chat(socket):
        if not socket.snapshot["view"]["lines"]:
            await socket.event("replied")
        replies = len(socket.events("replied"))
        await socket.do({"type": "say", "text": TEXT, "confidence": 0.5})
        await socket.event("replied", replies + 1)
        await socket.post({"type": "finish"})
        await socket.event("ended")

    for given in ({"sense": 3, "best": "A"}, {"sense": 1, "best": "B"}):
        await go_through(platform, "dialog", chat, lambda item, given=given: given[item["id"]])


async def rating(platform):
    async def rate(socket):
        view = socket.snapshot["view"]
        for number in range(1, view["total"] + 1):
            card = view["card"] if number == 1 else (await socket.event("presented", number - 1))["card"]
            point = 3 if "scale" in (text := card["contents"][0]) else min(5, 1 + len(text) // 9)
            await socket.do({"type": "rate", "number": number, "answers": {"quality": point}})

    for _ in range(2):
        await go_through(platform, "rating", rate)


async def crossover(platform, folder):
    async def win(socket):
        await socket.play(winning(folder / "annex.world"))

    for number, adult in enumerate(("Yes", "Yes", "Yes", "No")):
        given = {"adult": adult, "alarm": "Yes", "was.clear": number + 2}
        given["order"] = ["Words", "Maps"] if adult == "Yes" else None
        await go_through(platform, "crossover", win, lambda item, g=given: g[item["id"]], who=f"s{number}")
    await platform.give("study", "exclude", "crossover", "s2", "--reason", "A second try")


async def errors(platform):
    async def rate(socket):
        for number in range(1, socket.snapshot["view"]["total"] + 1):
            span = {"start": 0, "end": number, "severity": "minor", "category": "Accuracy/Mistranslation"}
            answers = {"errors": {"type": "marking", "spans": [span]}, "quality": 20 * number}
            await socket.do({"type": "rate", "number": number, "answers": answers})

    for _ in range(2):
        await go_through(platform, "errors", rate)
    await platform.give("study", "judge", "rating", f"{__name__}:Kind", "--name", "kind")


async def challenges(platform, folder):
    async with await signed_in(platform, "organiser", admin=True) as host:
        await _hunt_challenge(platform, host, (folder / "annex.world").read_text("utf-8"))
        await _entailment_challenge(host)


async def _hunt_challenge(platform, host, world):
    private = world.replace("world annex", "world vault")
    rules = {"public_worlds": [{"text": world}], "private_worlds": [{"text": private}]}
    rules |= {"id": "cup", "title": "The cup", "qualifying": {"games": 1, "min_success": 1}}
    await ok(host.post("challenges", json=rules))
    invited = await ok(host.post("challenges/cup/teams", json={"name": "owls"}))
    member, _ = await join_team(platform, invited["link"], "member", PASSWORD)
    home = f"teams/{invited['team']['id']}"
    access = await ok(member.post(f"{home}/systems", json={"name": "owl"}))

    async def give_up(socket):
        await socket.do(QUIT)

    async with serving(platform, member, invited["team"]["id"], access, Noting):
        run = await ok(member.post(f"{home}/runs", json={"system": "owl", "kind": "qualifying"}))

        async def passed():
            return (await ok(member.get(f"{home}/runs/{run['id']}")))["passed"]

        await until(passed)
        await ok(host.post("challenges/cup/evaluation", json={"study": "cup"}))
        study = await ok(host.get("studies/cup"))
        bare = study["file"] | {"tutorial": False, "before": [], "after": []}
        await ok(host.put("studies/cup", json={"file": bare, "after": 1}))
        await ok(host.put("studies/cup/status", json={"status": "open"}))
        await go_through(platform, "cup", give_up, **dict(parse_qsl(urlsplit(study["links"]["live"]).query)))
    await ok(host.put("studies/cup/status", json={"status": "closed"}))
    await ok(host.post("challenges/cup/release"))
    await member.aclose()


async def _entailment_challenge(host):
    def file(name, text):
        return {"name": name, "content": base64.b64encode(text.encode()).decode()}

    pairs = "".join(
        f'<pair id="{n}"><t>Owls saw {n} mice.</t><h>Owls saw 1 mouse.</h></pair>' for n in (1, 2, 3)
    )
    test_set = {
        "pairs": file("pairs.xml", f"<entailment-corpus>{pairs}</entailment-corpus>"),
        "key": file("key.txt", "1 YES\n2 NO\n3 UNKNOWN\n"),
    }
    rules = {"title": "The shield", "submissions": {"deadline": time.time() + 3600}}
    await ok(host.post("challenges", json=rules | {"id": "shield", "task": "entailment"}))
    await ok(host.put("challenges/shield/test-set", json=test_set))
    team = (await ok(host.post("challenges/shield/teams", json={"name": "larks"})))["team"]["id"]
    form = {"organisation": "A script", "contact": "script@example.org", "description": "Made-up answers."}
    for tag, last, status in (("lark1", "NO", 201), ("lark2", "MAYBE", 422)):
        run = {"tag": tag, "file": file(tag, f"Justifications NO\n1 YES\n2 NO\n3 {last}\n")}
        response = await host.post(
            f"teams/{team}/submissions", json=form | run | {"automatic_decisions": True}
        )
        assert response.status_code == status, response.text
    await ok(host.put("challenges/shield", json=rules | {"submissions": {"deadline": time.time()}}))
    await ok(host.post("challenges/shield/release"))
