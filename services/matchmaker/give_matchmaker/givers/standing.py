"""Where a giver is, and what moves them on. These read a giver's row, and say what to change in it."""

from dataclasses import dataclass

import msgspec

from give_runtime.tokens import Tokens
from give_schemas.base import Outcome
from give_schemas.giver import Consent, Finish, Ready, Rest, Stage, Standing
from give_schemas.study import Exit, Givers, StudyFile
from give_studies import givers, recruitment
from give_studies.givers import Giver
from give_studies.images import images_for

Change = dict[str, object]


def is_playing(giver: Giver) -> bool:
    return giver.game is not None and giver.outcome is None


def stage_of(giver: Giver, settings: Givers) -> Stage:
    if is_playing(giver):
        return "game"
    if giver.exit:
        return "final"
    if settings.consent.strip() and giver.consented_at is None:
        return "consent"
    return "idle" if giver.ready_at is None else "waiting"


def on_request(giver: Giver, settings: Givers, frame: Consent | Ready | Rest | Finish, now: float) -> Change:
    """A request that comes too late for its stage changes nothing."""
    match frame, stage_of(giver, settings):
        case Consent(agree=agree), "consent":
            return {"consented_at": now} if agree else {"exit": "no_consent"}
        case Ready(), "idle":
            return {"ready_at": now}
        case Rest(), "waiting":
            return {"ready_at": None}
        case Finish(), _ if not giver.exit:
            waited_in_vain = giver.game is None and (giver.ready_at is not None or giver.waited > 0)
            return _leave(giver, "waited_too_long" if waited_in_vain else "left")
    return {}


def on_player_missing(giver: Giver, seconds: float) -> Change:
    """The giver finishes after waiting `seconds` for their paired player to enter the game."""
    return {} if giver.exit else _leave(giver, "waited_too_long") | {"waited": giver.waited + seconds}


def on_outcome(giver: Giver, settings: Givers, outcome: Outcome) -> Change:
    """A game that the giver deserted does not count as one of theirs."""
    games = giver.games - (outcome == "system_failed")
    enough = giver.account is None and games >= settings.games_each and not giver.exit
    return {"outcome": outcome, "games": games} | ({"exit": "completed"} if enough else {})


def while_waiting(giver: Giver, settings: Givers, now: float) -> Change:
    if giver.ready_at is None:
        return {}
    if giver.status == "closed":
        return _leave(giver, "study_full")
    if giver.account is None and now >= giver.ready_at + settings.waiting_seconds:
        return _leave(giver, "waited_too_long")
    return {}


def _leave(giver: Giver, empty_handed: Exit) -> Change:
    """Whoever has seen one game through has completed the study."""
    return {"ready_at": None, "exit": "completed" if giver.games > is_playing(giver) else empty_handed}


@dataclass(frozen=True)
class GiverPresenter:
    withdrawals: Tokens
    code_secret: str

    def standing(self, giver: Giver, file: StudyFile, now: float) -> Standing:
        settings = file.givers
        assert settings
        stage, recruited = stage_of(giver, settings), giver.account is None
        standing = Standing(
            stage=stage,
            title=file.title,
            consent=settings.consent,
            instructions=settings.instructions,
            markdown=bool(file.markdown),
            images=images_for(file, (settings.consent, settings.instructions)),
            recruited=recruited,
            games=giver.games,
            games_each=settings.games_each if recruited else None,
            away_seconds=settings.away_seconds,
            withdrawal=self.withdrawals.issue(giver.id),
            episode=giver.game,
            last_outcome=giver.outcome,
            last_erased=bool(giver.game_erased) and giver.outcome in ("cancelled", "platform_failed"),
            task=file.task,
            seat=giver.seat,
            has_waited=giver.waited > 0,
            exit=giver.exit if stage == "final" else None,
        )
        if stage == "waiting" and recruited:
            standing.seconds_left = max(0, giver.ready_at + settings.waiting_seconds - now)
        terms = givers.terms(file) if stage == "final" and recruited else None
        if terms and recruitment.has_codes(terms.recruitment):
            standing.code = recruitment.code(self.code_secret, terms, giver.exit, giver.mode)
            parameters = msgspec.json.decode(giver.parameters or "{}", type=dict[str, str])
            parameters[recruitment.id_parameter(terms.recruitment)] = giver.recruit_id or ""
            standing.redirect = recruitment.redirect(terms.recruitment, giver.exit, standing.code, parameters)
        return standing
