"""Whatever a role sends in any task, it is applied or refused, and the log can still be read."""

import os
from random import Random

import msgspec
import pytest
from msgspec import Raw, inspect

from give_analysis.summaries import summarise
from give_nlg_gateway.codec import JSON, MSGPACK
from give_plugins.registry import replay, rules_of, task_names
from give_schemas.bus import Attach, Cancel, Do, Start, Update
from give_schemas.entailment import EntailmentConfig, Pair
from give_schemas.episode import SHARED_COMMANDS, Quit, Started, SystemRef
from give_schemas.hunt import HuntConfig, HuntOptions
from give_schemas.language import LanguageConfig
from give_schemas.questionnaire import Likert, Slider
from give_schemas.study import DialogSettings, RatingSettings
from give_tasks.hunt.worlds import load_world
from give_tasks.rating.items import sample_items
from give_tasks.rating.sequence import make_config
from tests.support.hostile import as_json, as_msgpack, damaged, value_for
from tests.support.table import HOLDERS, Table, encode
from tests.unit.cowrite.support import CONFIG

COMMANDS = 300 * int(os.environ.get("FUZZ_ROUNDS", 1))


def hunt(movement):
    return HuntConfig(load_world("classic"), options=HuntOptions(movement, True, True, True))


def rating(question):
    settings = RatingSettings(items="sample", questions=(question,))
    return make_config(settings, sample_items(settings.questions), [], Random(0))


CONFIGS = {
    "hunt grid": lambda: hunt("grid"),
    "hunt free": lambda: hunt("free"),
    "dialog": DialogSettings,
    "rating likert": lambda: rating(Likert(id="q", text="Good?")),
    "rating slider": lambda: rating(Slider(id="q", text="Good?")),
    "cowrite": lambda: CONFIG,
    "entailment": lambda: EntailmentConfig(Pair("1", "Ada kept bees.", "Ada kept animals.", gold="YES"), 3),
    "language": lambda: LanguageConfig(steps=120),
}


def test_every_task_is_fuzzed():
    assert {name.split()[0] for name in CONFIGS} == set(task_names()) - {"reference", "relay"}


@pytest.mark.parametrize("name", CONFIGS)
def test_a_command_never_breaks_the_rules_the_log_or_a_workers_encoding(name):
    random, table, task = Random(name), Table(), name.split()[0]
    rules, config = rules_of(task).task, Raw(encode(CONFIGS[name]()))
    started = Started(
        task=task,
        config=config,
        seed=1,
        platform_version="0",
        system=SystemRef("guide", "1", "w1") if "system" in rules.commands else None,
        participation="p1",
    )
    kinds = {
        role: [inspect.type_info(k) for k in (*SHARED_COMMANDS[role], *rules.commands[role]) if k is not Quit]
        for role in rules.commands
    }
    id, refusals, accepted = "", 0, 0
    for step in range(COMMANDS):
        if not id or id in table.markers:
            id, sent = f"e{step}", dict.fromkeys(kinds, 0)
            attaches = [Attach(id, role, 2, "edge", HOLDERS[role]) for role in kinds]
            table.run(Start(id, Raw(encode(started))), *attaches)
        role = random.choice(list(kinds))
        codec, spell = random.choice([(JSON, as_json), (MSGPACK, as_msgpack)])
        text = codec.inward(Raw(damaged(spell(value_for(random.choice(kinds[role]), random)), random)))
        sent[role] += 1
        for mail in table.run(Do(id, role, 2, "edge", sent[role], sent[role] - 1, text), after=0.2):
            if isinstance(mail, Update):
                for event in mail.events:
                    MSGPACK.outward(event.event)
                if mail.role == role:
                    refusals += len(mail.refusals)
                    accepted += not mail.refusals
                    assert all(0 < len(each.reason) < 500 for each in mail.refusals), text[:200]
        assert id not in table.markers or table.markers[id].outcome != "platform_failed", text[:200]
    table.run(Cancel(id, "cancelled"))
    assert min(refusals, accepted) > COMMANDS / 10
    for log in table.logs.values():
        replay(log)
        msgspec.json.decode(encode(summarise(log)))
