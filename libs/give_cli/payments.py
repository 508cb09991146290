"""`give study payments`"""

import sys
from typing import Annotated, Literal

from cyclopts import Parameter
from sqlalchemy.exc import SQLAlchemyError

from give_cli.output import tell
from give_cli.running import DataFolder, run
from give_runtime.logs import describe
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError


def payments(
    study: str,
    /,
    *,
    kind: Annotated[Literal["csv", "approve", "bonus"], Parameter(name="--list")] = "csv",
    pilot: Annotated[bool, Parameter(negative="")] = False,
    givers: Annotated[bool, Parameter(negative="")] = False,
    data: DataFolder = DEFAULT_DATA,
) -> None:
    """Print who is to be paid, and their bonuses.

    Parameters
    ----------
    study
        The study's id.
    kind
        `approve` and `bonus` can be pasted into Prolific's bulk boxes. `csv` has everybody, with reasons.
    pilot
        List the pilot's participants instead.
    givers
        List the recruited instruction givers instead of the players.
    """
    from give_analysis.payments import Payment, as_list, load_giver_payments, load_payments
    from give_runtime.db.database import open_database

    async def load() -> list[Payment]:
        async with open_database(Settings.from_environment(data), create=False) as db:
            try:
                return await (load_giver_payments if givers else load_payments)(
                    db, study, "pilot" if pilot else "live"
                )
            except SQLAlchemyError as error:
                raise UserError(f"there is no list, since the database failed: {describe(error)}") from None

    found = run(load())
    sys.stdout.write(as_list(found, kind))
    paid = [payment for payment in found if payment.approve]
    tell(f"To be paid: {len(paid):,} of {len(found):,}. Bonuses: {sum(p.bonus for p in paid):,.2f} in all.")
    if kind != "csv" and (missing := sum(not payment.listable for payment in paid)):
        tell(f"Not on this list, with no usable recruitment id: {missing:,}. See `--list csv`.")
