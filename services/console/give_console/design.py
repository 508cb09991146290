"""The routes for making, changing, launching and sharing a study."""

import asyncio
from typing import Annotated

import msgspec
from litestar import Response, delete, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter, RawBody
from msgspec.structs import replace

from give_console import access, accounts, drafts, effects, overview, readiness, systems
from give_console.access import Call, missing
from give_files import yamlfile
from give_runtime.http.problems import ProblemError
from give_runtime.tokens import Tokens
from give_schemas import console as api
from give_schemas.errors import FieldError, UserError
from give_schemas.study import DEFAULT_TASK, Study
from give_store import studies, tables
from give_studies import givers, lifecycle, studyfile, texts
from give_studies.design import design_of, designs

Version = Annotated[int | None, QueryParameter(ge=1, lt=2**31)]


@get("/options")
async def options(request: Call) -> api.Options:
    templates = studyfile.templates()
    return api.Options(
        templates=templates,
        worlds=list(design_of(DEFAULT_TASK).built_in_materials()),
        questionnaires=studyfile.builtin_questionnaires(),
        systems=await systems.on_offer(request),
        measures={task: overview.measures(task) for task in designs()},
    )


@post("/uploads")
async def upload_items(
    request: Call,
    name: FromQuery[str],
    body: RawBody,
    task: FromQuery[str] = "",
    settings: FromQuery[str] = "",
) -> api.Upload:
    """The body is the file, and the ending of `name` says what kind it is.

    `task` reads the file. By default it is the platform's own task that has items.
    """
    design = design_of(task) if task else next(each for each in designs().values() if each.has_items)
    async with request.console.reading.take():
        return await design.upload(request.db, body, name, settings)


@post("/check", status_code=200)
async def check_study(request: Call, data: JSONBody[api.Draft]) -> api.Checked:
    """Check a study and give it back in both forms. Nothing is stored."""
    study = await drafts.read(request, data)
    return api.Checked(
        study.file, await asyncio.to_thread(yamlfile.dump, study.file), overview.measures(study)
    )


@post("/translation", status_code=200)
async def read_translation(request: Call, data: JSONBody[api.Draft]) -> api.Translation:
    """List a study's texts in its language, and those that are missing. Nothing is stored."""
    study = await drafts.read(request, data)
    unknown = await asyncio.to_thread(texts.unknown_texts, study)
    return api.Translation(texts.template(study), texts.missing(study), unknown, texts.notes(study.file))


@get("/studies")
async def list_studies(request: Call) -> list[api.StudyRow]:
    return await overview.table(request)


@post("/studies")
async def create_study(request: Call, data: JSONBody[api.NewStudy]) -> api.StudyDetails:
    if data.template is not None:
        if data.template not in studyfile.templates():
            raise FieldError(("template",), f"use one of {', '.join(studyfile.templates())}")
        data.file = msgspec.to_builtins(studyfile.templates()[data.template])
    changes = {name: value for name, value in (("id", data.id), ("title", data.title)) if value}
    study = await drafts.read(request, data, **changes)
    await drafts.check_systems(request, study.file, None)
    await drafts.check_exclusions(request, study.file, None)
    try:
        await lifecycle.save(request.db, study, request.account.id, after=0)
    except studies.StaleError as error:
        raise FieldError(("id",), str(error)) from None
    return await overview.details(request, study.file.id)


@get("/")
async def read_study(request: Call, version: Version = None) -> api.StudyDetails:
    return await overview.details(request, request.entry.id, version)


@get("/yaml", media_type="application/yaml")
async def read_yaml(request: Call, version: Version = None) -> Response[bytes]:
    text = await asyncio.to_thread(yamlfile.dump, (await request.study(version)).file)
    return Response(
        text.encode(), headers={"content-disposition": f'attachment; filename="{request.entry.id}.yaml"'}
    )


async def _edited(request: Call, data: api.Save) -> Study:
    study, entry = await drafts.read(request, data), request.entry
    if study.file.id != entry.id:
        raise FieldError(("id",), f"this must stay {entry.id}. To copy the study, create a new one.")
    await drafts.check_systems(request, study.file, entry)
    await drafts.check_exclusions(request, study.file, (await request.study()).file)
    return study


@put("/")
async def save_study(request: Call, data: JSONBody[api.Save]) -> api.StudyDetails:
    """Makes a new version, unless nothing has changed."""
    study = await _edited(request, data)
    await lifecycle.save(request.db, study, after=data.after, version_of=systems.version_of, repin=data.repin)
    return await overview.details(request, request.entry.id)


@post("/effects", status_code=200)
async def read_effects(request: Call, data: JSONBody[api.Save]) -> api.Effects:
    """What saving this would do to a launched study. Nothing is stored."""
    return await effects.of_saving(request, await _edited(request, data), data.after)


@get("/readiness")
async def read_readiness(request: Call) -> api.Readiness:
    """The study's systems as they are now, and whether newcomers can be given a place."""
    entry, study = request.entry, await request.study()
    found = await systems.of_study(request, study.file)
    alarms = await readiness.alarms(request, study, found) if entry.status == "open" else []
    return api.Readiness(entry.version, entry.status, found, alarms)


@get("/items")
async def read_items(request: Call, version: Version = None) -> api.ItemsInUse:
    """The items of a rating study, in brief."""
    study = await request.study(version)
    if not (pool := await design_of(study.file.task).pool(request.db, study)):
        raise missing("file of items")
    return pool.overview()


def _require_owner(request: Call) -> None:
    if not access.may_manage(request.account, request.entry):
        raise ProblemError(403, "forbidden", "Only the study's owner may do this.")


@delete("/")
async def delete_study(request: Call) -> None:
    """Only a study that was never launched."""
    _require_owner(request)
    await studies.delete_draft(request.db, request.entry.id)


@put("/status")
async def change_status(request: Call, data: JSONBody[api.StatusChange]) -> api.StudyDetails:
    entry = request.entry
    if data.version not in (None, entry.version) and data.status != "paused":
        raise studies.StaleError(f"{entry.id} is now at version {entry.version}")
    if data.status in ("piloting", "open"):
        await drafts.check_systems(request, (await request.study()).file, entry)
    await studies.set_status(request.db, entry.id, data.status, await request.console.context.live.workers())
    return await overview.details(request, entry.id)


@post("/systems/{name:str}/check", status_code=200)
async def check_system(request: Call, name: FromPath[str]) -> api.Connection:
    """Looks for a system's workers, or holds a short conversation with its server."""
    file = (await request.study()).file
    if name not in file.system_names:
        raise missing("system in this study")
    return await systems.check(request, file, name)


@post("/check-system", status_code=200)
async def check_unsaved_system(request: Call, data: JSONBody[api.SystemDraft]) -> api.Connection:
    """Tries a system as it stands in an editor. Nothing is stored."""
    alone, saved = await drafts.read_system(request, data.system), (await request.study()).file
    return await systems.check(request, replace(alone, assignment=saved.assignment), alone.system_names[0])


@post("/giver", status_code=200)
async def become_giver(request: Call) -> api.GiverLink:
    """The caller's own link for giving instructions. It works for as long as they are in the study."""
    db, entry = request.db, request.entry
    if (await request.study()).file.givers is None:
        raise UserError(f"{entry.id} has no human givers: add `givers` to it.")
    id = await givers.enrol_member(db, entry.id, entry.version, request.account.id)
    token = Tokens(await db.secret(givers.TOKEN_SECRET)).issue(id)
    return api.GiverLink(f"{request.root and request.root + '/'}g/{entry.id}#{token}")


@put("/collaborators/{name:str}")
async def add_collaborator(request: Call, name: FromPath[str]) -> api.Invited:
    """Only an administrator can invite somebody new: whoever holds the link can take the name."""
    _require_owner(request)
    db, name, link = request.db, name.lower(), None
    account = await accounts.find(db, name)
    if account and account.id == request.entry.owner:
        raise UserError(f"{name} is the study's owner.")
    if account and not account.researcher:
        raise UserError(f"{name} is a team account, which cannot see a study.")
    if account:
        id = account.id
    else:
        if not request.account.admin:
            raise ProblemError(
                422, "no_such_account", "There is no such account. An administrator can make one."
            )
        id = await accounts.add(db, name)
        link = await accounts.issue_link(db, name, request.root)
    async with db.write() as connection:
        row = {"study": request.entry.id, "account": id}
        await connection.execute(db.insert(tables.collaborators).on_conflict_do_nothing(), row)
    return api.Invited(link)


@delete("/collaborators/{name:str}")
async def remove_collaborator(request: Call, name: FromPath[str]) -> None:
    if name.lower() != request.account.name:
        _require_owner(request)
    if account := await accounts.find(request.db, name):
        async with request.db.write() as connection:
            await connection.execute(
                tables.collaborators.delete().filter_by(study=request.entry.id, account=account.id)
            )


GENERAL = [options, upload_items, check_study, read_translation, list_studies, create_study]
OF_STUDY = [
    read_study,
    read_yaml,
    save_study,
    delete_study,
    change_status,
    read_effects,
    read_readiness,
    read_items,
    check_system,
    check_unsaved_system,
    become_giver,
    add_collaborator,
    remove_collaborator,
]
