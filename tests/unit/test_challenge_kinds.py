"""A task adds a kind of challenge to the console through its spec."""

from dataclasses import replace

import pytest
from litestar import get

from give_console.app import console_app
from give_console.challenge import teams
from give_console.challenge_kind import ChallengeKind, installed_kinds
from give_console.openapi import operations
from give_plugins.registry import registered, task_spec


@get("/baton")
async def read_baton() -> str:
    return "baton"


@get("/runs/{other:str}")
async def read_other_run() -> str:
    return "run"


class Race(ChallengeKind):
    team_routes = (read_baton, *teams.SYSTEM_ROUTES)


class Clashing(ChallengeKind):
    team_routes = (read_other_run,)


def with_challenge(kind):
    return registered(replace(task_spec("relay"), name="a-race", challenge=kind))


def test_a_kind_adds_routes_and_may_share_those_for_systems():
    with with_challenge(Race):
        routes = [(method, path) for method, path, _ in operations(console_app(None))]
    assert routes.count(("GET", "/api/teams/{team}/baton")) == 1
    assert routes.count(("POST", "/api/teams/{team}/systems")) == 1


@pytest.mark.parametrize("kind", [Clashing, "no_such_module:Kind", dict])
def test_a_broken_kind_costs_no_other_task_its_challenges(kind):
    with with_challenge(kind):
        assert installed_kinds().keys() == {"entailment", "hunt"}
