"""Mails the receipts. They wait in the database, so neither a mail server nor a restart can lose one."""

import asyncio
import time
from typing import Any, NoReturn

from sqlalchemy import Row, select

from give_runtime import smtp
from give_runtime.logs import describe, log, tolerating
from give_runtime.loops import wait_for_event
from give_store.context import Context
from give_store.tables import submissions
from give_tasks.entailment.challenge import receipts, records

LOOK_SECONDS = 20
RETRY_SECONDS = 300
GIVE_UP_SECONDS = 86_400


class Outbox:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> NoReturn:
        while True:
            with tolerating("mail a receipt"):
                while self._context.settings.smtp_url and (due := await self._claim()):
                    await self._mail(due)
            await wait_for_event(self._woken, LOOK_SECONDS)

    async def _claim(self) -> Row[*tuple[Any, ...]] | None:
        """Puts the next try off, so that no other console makes this one too."""
        now = time.time()
        due = select(submissions.c.id).where(submissions.c.mail_at <= now).order_by("mail_at").limit(1)
        claim = submissions.update().where(submissions.c.id == due.scalar_subquery())
        claim = claim.values(mail_at=now + RETRY_SECONDS).returning(*submissions.c["id", "challenge"])
        async with self._context.db.write(lock="receipts") as connection:
            return (await connection.execute(claim)).first()

    async def _mail(self, due: Row[*tuple[Any, ...]]) -> None:
        db, settings = self._context.db, self._context.settings
        if not (receipt := await records.receipt(db, id=due.id)):
            return
        form, state = receipt.submission, "sent"
        subject = receipts.subject(due.challenge, form)
        message = smtp.compose(settings.mail_from, form.contact, subject, receipt.text)
        try:
            await asyncio.to_thread(smtp.send, settings.smtp_url, message)
        except (OSError, ValueError) as error:
            log.warning("a receipt was not mailed", submission=due.id, error=describe(error))
            if not smtp.is_final(error) and time.time() < form.received_at + GIVE_UP_SECONDS:
                return
            state = "failed"
        async with db.write() as connection:
            await connection.execute(
                submissions.update().filter_by(id=due.id).values(mail=state, mail_at=None)
            )
