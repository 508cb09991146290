"""Quotas by answer. A place is held from answering until leaving unfinished or dropping out."""

import time
from collections import defaultdict
from collections.abc import Sequence

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_matchmaker.position import Position
from give_schemas.questionnaire import Answer, AnswerQuota
from give_store.tables import answers, assignments, participations
from give_studies.rules import bind


async def full_quota(
    connection: AsyncConnection, place: Position, quotas: Sequence[AnswerQuota]
) -> AnswerQuota | None:
    """Find a quota of the current page that others have filled. The caller holds the study's quota lock."""
    if not quotas or (form := place.here.form) is None:
        return None
    study, person = place.procedure.study, participations.c
    bound = [bind(study, form, quota.when) for quota in quotas]
    limits = study.file.limits
    recent = person.step_at > time.time() - limits.idle_seconds - limits.waiting_seconds
    unassigned = assignments.c.status.is_(None) & (recent | person.episode.is_not(None))
    query = (
        select(answers.c.participation, answers.c.questionnaire, answers.c.item, answers.c.value)
        .join(participations, person.id == answers.c.participation)
        .outerjoin(assignments, assignments.c.participation == person.id)
        .where(person.study == study.file.id, person.mode == place.mode, person.id != place.id)
        .where(person.exit.is_(None) | (person.exit == "completed"))
        .where((assignments.c.status != "dropped") | unassigned | (person.exit == "completed"))
        .where(
            answers.c.item.in_({rule.key[1] for rules in bound for rule in rules})
            | (answers.c.questionnaire == form.id) & (answers.c.position == 0)
        )
    )
    others: defaultdict[str, dict[tuple[str, str], Answer]] = defaultdict(dict)
    for row in await connection.execute(query):
        others[row.participation][row.questionnaire, row.item] = msgspec.json.decode(row.value)
    holders = [known for known in others.values() if any(home == form.id for home, _ in known)]
    for quota, rules in zip(quotas, bound, strict=True):
        if sum(all(rule.holds(known) for rule in rules) for known in holders) >= quota.limit:
            return quota
    return None
