"""Lists the installed tasks, with what the editor needs for a task that has no sections of its own."""

from litestar import Router, get

from give_plugins.forms import form_fields
from give_runtime.logs import describe, warn_rarely
from give_schemas.task_pages import SeatOption, TaskOption, TemplateOption
from give_studies.catalogue import Template, template_files
from give_studies.design import Design, designs


@get("/tasks", sync_to_thread=True)
def list_tasks() -> list[TaskOption]:
    """A task that cannot be loaded is left out."""
    templates, found = template_files(), []
    for task, design in designs().items():
        try:
            found.append(_option(design, templates))
        except Exception as error:
            warn_rarely("a task cannot be listed", task=task, error=describe(error))
    return found


def own_routes() -> list[Router]:
    """The routes that tasks add to the console. Those that cannot be loaded are left out."""
    routers = []
    for task, design in designs().items():
        try:
            if routes := design.spec.load("console_routes"):
                routers.append(Router(f"/tasks/{task}", route_handlers=routes))
        except Exception as error:
            warn_rarely("a task's routes cannot be loaded", task=task, error=describe(error))
    return routers


def _option(design: Design, templates: dict[str, Template]) -> TaskOption:
    spec = design.spec
    return TaskOption(
        name=spec.name,
        title=spec.title or spec.name,
        seats=tuple(SeatOption(seat.name, seat.default) for seat in spec.seats),
        baselines=tuple(spec.baselines),
        players=tuple(spec.players),
        settings=form_fields(design.settings_struct()),
        templates=tuple(
            TemplateOption(name, each.file.title, each.description)
            for name, each in templates.items()
            if each.file.task == spec.name
        ),
    )
