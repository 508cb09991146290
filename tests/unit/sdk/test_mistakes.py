"""A misspelt callback is named, and a sound system gets no warning."""

import warnings
from pkgutil import resolve_name

import pytest

import give
from give._system import check_system
from give.testing import Game
from give_agents import BASELINES
from give_agents.landmark import Landmark


async def method(self):
    pass


@pytest.mark.parametrize(
    ("base", "written", "meant"),
    [
        (give.NlgSystem, "handle_status_informaton", "handle_status_information"),
        (give.NlgSystem, "handleDidNotUnderstand", "handle_did_not_understand"),
        (give.NlgSystem, "on_utterance", "handle_utterance"),
        (give.NlgSystem, "handle_status", "handle_status_information"),
        (give.NlgSystem, "perpare", "prepare"),
        (give.DialogSystem, "openning", "opening"),
        (give.EntailmentSystem, "decied", "decide"),
        (give.CowriteSystem, "wirte", "write"),
        (give.LanguageSystem, "reward", "rewarded"),
        (give.LanguageSystem, "conection_established", "connection_established"),
    ],
)
def test_a_misspelt_callback_is_named(base, written, meant):
    with pytest.warns(
        UserWarning, match=rf"Mine.{written} is not a callback.* Did you mean {meant}\?"
    ) as seen:
        check_system(type("Mine", (base,), {written: method}))
    assert [(each.filename, each.lineno) for each in seen] == [(__file__, method.__code__.co_firstlineno)]


def test_the_test_bench_warns_too():
    with pytest.warns(UserWarning, match="Did you mean handle_action"):
        Game(type("Mine", (give.NlgSystem,), {"handle_actoin": method}), "classic")


def test_a_version_inherited_from_a_baseline_is_pointed_out():
    with pytest.warns(UserWarning, match="Mine has the version of Landmark"):
        check_system(type("Mine", (Landmark,), {}))


def test_helpers_and_baselines_get_no_warning():
    class Sound(give.NlgSystem):
        async def handle_did_not_understand(self):
            self.spawn(self.handle_actions())

        async def handle_actions(self): ...

        async def handle_did_not_understand_old(self): ...

        async def _handle_pose(self): ...

        async def remind(self): ...

    with warnings.catch_warnings(action="error"):
        for system in (Sound, *map(resolve_name, BASELINES.values())):
            check_system(system)
