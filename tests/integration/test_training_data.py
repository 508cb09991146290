"""Conversations, preference pairs and animations, made from stored episodes."""

from io import BytesIO

import pyarrow.parquet as pq
import pytest
from PIL import Image

from give_agents.reflective import Reflective
from give_agents.wordgame import Wordgame
from give_analysis.export.chat import export_chat
from give_analysis.export.gif import write_gif
from give_analysis.export.items import export_items
from give_analysis.scope import Scope
from give_cli.rehearsal.run import rehearsed
from give_runtime.settings import Settings
from give_schemas.episode import Ended
from give_schemas.errors import UserError
from give_schemas.hunt import Display, Instruct
from give_schemas.rehearsal import RehearsalOptions
from give_schemas.study import ItemColumns, ShownColumn
from give_store import tables
from give_store.database import open_database
from give_store.episodes import read_log
from give_store.erasure import erase
from give_studies.catalogue import template_files
from give_studies.studyfile import read_study_text
from give_tasks.rating.items import read_path
from tests.integration.test_export import TEXT, fill, read
from tests.integration.test_rating import open_study, rate
from tests.support.hunts import LEFT, Play
from tests.support.stored import store_episode


@pytest.fixture
async def hunts(tmp_path):
    async with open_database(Settings(data=tmp_path)) as db:
        await fill(db, tmp_path)
        yield db


async def test_each_seat_is_the_assistant_of_its_own_conversation(hunts, tmp_path):
    await export_chat(hunts, Scope("pilot"), tmp_path / "out", outcomes=["won"])
    chats = {chat["seat"]: chat for chat in read(tmp_path / "out/conversations.jsonl")}
    guide = chats["system"]
    assert [message["role"] for message in guide["messages"]] == ["system", "user", "assistant"]
    assert (guide["episode"], guide["author_kind"], guide["messages"][2]["content"]) == ("e1", "system", TEXT)
    assert "| system | a system | mine | 1.0 | 1 |" in (tmp_path / "out/README.md").read_text()
    with pytest.raises(UserError, match="The outcomes are: cancelled, won"):
        await export_chat(hunts, Scope("pilot"), tmp_path / "out", outcomes=["lost"])


async def test_each_picture_has_its_place_in_a_message(hunts, tmp_path):
    await export_chat(hunts, Scope("pilot"), tmp_path / "out", frames=True)
    for chat in pq.read_table(tmp_path / "out/conversations.parquet").to_pylist():
        parts = [part["type"] for message in chat["messages"] for part in message["content"]]
        assert parts.count("image") == len(chat["images"]) > 0
        assert Image.open(BytesIO(chat["images"][0]["bytes"])).format == "PNG"


async def test_a_simulated_player_is_never_called_a_person(hunts, tmp_path):
    game = Play()
    game.do(Instruct("Go."), Display(1), *game.plan())
    await store_episode(hunts, "e6", game.config, game.log, run="r1", player="careful")
    await export_chat(hunts, Scope(run="r1"), tmp_path / "out")
    assert (
        "| participant | a simulated player, not a person | careful |"
        in (tmp_path / "out/README.md").read_text()
    )


async def test_a_recruitment_id_is_hidden_wherever_it_was_typed(hunts, tmp_path):
    async with hunts.write() as connection:
        row = {
            "participation": "p1",
            "study": "pilot",
            "mode": "live",
            "parameters": "{}",
            "recruit_id": '"den" knopf',
        }
        await connection.execute(tables.recruits.insert(), [row])
    await export_chat(hunts, Scope("pilot"), tmp_path / "out")
    assert "=Drück [id]," in (tmp_path / "out/conversations.jsonl").read_text()


async def test_a_game_becomes_an_animation(hunts, tmp_path):
    count = write_gif(await read_log(hunts, "e2"), tmp_path / "game.gif")
    assert 1 <= Image.open(tmp_path / "game.gif").n_frames == count
    with pytest.raises(UserError, match=r"must end in \.gif"):
        write_gif(await read_log(hunts, "e2"), tmp_path / "game.png")


async def test_ratings_become_preference_pairs_without_the_gold_item(embedded, tmp_path):
    items = [
        {"context": f"Q{n}", "alternatives": {"weak": f"bad {n}", "strong": f"good {n}"}} for n in range(6)
    ]
    gold = {"a": "good check", "b": "bad check", "gold": "A"}
    await open_study(embedded, "paired", [*items, gold], [{"id": "best", "kind": "ab", "text": "Which?"}])
    await rate(embedded, "paired", lambda texts: {"best": "AB"[texts.index(max(texts))]})
    await export_chat(embedded.db, Scope("paired"), tmp_path / "out")
    pairs = read(tmp_path / "out/preferences.jsonl")
    said = sorted([pair[side][0]["content"] for side in ("prompt", "chosen", "rejected")] for pair in pairs)
    assert said == [[f"Q{n}", f"good {n}", f"bad {n}"] for n in range(6)]
    assert "weak" not in (tmp_path / "out/conversations.jsonl").read_text()


async def test_a_choice_between_two_chats_becomes_a_pair_and_a_withdrawn_person_is_left_out(tmp_path):
    study = read_study_text(template_files()["dialog-ab"].text, "study.yaml")
    systems, out = {"wordgame": Wordgame, "reflective": Reflective}, tmp_path / "out"
    async with rehearsed(study, systems, RehearsalOptions(3, drop_out=0)) as (db, _):
        done = await export_chat(db, Scope("dialog-ab"), out)
        pairs = read(out / "preferences.jsonl")
        assert done.rows["conversations"] == 12
        assert all({pair["chosen_system"], pair["rejected_system"]} == set(systems) for pair in pairs)
        someone = (await db.rows(tables.participations.select()))[0].id
        await erase(db, someone, "withdrawn")
        assert (await export_chat(db, Scope("dialog-ab"), out)).rows["conversations"] == 8


async def test_episodes_become_items_with_a_transcript_and_a_video(hunts, tmp_path):
    game = Play()
    game.do(Instruct("Go."), Display(1), LEFT)
    await store_episode(hunts, "e6", game.config, [*game.log, (Ended("cancelled"), 3.0)], run="r2")
    await export_items(hunts, Scope(run="r2"), tmp_path / "out", frames=True)
    video = ShownColumn(column="video", format="video")
    columns = ItemColumns(id="id", system="system", transcript="turns", outputs=(video,))
    [item], media, warnings = read_path(tmp_path / "out/items.jsonl", columns, ())
    assert (item.id, len(media), warnings) == ("e6/mine", 1, [])
    assert [turn.text[-4:] for turn in item.panels[0].content[1:]] == [" Go.", "left"]
