"""What a study and a recruitment platform tell each other: the link's parameters, codes and redirects."""

import base64
import hmac
import re
from collections.abc import Mapping
from typing import get_args
from urllib.parse import quote, urlsplit

from give_schemas.study import Exit, Mode, Recruitment, StudyFile
from give_store.database import Database

SECRET = "completion codes"
PROLIFIC_REDIRECT = "https://app.prolific.com/submissions/complete?cc={code}"
PROLIFIC_PARAMETERS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
"""The only placeholders that Prolific fills in."""


def id_parameter(recruitment: Recruitment) -> str:
    """The parameter that names the person, or nothing for an open link."""
    if recruitment.platform == "open":
        return ""
    return recruitment.id_parameter or "PROLIFIC_PID"


def other_parameters(recruitment: Recruitment) -> tuple[str, ...]:
    """The parameters that are kept beside the id."""
    always = PROLIFIC_PARAMETERS[1:] if recruitment.platform == "prolific" else ()
    names = dict.fromkeys((*always, *recruitment.parameters))
    return tuple(name for name in names if name != id_parameter(recruitment))


def link_query(file: StudyFile) -> str:
    """What follows `s/STUDY` in the link that is given to the platform, which fills in the placeholders.

    A value in plain capitals is for the researcher to replace.
    """
    recruitment = file.recruitment
    names = [name for name in (id_parameter(recruitment), *other_parameters(recruitment)) if name]
    values = [name.upper() for name in names]
    if recruitment.platform == "prolific":
        values = [f"{{{{%{v}%}}}}" if v in PROLIFIC_PARAMETERS else v for v in ("PROLIFIC_PID", *values[1:])]
    query = "&".join(f"{quote(name, safe='')}={value}" for name, value in zip(names, values, strict=True))
    return f"?{query}" if query else ""


def has_codes(recruitment: Recruitment) -> bool:
    """An open link has none, unless the study gives codes or a redirect."""
    given = recruitment.codes or recruitment.redirect or recruitment.redirects
    return recruitment.platform != "open" or bool(given)


async def codes(db: Database, file: StudyFile, mode: Mode = "live") -> dict[Exit, str]:
    """The code of every way out."""
    secret = await db.secret(SECRET)
    return {exit: code(secret, file, exit, mode) for exit in get_args(Exit)}


def code(secret: str, file: StudyFile, exit: Exit, mode: Mode = "live") -> str:
    """A preview's code is a sample. A pilot's is the real one, so that the way back can be tried."""
    if mode == "preview":
        return f"PREVIEW-{exit.upper().replace('_', '-')}"
    digest = hmac.digest(secret.encode(), f"{file.id}:{exit}".encode(), "sha256")
    return file.recruitment.codes.get(exit) or base64.b32encode(digest)[:8].decode()


def redirect(recruitment: Recruitment, exit: Exit, code: str, parameters: Mapping[str, str]) -> str | None:
    """Where a participant goes at the end, if anywhere."""
    shared = recruitment.redirect or (PROLIFIC_REDIRECT if recruitment.platform == "prolific" else "")
    template = recruitment.redirects.get(exit, shared)
    person = parameters.get(id_parameter(recruitment), "")
    values = {"PROLIFIC_PID": person, **parameters, "code": code, "exit": exit}
    address = re.sub(r"\{([^{}]+)}", lambda name: quote(values.get(name[1], ""), safe=""), template)
    try:
        target = urlsplit(address)
        ours = target.netloc == urlsplit(template).netloc  # A link's parameter must not choose the host.
    except ValueError:
        return None
    return address if ours and target.scheme in ("http", "https") and target.hostname else None
