"""What release 0.1.0's deleted accounts left behind, after the migration and on the command line."""

import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from give_cli import account as command
from give_console import access
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import accounts, ownership, systems, tables
from give_store.database import open_database
from tests.formats import releases

LATER = 4e9
DAMAGE = f"""
-- `gone` was deleted, and nobody has the name.
UPDATE studies SET owner = 'gone' WHERE id = 'endpoints';
UPDATE systems SET owner = 'gone' WHERE name = 'model';
INSERT INTO collaborators VALUES ('hunt', 'gone');
-- `organiser` was deleted. A researcher took the name, and made the study `rating` and the cup's evaluation.
UPDATE accounts SET created_at = {LATER}, admin = 0, disabled = 0 WHERE name = 'organiser';
UPDATE studies SET owner = 'organiser' WHERE id = 'rating';
UPDATE study_versions SET created_at = {LATER + 1} WHERE study IN ('rating', 'cup');
INSERT INTO collaborators VALUES ('hunt', 'organiser');
-- A team's member took the name of a deleted collaborator.
INSERT INTO collaborators VALUES ('hunt', 'member');
-- A promoted team account, and one whose "Make researcher" made it a team account again.
INSERT INTO accounts (name, admin, disabled, researcher, created_at)
    VALUES ('promoted', 1, 0, 0, 1), ('demoted', 0, 0, 0, 1);
UPDATE studies SET owner = 'demoted' WHERE id = 'dialog';
INSERT INTO collaborators VALUES ('hunt', 'demoted');
"""


@pytest.fixture
def data(tmp_path):
    with closing(sqlite3.connect(releases.unpack_database(releases.FIXTURES / "0.1.0", tmp_path))) as db:
        db.executescript(DAMAGE)
    return tmp_path


async def test_nobody_keeps_what_an_earlier_holder_of_their_name_had(data):
    async with open_database(Settings(data=data), create=False) as db:
        await accounts.add(db, "gone")
        people = {each.name: each for each in await accounts.everyone(db)}

        async def seen_by(name):
            rows = await db.rows(select(tables.studies.c.id).where(access.visible_to(people[name])))
            return {row.id for row in rows}

        assert {name: await seen_by(name) for name in people.keys() - {"promoted"}} == {
            "gone": set(),
            "gone-removed": {"endpoints", "hunt"},
            "organiser": {"rating"},
            "organiser-removed": {"cup", "hunt"},
            "member": set(),
            "member-removed": {"hunt"},
            "demoted": {"dialog", "hunt"},
        }
        assert (await ownership.work_of(db, people["organiser-removed"])).challenges == ["cup", "shield"]
        assert {each.state for name, each in people.items() if name.endswith("-removed")} == {"disabled"}
        assert [name for name, each in people.items() if not each.researcher] == ["member"]
        assert (await db.row(select(tables.team_members))).account == people["member"].id
        assert len(await accounts.tokens(db, "organiser")) == 1
        assert (await systems.endpoints(db))["model"][1] == "gone", "a running study keeps its key"


def test_the_command_line_passes_the_work_on(data, capsys):
    with pytest.raises(UserError, match="still owns work: studies cup; challenges cup, shield"):
        command.remove("organiser-removed", data=data)
    command.remove_challenge("shield", data=data)
    command.transfer("organiser-removed", "demoted", data=data)
    command.remove("organiser-removed", data=data)
    assert "demoted now owns studies cup; challenges cup." in capsys.readouterr().out
    command.work("demoted", data=data, json=True)
    work = json.loads(capsys.readouterr().out)["work"]
    assert (work["studies"], work["challenges"]) == (["cup", "dialog"], ["cup"])
