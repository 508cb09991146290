"""Makes the page for where a participant is. Nothing else decides what their browser is told."""

import asyncio
from typing import Any

import msgspec
from sqlalchemy import select

from give_analysis.people import read_people
from give_analysis.stored import read_episodes
from give_matchmaker.briefings import briefing_at
from give_matchmaker.designs import seat_labels
from give_matchmaker.forms import form_at
from give_matchmaker.places import levels_of
from give_matchmaker.position import Position, erased_outcome, letter, seat_of
from give_plugins.registry import replay, rules_of
from give_runtime.tokens import Tokens
from give_schemas import browser
from give_schemas.questionnaire import Preference
from give_store import studies
from give_store.database import Database
from give_store.episodes import episodes_of, read_log
from give_store.tables import decisions, episodes, recruits
from give_studies import factors, recruitment
from give_studies.images import images_for, texts_in

STORING_LOOKS = 20
STORING_PAUSE_SECONDS = 0.1


class Presenter:
    def __init__(self, db: Database, withdrawals: Tokens, code_secret: str) -> None:
        self._db = db
        self._withdrawals = withdrawals
        self._code_secret = code_secret

    async def page(self, place: Position) -> browser.Page:
        page, study = await self._page(place), place.procedure.study
        texts = [getattr(page, "text", ""), getattr(page, "instructions", "")]
        if isinstance(page, browser.QuestionnairePage):
            texts += [text for _, text in texts_in(page.questionnaire)]
        elif isinstance(page, browser.EpisodePage) and study.file.rating:
            texts += [item.text for item in study.file.rating.questions]
        page.markdown, page.images = bool(study.file.markdown), images_for(study.file, texts)
        return page

    async def _page(self, place: Position) -> browser.Page:
        study, step = place.procedure.study, place.here
        file = study.file
        shared: dict[str, Any] = {
            "step": place.step,
            "steps": len(place.procedure.steps),
            "title": file.title,
            "task": file.task,
            "mode": place.mode,
            "last_outcome": place.last_outcome,
            "guide_erased": bool(place.last_outcome and await erased_outcome(self._db, place)),
            "withdrawal": self._withdrawals.issue(place.id),
        }
        match step.kind:
            case "introduction":
                return browser.IntroductionPage(text=file.introduction, device=file.device, **shared)
            case "consent":
                return browser.ConsentPage(text=file.consent, **shared)
            case "instructions":
                return browser.InstructionsPage(text=file.instructions, **shared)
            case "briefing" if (text := await briefing_at(self._db, place)) is not None:
                return browser.InstructionsPage(text=text, **shared)
            case "before" | "between" | "after":
                return await self._questionnaire(place, shared)
            case "final":
                return await self._final(place, shared)
        if place.episode is None:
            return browser.WaitingPage(
                seconds_left=place.seconds_left,
                later=step.index > 0,
                paused=place.paused,
                lobby=place.lobby,
                paid=place.mode != "preview" and file.recruitment.hourly_rate > 0,
                **shared,
            )
        tutorial = step.kind == "tutorial"
        seat = await seat_of(self._db, place.episode, place.id)
        levels = {} if tutorial else await levels_of(self._db, place.procedure, place.id, step.index)
        return browser.EpisodePage(
            episode=place.episode,
            tutorial=tutorial,
            seconds=file.limits.tutorial_seconds if tutorial else factors.episode_seconds(file, levels),
            letter=letter(step.index) if study.episodes_each > 1 else None,
            number=step.index + 1,
            of=study.episodes_each,
            instructions="\n\n".join(
                filter(None, (file.instructions, factors.instructions_of(file, levels)))
            ),
            seat=seat,
            labels={name: label for name, label in seat_labels(file.task).items() if name != seat},
            **shared,
        )

    async def _questionnaire(self, place: Position, shared: dict[str, Any]) -> browser.QuestionnairePage:
        own = await form_at(self._db, place)
        assert own, "a step with nothing to ask is passed over"
        form, past = own.for_browser(), own.past
        met = []
        if any(isinstance(item, Preference) for item in form.items):
            await self._stored(place)
            met = [await self._met(place, turn, episode) for turn, episode in past.items()]
        one_of_several = place.here.kind == "between" and place.procedure.study.episodes_each > 1
        return browser.QuestionnairePage(
            questionnaire=form,
            attempt=len(place.attempts) + 1,
            wrong=list(place.attempts[-1]) if place.attempts else [],
            instructions=place.procedure.study.file.instructions if form.quiz else "",
            about=letter(place.here.index) if one_of_several else None,
            met=met,
            **shared,
        )

    async def _met(self, place: Position, turn: int, episode: str | None) -> browser.Met:
        log = await read_log(self._db, episode) if episode else []
        task = rules_of(place.procedure.study.file.task).task
        view = None
        if episode and log and log[0].seq == 1:
            view = task.view(replay(log), await seat_of(self._db, episode, place.id))
        return browser.Met(letter(turn), msgspec.Raw(msgspec.json.encode(view)))

    async def _final(self, place: Position, shared: dict[str, Any]) -> browser.FinalPage:
        file, exit = place.procedure.study.file, place.exit or "completed"
        terms = file.recruitment
        entry = await studies.get(self._db, file.id) if exit == "study_full" else None
        page = browser.FinalPage(
            exit=exit,
            closed=entry is not None and entry.status == "closed",
            may_repeat=file.may_repeat or place.mode == "preview",
            saving=place.mode != "preview" and not await self._stored(place),
            **shared,
        )
        if not page.saving and recruitment.has_codes(terms):
            # A recruitment platform may pay for the code of `completed` without asking the researcher.
            page.no_effort = exit == "completed" and await self._made_no_effort(place)
            exit = "left" if page.no_effort else exit
            page.code = recruitment.code(self._code_secret, file, exit, place.mode)
            if place.mode != "preview":
                page.redirect = recruitment.redirect(terms, exit, page.code, await self._parameters(place))
        return page

    async def _made_no_effort(self, place: Position) -> bool:
        """Whether the payment list will refuse this finisher for having made no real try."""
        approved = select(decisions).filter_by(participation=place.id, decision="approved")
        excused = place.last_outcome in ("won", "lost", "partner_left")
        if place.mode == "preview" or excused or await self._db.row(approved):
            return False
        study = place.procedure.study.file.id
        theirs = await read_episodes(self._db, episodes_of(place.id))
        versions = {place.procedure.version: place.procedure.study}
        people = await read_people(self._db, study, place.mode, versions, theirs, only=[place.id])
        return any("no_effort" in person.flags for person in people.values())

    async def _parameters(self, place: Position) -> dict[str, str]:
        if (row := await self._db.row(select(recruits).filter_by(participation=place.id))) is None:
            return {}
        name = recruitment.id_parameter(place.procedure.study.file.recruitment)
        return msgspec.json.decode(row.parameters, type=dict[str, str]) | {name: row.recruit_id}

    async def _stored(self, place: Position) -> bool:
        """Whether every event of the participant's episodes is in the log. The logger is given a moment."""
        query = select(episodes.c.id).where(episodes_of(place.id)).filter_by(complete=False).limit(1)
        for _ in range(STORING_LOOKS):
            if await self._db.row(query) is None:
                return True
            await asyncio.sleep(STORING_PAUSE_SECONDS)
        return False
