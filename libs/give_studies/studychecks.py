"""The mistakes in a study that no single setting shows."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import get_args
from urllib.parse import urlsplit

from msgspec.structs import replace

from give_plugins.registry import task_spec
from give_schemas.errors import FieldError
from give_schemas.study import TASK_PARTS, Endpoint, Exit, Recruitment, StudyFile
from give_studies.casts import holders, seat_mistakes
from give_studies.design import design_of, find_design
from give_studies.recruitment import PROLIFIC_PARAMETERS

NO_PASSWORD = (
    "a study is shared and kept for good, so this may hold no password. "
    "Add the server with `give system add NAME --url ADDRESS`, and put only its name here"
)

FieldPath = tuple[str | int, ...]


def check_settings(file: StudyFile) -> None:
    """Raise `FieldError` for the first mistake."""
    require_distinct("systems", file.system_names)
    design = design_of(file.task)
    unused = [name for name in TASK_PARTS if name not in (design.settings_part, *design.other_parts)]
    no_use = f"a {file.task} study has no use for this; is `task` right?"
    for path, message in chain(
        seat_mistakes(file, design.spec.seats),
        (((name,), no_use) for name in unused if getattr(file, name)),
        design.mistakes(file),
        endpoint_mistakes(file),
        _recruitment_mistakes(file),
        _giver_mistakes(file),
    ):
        raise FieldError(path, message)


def endpoint_mistakes(file: StudyFile) -> Iterator[tuple[FieldPath, str]]:
    """Find what is wrong with the servers and models in `systems`."""
    has_servers = task_spec(file.task).server is not None
    for index, system in enumerate(file.systems):
        if isinstance(system, Endpoint) and not _is_web_address(system.url):
            yield ("systems", index, "url"), "an address begins with http:// or https:// and a host"
        elif isinstance(system, Endpoint) and (system.protocol == "openai") != bool(system.llm):
            yield ("systems", index), "`protocol: openai` and `llm`, which names the model, go together"
        elif isinstance(system, Endpoint) and system.llm and set(system.url) & set("@?#"):
            yield ("systems", index, "url"), "this may hold no password and no query: use `key_variable`"
        elif isinstance(system, Endpoint) and "@" in urlsplit(system.url).netloc:
            yield ("systems", index, "url"), NO_PASSWORD
        elif isinstance(system, Endpoint) and system.protocol == "dialport" and not has_servers:
            yield ("systems", index), f"a DialPort server cannot take part in a {file.task} study"


def _recruitment_mistakes(file: StudyFile) -> Iterator[tuple[FieldPath, str]]:
    recruitment = file.recruitment
    if recruitment.platform == "custom" and not recruitment.id_parameter:
        yield ("recruitment", "id_parameter"), "name the link's parameter that holds the person's id"
    if recruitment.platform == "open" and recruitment.exclude_studies:
        yield ("recruitment", "exclude_studies"), "an open link does not say who a person is"
    if recruitment.platform != "open" and file.may_repeat:
        yield ("may_repeat",), "a recruited person takes part once"
    if file.id in recruitment.exclude_studies:
        yield ("recruitment", "exclude_studies"), "a study cannot exclude itself"
    known = {"code", "exit", recruitment.id_parameter, *recruitment.parameters}
    known |= {*PROLIFIC_PARAMETERS} if recruitment.platform == "prolific" else set()
    for trail, address in _redirects(recruitment).items():
        if address and not _is_web_address(address):
            yield trail, "an address begins with http:// or https:// and a host"
        for name in _placeholders(address):
            if name not in known:
                yield trail, f"{{{name}}} is neither `code`, `exit` nor a parameter that is kept"
    completed = recruitment.codes.get("completed")
    for exit, code in recruitment.codes.items():
        if exit != "completed" and code == completed:
            yield ("recruitment", "codes", exit), "this would give away the code for completing the study"


def _redirects(recruitment: Recruitment) -> dict[FieldPath, str]:
    found: dict[FieldPath, str] = {("recruitment", "redirect"): recruitment.redirect}
    return found | {("recruitment", "redirects", exit): to for exit, to in recruitment.redirects.items()}


def _placeholders(address: str) -> list[str]:
    return re.findall(r"\{([^{}]+)}", address)


def warnings(file: StudyFile) -> list[str]:
    """Settings that are allowed, but that probably do not do what their author means."""
    sections = {
        "recruitment": file.recruitment,
        "givers.recruitment": file.givers and file.givers.recruitment,
    }
    found = [f"`{name}`: {text}" for name, terms in sections.items() if terms for text in _doubts(terms)]
    design = find_design(file.task)
    if design and all(any(each) for each in holders(file, design.spec.seats).values()):
        found.append("`seats`: the combinations without a person are left out. `give task run` plays those.")
    return found


def _doubts(recruitment: Recruitment) -> Iterator[str]:
    addresses = {exit: recruitment.redirects.get(exit, recruitment.redirect) for exit in get_args(Exit)}
    completed = addresses.pop("completed")
    alike = [exit for exit, address in addresses.items() if address == completed]
    if completed and alike and not {"code", "exit"} & set(_placeholders(completed)):
        yield (
            f"those who leave as {', '.join(alike)} return to the same address as those who complete, so a "
            "platform such as SONA credits them too. Give it only as `redirects: {completed: ...}`."
        )
    used = {name for address in _redirects(recruitment).values() for name in _placeholders(address)}
    if recruitment.platform == "open" and (recruitment.parameters or used - {"code", "exit"}):
        yield "an open link keeps no parameters, and leaves them empty in a redirect. Use `platform: custom`."
    for name in recruitment.parameters if recruitment.platform == "prolific" else ():
        if name.upper() not in PROLIFIC_PARAMETERS:
            yield f"Prolific does not fill in `{name}`. Replace {name.upper()} in the link with a value."


def _giver_mistakes(file: StudyFile) -> Iterator[tuple[FieldPath, str]]:
    if (givers := file.givers) is None:
        return
    if givers.system not in file.all_systems:
        yield ("givers",), f"add '{givers.system}' to `systems`, as a plain name: it stands for the givers"
    if terms := givers.recruitment:
        if "key" in (terms.id_parameter, *terms.parameters):
            yield ("givers", "recruitment"), "the givers' link has a parameter `key` of its own"
        for trail, message in _recruitment_mistakes(replace(file, recruitment=terms, may_repeat=False)):
            yield ("givers", *trail), message


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https")
            and bool(parts.hostname)
            and parts.port != 0
            and url.isprintable()
        )
    except ValueError:
        return False


def require_distinct(field: str, names: Sequence[str]) -> None:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise FieldError((field, index), f"'{name}' is there twice")
