"""Creates, publishes, pauses and follows the study at Prolific that recruits for one of ours."""

import hashlib
import hmac
import html
from collections import Counter
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import msgspec

from give_schemas.errors import UserError
from give_schemas.prolific import (
    ProlificDraft,
    ProlificListing,
    ProlificState,
    ProlificSubmission,
    Quote,
    UnconfirmedPayment,
)
from give_schemas.study import Exit, StudyFile
from give_store import studies
from give_store.database import Database
from give_store.tables import prolific_listings, prolific_transfers
from give_studies import givers, lifecycle
from give_studies.prolific import tokens
from give_studies.prolific.client import Client, Listing, RefusedError, enabled, money

CODE_TYPES = {
    "completed": "COMPLETED",
    "no_consent": "NO_CONSENT",
    "unsuitable_device": "INCOMPATIBLE_DEVICE",
    "failed_checks": "FAILED_ATTENTION_CHECK",
}
RETURN_REASONS = {
    "no_consent": "You did not consent to take part.",
    "unsuitable_device": "Your device cannot run this study.",
    "not_eligible": "You took part in a related study.",
    "screened_out": "Your answers do not match the group that this study needs.",
}
"""These exits never earn the reward. The others wait for review, since the payment rules may approve them."""


@dataclass(frozen=True)
class Recruiting:
    """A study's players or its givers. Each group is a study of its own at Prolific."""

    db: Database
    study: str
    givers: bool = False

    @property
    def key(self) -> dict[str, Any]:
        return {"study": self.study, "givers": self.givers}

    async def terms(self) -> tuple[StudyFile, str, dict[Exit, str]]:
        """Load the group's settings, the path of its link and its codes."""
        if not (study := await studies.load(self.db, self.study)):
            raise UserError(f"there is no study named {self.study!r}.")
        file = givers.terms(study.file) if self.givers else study.file
        if not file or file.recruitment.platform != "prolific":
            setting = f"{'givers.' * self.givers}recruitment.platform"
            raise UserError(f"{self.study} does not recruit on Prolific: set `{setting}` to prolific.")
        links = await lifecycle.links(self.db, study.file)
        if self.givers:
            return file, links.givers["live"], links.giver_codes
        return file, links.players["live"], links.codes

    async def find(self, client: Client) -> Listing | None:
        """Read the listing. Returns None if there is none yet, or Prolific no longer has it."""
        row = await self.db.row(prolific_listings.select().filter_by(**self.key))
        try:
            return await client.listing(row.listing) if row else None
        except RefusedError as error:
            if error.status != 404:
                raise
            return None

    async def listing(self, client: Client) -> Listing:
        if found := await self.find(client):
            return found
        raise UserError(f"Prolific has no study for {self.study} under this token. Create the draft first.")


def quote_key(*facts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:32]


def check_agreed(quote: Quote, key: str) -> None:
    if key != quote.key:
        raise UserError(
            "nothing was spent, because the sum or the people have changed since you were asked. "
            f"Now: {quote.summary}"
        )


def completion_codes(codes: dict[Exit, str]) -> list[dict[str, object]]:
    """Describe each code once. None pays by itself. A shared code goes to review if one of its exits does."""
    found: dict[str, dict[str, object]] = {}
    for exit in sorted(codes, key=lambda exit: (exit != "completed", exit in RETURN_REASONS)):
        reason = RETURN_REASONS.get(exit)
        action = (
            {"action": "REQUEST_RETURN", "return_reason": reason} if reason else {"action": "MANUALLY_REVIEW"}
        )
        entry = {"code": codes[exit], "code_type": CODE_TYPES.get(exit, "OTHER")}
        found.setdefault(codes[exit], {**entry, "actions": [action]})
    return list(found.values())


async def save_draft(group: Recruiting, draft: ProlificDraft, root: str) -> None:
    """Create the draft at Prolific, or bring it up to date. `root` is the platform's public address."""
    file, path, codes = await group.terms()
    if urlsplit(root).hostname in (None, "localhost", "127.0.0.1", "::1", "0.0.0.0"):
        raise UserError("Prolific needs a link that participants can reach: set GIVE_PUBLIC_URL.")
    if round(draft.reward, 2) != draft.reward:
        raise UserError(f"the reward {draft.reward} has more than two decimals.")
    if not (description := (draft.description or file.introduction).strip()):
        raise UserError("Prolific needs a description: give one, or give the study an `introduction`.")
    # By this name a retry finds the draft whose creation got no answer.
    mark = hmac.digest((await group.db.secret("prolific")).encode(), group.study.encode(), "sha256").hex()[:8]
    name = f"{group.study}{' givers' * group.givers} ({mark})"
    fields: dict[str, object] = {
        "name": file.title,
        "internal_name": name,
        "description": "".join(f"<p>{html.escape(part)}</p>" for part in description.split("\n\n")),
        "external_study_url": f"{root}/{path}",
        "prolific_id_option": "url_parameters",
        "completion_codes": completion_codes(codes),
        "total_available_places": draft.places,
        "estimated_completion_time": draft.minutes,
        "reward": round(draft.reward * 100),
        "device_compatibility": ["desktop", *(("tablet", "mobile") * file.device.allow_touch_only)],
    }
    fields |= {k: v for k, v in (("project", draft.project), ("filter_set_id", draft.filter_set)) if v}
    async with tokens.client_for(group.db, group.study) as client:
        if (old := await group.find(client)) and old.status != "UNPUBLISHED":
            raise UserError(
                f"the study is {old.status.lower()} at Prolific, so it can be changed only there."
            )
        known = old or next((each for each in await client.drafts() if each.internal_name == name), None)
        row = {"listing": await client.save_draft(known.id if known else None, fields)}
    async with group.db.write() as connection:
        insert = group.db.insert(prolific_listings).values(**group.key, **row)
        await connection.execute(insert.on_conflict_do_update(index_elements=list(group.key), set_=row))


async def publish(group: Recruiting, key: str = "") -> Quote:
    """Price publishing or resuming the listing. With that quote's `key`, do it."""
    _, path, codes = await group.terms()
    async with tokens.client_for(group.db, group.study) as client:
        listing = await group.listing(client)
        currency, places = listing.currency_code or "", int(listing.total_available_places)
        if listing.status not in ("UNPUBLISHED", "PAUSED"):
            return Quote(
                f"The study is {listing.status.lower()} at Prolific already.", 0, "0.00", currency, ""
            )
        if not (entry := await studies.get(group.db, group.study)) or entry.status != "open":
            raise UserError(
                f"{group.study} is not open, so it would turn Prolific's people away. Open it first."
            )
        listed = {each.code for each in listing.completion_codes}
        if not (listing.external_study_url or "").endswith(f"/{path}") or set(codes.values()) - listed:
            raise UserError(
                "the link or the codes at Prolific differ from the study's. "
                + ("Correct them there." if listing.status == "PAUSED" else "Save the draft again.")
            )
        if not listing.total_cost:
            raise UserError("Prolific names no cost for the study, so it can be published only there.")
        total, resuming = money(listing.total_cost), listing.status == "PAUSED"
        summary = (
            f"{'Resume' if resuming else 'Publish'} {places:,} place{'s' * (places != 1)} at "
            f"{money(listing.reward)} each: {f'{total} {currency}'.strip()} with Prolific's fees"
            f"{', including the places already taken' * resuming}. Bonuses are extra."
        )
        quote = Quote(summary, places, total, currency, quote_key(listing.id, summary))
        if key:
            check_agreed(quote, key)
            await client.transition(listing.id, "START" if resuming else "PUBLISH")
        return quote


async def pause(group: Recruiting) -> None:
    """Stop Prolific from sending more people. Those who have begun can finish."""
    async with tokens.client_for(group.db, group.study) as client:
        listing = await group.listing(client)
        if listing.status != "PAUSED":
            await client.transition(listing.id, "PAUSE")


async def unconfirmed(group: Recruiting) -> UnconfirmedPayment | None:
    if not (row := await group.db.row(prolific_transfers.select().filter_by(**group.key))):
        return None
    shares = msgspec.json.decode(row.shares, type=dict[str, int])
    return UnconfirmedPayment(row.id, len(shares), money(sum(shares.values())), row.created_at)


async def state(group: Recruiting) -> ProlificState:
    """Read the listing and its submissions from Prolific, as far as the set-up allows."""
    *_, codes = await group.terms()
    has_token = await tokens.exists(group.db, group.study)
    if not (enabled() and has_token):
        return ProlificState(enabled(), has_token)
    async with tokens.client_for(group.db, group.study) as client:
        if not (listing := await group.find(client)):
            return ProlificState(True, True)
        found = await client.submissions(listing.id)
    exits: dict[str | None, str] = {code: exit for exit, code in reversed(codes.items())}
    shown = ProlificListing(
        listing.id,
        listing.status,
        int(listing.total_available_places),
        money(listing.reward),
        int(listing.estimated_completion_time),
        listing.currency_code or "",
        dict(Counter(each.status for each in found)),
        [
            ProlificSubmission(s.participant_id, s.status, exits.get(s.study_code), money(s.bonus_cents))
            for s in found
        ],
    )
    return ProlificState(True, True, shown, await unconfirmed(group))
