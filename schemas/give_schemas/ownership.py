"""The console's API for when somebody leaves. It follows the conventions of `give_schemas.console`.

For administrators:
GET    accounts/{name}/work                 -> Work
POST   accounts/{name}/transfer             Transfer -> Work, which has moved
DELETE accounts/{name}                      also withdraws an invitation; 422 while the account owns work
DELETE accounts/{name}/challenges/{id}      as its organiser's `DELETE challenges/{challenge}`
"""

from msgspec import Struct

from give_schemas.console import AccountName


class Work(Struct):
    """The ids of what an account owns."""

    studies: list[str]
    challenges: list[str]
    systems: list[str]
    keys: list[str]
    """The variables of the model keys that those systems use. The operator says who may use each."""


class Transfer(Struct, forbid_unknown_fields=True):
    to: AccountName
