"""Studies of any task: settings, seats and the episodes that a design plans."""

import json
from pathlib import Path

import pytest
from msgspec import Struct
from msgspec.structs import replace

from give.tasks import Design, Seat, TaskSpec, material, registered
from give_files import yamlfile
from give_runtime.settings import Settings
from give_schemas.errors import FieldError, UserError
from give_store import studies
from give_store.database import open_database
from give_studies import lifecycle
from give_studies.catalogue import templates
from give_studies.conditions import conditions, names, planned
from give_studies.design import design_of
from give_studies.primary import primary_choices
from give_studies.studychecks import warnings
from give_studies.studyfile import read_study, read_study_text, resolve
from relay_task import SEATS, Relay
from tests.formats.releases import RELEASES, unpack_database

HEAD = "id: a\ntitle: A\n"
GAME = HEAD + "task: reference\n"
HUNT = HEAD + "worlds: [classic]\n"


def read(text):
    return read_study_text(text, "a.yaml")


def spec(name, **parts):
    return TaskSpec(**{"name": name, "seats": [Seat(seat) for seat in SEATS], "rules": Relay} | parts)


def test_a_task_without_a_design_gets_its_settings_as_the_config():
    study = read_study(Path(__file__).parents[2] / "examples/reference-game/study.yaml")
    assert names(study) == ["person + person", "person + rows"]
    assert (study.file.program_names, planned(study)) == (("rows",), 40)
    (episode,) = design_of("reference").episodes(study, conditions(study)[1])
    assert episode.seats == {"director": None, "matcher": "rows"}
    assert json.loads(episode.config) == {"pictures": 4, "repetitions": 3}
    assert read(yamlfile.dump(study.file)) == study


def test_lists_are_crossed_and_the_combinations_without_a_person_are_left_out():
    study = read(GAME + "seats: {director: [person, rows], matcher: [person, counter]}")
    assert names(study) == ["person + person", "person + simulated counter", "rows + person"]
    assert "without a person" in warnings(study.file)[0]
    assert warnings(read(GAME + "seats: {matcher: [person, rows]}").file) == []


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "task: chess", 3, "'chess' is not installed"),
        (GAME + "settings:\n  pictures: 99", 5, "`pictures`: expected a whole number <= 12"),
        (GAME + "settings:\n  picture: 4", 5, "did you mean `pictures`?"),
        (GAME + "seats:\n  directer: person", 5, "use one of director, matcher"),
        (GAME + "seats:\n  matcher: []", 4, "may not be empty"),
        (GAME + "seats:\n  matcher: [rows, rows]", 5, "there twice"),
        (GAME + "seats:\n  matcher: Person", 5, "in small letters"),
        (GAME + "seats: {director: rows, matcher: rows}", 4, "give task run reference"),
        (GAME + "systems: [rows]", 4, "`matcher: rows`"),
        (GAME + "worlds: [classic]", 4, "no use for this"),
        (
            GAME + "seats: {matcher: a}\nsystems: [{name: a, url: 'http://a.test'}]",
            5,
            "DialPort server cannot",
        ),
        (HUNT + "seats: {system: person}", 4, "only a system can hold this seat"),
        (HUNT + "systems: [a]\nhunt: {talk: yes}\nsettings: {talk: yes}", 6, "only one of the two"),
        (HEAD + "task: dialog\nsystems: [a]\nsettings:\n  min_turns: 99", 6, "more than `max_turns`"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause):
    with pytest.raises(UserError, match=f"^a.yaml, line {line}: ") as raised:
        read(text)
    assert cause in str(raised.value)


def test_a_built_in_task_reads_settings_and_seats_as_it_reads_its_own_parts():
    old = read(HUNT + "systems: [a, b]\nhunt: {talk: yes}")
    new = read(HUNT + "seats: {system: [a, b]}\nsettings: {talk: yes}")
    assert (new.materials, new.tutorial, conditions(new)) == (old.materials, old.tutorial, conditions(old))


def test_a_person_meets_the_systems_in_the_order_that_was_drawn():
    study = read(HEAD + "task: dialog\nsystems: [a, b, c]")
    episodes = design_of("dialog").episodes(study, conditions(study)[0], {"systems": ("c", "a", "b")})
    assert [episode.seats["system"] for episode in episodes] == ["c", "a", "b"]


class Levels(Struct, frozen=True):
    sizes: tuple[int, ...] = (9,)
    label: str = ""


class TwoRounds(Design):
    settings_type = Levels

    def prepare(self, file, folder):
        sizes = tuple(material(f"to{size}", {"largest": size}) for size in self.settings(file).sizes)
        return replace(super().prepare(file, folder), materials=sizes, episodes=2)


def test_a_design_of_its_own_plans_several_episodes_and_its_study_outlives_the_task():
    with registered(spec("rounds", design=TwoRounds)):
        study = read(HEAD + "task: rounds\nsettings: {sizes: [9, 99], label: 1.10}\nseats: {sink: [x, y]}")
        assert study.file.settings == {"sizes": [9, 99], "label": "1.10"}
        assert names(study) == ["person + person + x; person + person + y"]
        order = {"systems": ("person + person + y", "person + person + x"), "worlds": ("to99", "to9")}
        episodes = design_of("rounds").episodes(study, conditions(study)[0], order)
    assert [(each.seats["sink"], each.config) for each in episodes] == [
        ("y", b'{"largest":99}'),
        ("x", b'{"largest":9}'),
    ]
    assert (names(study), study.episodes_each) == ([], 2)
    assert primary_choices(study)


def test_every_template_runs_as_it_is_and_a_broken_task_costs_only_its_own():
    with (
        registered(spec("nodesign", design="nowhere:Design")),
        registered(spec("norules", rules="nowhere:R")),
    ):
        found = templates()
        for task in ("nodesign", "norules"):
            with pytest.raises(UserError, match=f"line 3: `task`: the task {task} cannot load"):
                read(f"{HEAD}task: {task}")
    assert {"hunt", "dialog", "dialog-ab", "rating", "reference", "relay"} <= found.keys()
    assert all(names(resolve(file)) for file in found.values())


@pytest.mark.parametrize(
    ("first", "change"),
    [(GAME, "settings: {pictures: 5}"), (HUNT + "systems: [a]\n", "hunt: {talk: yes}")],
    ids=["settings", "hunt"],
)
async def test_the_launch_freezes_the_rules_of_the_game(tmp_path, first, change):
    async with open_database(Settings(data=tmp_path)) as db:
        assert [await lifecycle.save(db, read(text)) for text in (first + change, first, first)] == [1, 2, 2]
        await studies.launch_once(db, "a")
        with pytest.raises(FieldError, match="frozen"):
            await lifecycle.save(db, read(first + change))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_applying_an_unchanged_file_of_a_release_makes_no_new_version(tmp_path, release):
    unpack_database(release, tmp_path)
    async with open_database(Settings(data=tmp_path)) as db:
        for path in sorted(release.glob("*.yaml")):
            study = read_study(path)
            before = max(await studies.versions(db, study.file.id))
            assert await lifecycle.save(db, study) == before, path.name
