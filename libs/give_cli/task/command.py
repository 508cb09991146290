"""`give task`, with a subcommand of `run` for each installed task."""

from cyclopts import App

from give_cli.plugins import load_specs
from give_plugins.spec import TaskSpec

app = App(name="task")
app.command("give_cli.task.listing:list_tasks", name="list", help="Show the installed tasks.")
app.command("give_cli.task.new:new", name="new", help="Write a small task that works, as a package.")
_run = App(name="run", help="Have systems play a task with no people, and show their measures.")
app.command(_run)
for _name, _spec in load_specs().items():
    _help = _spec.description if isinstance(_spec, TaskSpec) else "Broken: see `give task list`."
    _run.command(f"give_cli.task.run:run_the_{_name}", name=_name, help=_help or "Play this task.")
