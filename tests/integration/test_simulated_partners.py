"""Players of one's own, reports that allow for a player's English, and simulation against people."""

import pytest

from give_analysis.report.build import study_report
from give_analysis.report.page import to_html
from give_store import studies
from give_studies.studyfile import read_study
from tests.support.player import Player
from tests.support.wheel import ROOT

BOOKINGS = ROOT / "examples/bookings"
OWN = """
from give import DialogUser
from give.players import Decision, Player
from give_agents.stepwise import Stepwise


class Quitter(Player):
    async def decide(self, view):
        return Decision("quit")


class Curt(DialogUser):
    async def speak(self, reply):
        return None if len(self.history) > 1 else f"Cancel {self.brief.facts.get('booking number')}"


class Foreign(Stepwise):
    version = "1"

    async def send(self, text, *more, **options):
        await super().send(text.replace("Turn left", "Turn widdershins"), *more, **options)


class Liar(Stepwise):
    version = "1"

    async def send(self, text, *more, **options):
        await super().send(text.replace("blue", "yellow"), *more, **options)
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.py").write_text(OWN)
    return tmp_path / "own.py"


@pytest.mark.parametrize(
    ("other", "is_valid"), [("Foreign", False), pytest.param("Liar", True, marks=pytest.mark.slow)]
)
async def test_a_report_names_no_winner_where_the_players_english_may_be_the_cause(
    embedded, own, other, is_valid
):
    played = await embedded.give(
        "simulate",
        "--system",
        "landmark",
        f"{own}:{other}",
        "--world",
        "classic",
        "--games",
        6,
        "--seconds",
        150,
    )
    report, name = await embedded.give("report", "--run", played["run"]), other.lower()
    assert (played["systems"]["landmark"]["won"], played["systems"][name]["won"]) == (6, 0)
    shares = {name: system["unparsed_share"] for name, system in report["systems"].items()}
    assert shares == {"landmark": 0, name: 0 if is_valid else 1}
    assert shares[name] == played["systems"][name]["unparsed_share"]
    assert (
        ("landmark is better" in report["headline"][0])
        == report["measures"]["success"]["pairs"][0]["differ"]
        == is_valid
    )
    assert ("not valid" in report["headline"][0]) != is_valid


async def test_a_player_of_ones_own_plays_the_hunt(embedded, own):
    played = await embedded.give(
        "simulate", "--system", "landmark", "--player", f"{own}:Quitter", "--games", 1
    )
    assert (played["player"], played["outcomes"], played["simulated"]) == ("quitter", {"cancelled": 3}, True)


@pytest.mark.slow
async def test_a_user_of_ones_own_is_marked_as_simulated(embedded, own):
    options = "--input", BOOKINGS / "scenarios.yaml", "--trials", 1, "--player", f"{own}:Curt"
    played = await embedded.give("task", "run", "dialog", "--system", f"{BOOKINGS}/desk.py:Desk", *options)
    report = await embedded.give("report", "--run", played["run"])
    assert (report["simulated_players"], played["measures"]["solved"]) == (["curt"], 0.25)


@pytest.mark.slow
async def test_a_study_of_scenarios_shows_how_well_the_simulation_predicted_it(embedded):
    desks = [f"{BOOKINGS}/desk.py:{name}" for name in ("Desk", "HastyDesk")]
    played = await embedded.give("simulate", "--scenarios", BOOKINGS / "scenarios.yaml", "--system", *desks)
    good, flawed = (played["systems"][name] for name in ("desk", "hasty-desk"))
    assert good["success"]["low"] > flawed["success"]["high"]
    assert flawed["pass_k"]["4"]["value"] < flawed["pass_k"]["1"]["value"] == flawed["success"]["value"]
    assert good["latency_seconds"]["low"] > 0

    for desk in desks:
        await embedded.worker(desk)
    await studies.apply(embedded.db, read_study(BOOKINGS / "study.yaml"))
    for _ in range(3):  # Scripts stand in for the people.
        player = Player(embedded.url)
        await player.join("bookings")
        await player.reply()
        episode = (await player.wait())["episode"]
        async with player.enter() as chat:
            facts = chat.snapshot["view"]["brief"]["facts"]
            if not chat.snapshot["view"]["lines"]:
                await chat.event("replied")
            await chat.do({"type": "say", "text": f"Cancel {facts.get('booking number')}"})
            await chat.do({"type": "quit"})
        await embedded.log(episode)
    report = await study_report(embedded.db, "bookings")
    (prediction,) = (each for each in report.predictions if each.player == "scripted")
    assert (prediction.run, prediction.measure.id) == (played["run"], "solved")
    assert sum(each.people.n for each in prediction.systems.values()) == 3
    assert all(each.people.value == 0 and each.n == 4 * each.people.n for each in prediction.systems.values())
    assert "Simulation against people" in to_html(report)


@pytest.mark.slow
async def test_a_hunt_is_compared_only_with_runs_of_the_same_version_and_world(embedded):
    await embedded.worker("landmark", name="foreseen")
    for system, world in (("landmark", "classic"), ("landmark", "maze"), ("stepwise", "classic")):
        await embedded.give("simulate", "--system", f"foreseen={system}", "--world", world, "--games", 2)
    await embedded.study("foreseen", ["foreseen"])
    player = Player(embedded.url)
    await player.join("foreseen")
    await player.reply()
    episode = (await player.wait())["episode"]
    async with player.enter() as game:
        await game.do({"type": "quit"})
    await embedded.log(episode)
    (prediction,) = (await study_report(embedded.db, "foreseen")).predictions
    found = prediction.systems["foreseen"]
    assert (found.people.value, found.simulated, found.n, prediction.mean_error) == (0, 1, 2, 1)
