"""The measures and the corpus of games with options, against values worked out by hand."""

import json

import msgspec

from give_analysis.summaries import summarise
from give_schemas.episode import Connected, Disconnected
from give_schemas.hunt import AskForHelp, Display, HuntOptions, Pose, Press, Say, Take, Walk
from give_schemas.study import Study, StudyFile
from give_studies.primary import primary_choices
from give_tasks.hunt.analysis.corpus import CORPUS, READ, corpus_rows
from give_tasks.hunt.analysis.dwell import dwell_of
from tests.support.hunts import FORWARD, LEFT
from tests.support.scripts import WORLD, Script

FREE = HuntOptions(movement="free")


def corpus(game):
    log = game.log_until_quit()
    events = [msgspec.structs.asdict(r) | {"data": str(r.data, "utf-8")} for r in log if r.type in READ]
    rows = corpus_rows({"episode": game.id, "simulated": game.started.player != "person"}, events, len(log))
    return [
        {
            name: json.loads(row[name]) if kind == "json" and row[name] else row.get(name)
            for name, kind, _ in CORPUS.columns
        }
        for row in rows
    ]


def test_a_free_game_counts_the_way_walked_and_the_tiles_entered():
    game = Script(WORLD, options=FREE).say(0, "Red.", "b1")
    game.do(1.5, Walk(90, ((0.4, 0.3), (0.8, 0.0))))  # Two legs of 0.5.
    game.do(2, Walk(0), Press("b4")).say(3, "No, red.", "b1").do(5.5, Press("b1"), Press("b2"), Press("b3"))
    game.do(7, Walk(270, ((0.3, 0.0),))).do(9, Walk(90, ((1.8, 0.0),))).do(10, Take())
    summary = summarise(game.log)

    assert summary.values == {
        "seconds": 10,
        "instructions": 2,
        "steps": 4,  # Into tile 1, back to 0, then 1 and 2.
        "distance": 3.0,
        "actions": 5,
        "help_requests": 0,
        "reaction_seconds": 2.0,  # Of 1.5 and 2.5.
    }
    assert (summary.parts["references"], summary.parts["declared_references"]) == ((3, 4), (1, 2))
    assert summary.options == {"movement": "free"}


def test_an_instruction_shown_in_mid_walk_has_no_reaction_time():
    game = Script(WORLD, options=FREE).do(1, Walk(80)).say(1.1).do(1.2, Walk(70)).say(2).do(5, Walk(60))
    summary = summarise(game.log_until_quit())
    assert (summary.values["reaction_seconds"], summary.parts["superseded"]) == (3, (0, 2))


def test_a_free_trail_spreads_a_walk_over_the_squares_that_it_crosses():
    game = Script(WORLD, options=FREE).do(2.25, Walk(90, ((0.5, 0.0),))).do(3, AskForHelp())
    game.emit(4, Disconnected("participant")).emit(9, Connected("participant"))
    trail = dwell_of(summarise(game.end(10).log))

    # Half a tile takes the last 0.25 s. Then 1.75 s pass before the player leaves, and 1 s after.
    assert trail.seconds == [(0.125, 0.125, 2.125), (0.375, 0.125, 0.125), (0.625, 0.125, 2.75)]
    assert (trail.help, trail.end, trail.square) == ([(0.625, 0.125)], (0.625, 0.125), 0.25)


def test_utterances_are_counted_and_timed_from_the_first_that_awaits_an_answer():
    game = Script(WORLD, options=HuntOptions(talk=True)).say(0)
    game.do(1, Say("Where?")).do(2, Say("Hello?", spoken=True)).say(4).do(5, Say("Again")).say(6)
    summary = summarise(game.do(8, FORWARD).do(9, Say("Bye")).log_until_quit())

    values = summary.values
    assert (values["utterances"], values["answer_seconds"], values["reaction_seconds"]) == (4, 2, 2)
    assert (summary.parts["spoken"], summary.parts["superseded"]) == ((1, 4), (0, 3))
    assert summarise(Script(WORLD, options=HuntOptions(talk=True)).log_until_quit()).values["utterances"] == 0


def test_pointers_are_counted_as_shown_or_as_refused():
    def parts(**options):
        game = (
            Script(WORLD, options=HuntOptions(**options)).say(0).say(1, arrow=Pose(1, 0, 90), highlight="b1")
        )
        game.say(2, arrow=Pose(9, 9, 0)).say(3, highlight="b2")
        found = summarise(game.log_until_quit()).parts
        return found.get("pointed"), found["pointers_refused"]

    assert parts(arrows=True, highlights=True) == ((2, 4), (1, 4))
    assert parts(arrows=True) == ((1, 4), (3, 4))
    assert parts() == (None, (4, 4))


def test_a_study_cannot_lead_with_the_measure_of_an_option_that_it_lacks():
    study = Study(file=StudyFile(id="s", title="S", hunt=(HuntOptions(), FREE)), materials=())
    assert {"distance", "utterances", "pointed"} & {each.id for each in primary_choices(study)} == {
        "distance"
    }


def test_the_corpus_gives_an_instruction_what_followed_its_showing():
    game = Script(WORLD, options=HuntOptions(talk=True, highlights=True)).do(0.5, Say("Hello?"))
    game.say(1, "Forward, then left.").do(2, FORWARD).say(2.5, "Red.", "b1", highlight="b1", shown=False)
    game.do(3, LEFT).do(3.5, Display(2)).do(4, Say("This one?")).do(5, Press("b4"), Display(2), Press("b1"))
    before, first, second, unseen = corpus(game.say(6, "Good.", shown=False))

    assert (before["number"], before["text"], before["utterances"]) == (0, None, ["Hello?"])
    assert first["actions"] == [
        {"type": "moved", "at": 2, "x": 1, "y": 0, "heading": 90, "direction": "forward"},
        {"type": "turned", "at": 3, "x": 1, "y": 0, "heading": 0, "direction": "left"},
    ]
    assert [second[name] for name in ("sent_at", "shown_at", "x", "y", "heading")] == [2.5, 3.5, 1, 0, 0]
    assert (second["room"], sorted(second["visible"])) == ("a", ["b1", "b2", "b3", "b4", "d1"])
    assert (second["highlight"], second["pressed"], second["utterances"]) == ("b1", "b4", ["This one?"])
    assert [action["type"] for action in second["actions"]] == ["said", "pressed", "pressed"]
    assert (first["last_seq"] + 1, second["last_seq"]) == (second["first_seq"], len(game.log))
    assert (unseen["text"], unseen["shown_at"], unseen["actions"]) == ("Good.", None, None)


def test_the_corpus_joins_the_parts_of_one_walk():
    game = Script(WORLD, options=FREE, player="careful").say(0, shown=False)
    game.do(1, Walk(90, ((0.4, 0),))).do(1.2, Walk(80, ((0.8, 0),))).do(3, Walk(0))
    (row,) = corpus(game)
    assert row["actions"] == [
        {"type": "walked", "at": 1.2, "x": 0.8, "y": 0, "heading": 80, "distance": 0.8},
        {"type": "walked", "at": 3, "x": 0.8, "y": 0, "heading": 0, "distance": 0},
    ]
