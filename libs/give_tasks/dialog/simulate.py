"""`give simulate --scenarios FILE`"""

from rich.console import Console

from give_analysis.report.build import make_report
from give_analysis.report.model import Report
from give_analysis.report.terminal import print_report
from give_analysis.scope import Scope
from give_cli.output import print_json, tell
from give_cli.running import run
from give_cli.task.run import Options, run_task
from give_runtime.settings import Settings
from give_store.database import open_database
from give_tasks.dialog.inputs import ScenarioInputs

SHOWN = {"success": "solved", "turns": "turns", "tokens": "tokens", "latency_seconds": "response_seconds"}
"""The measures of `--json`, with their ids in the report."""


def simulate_users(options: Options, trials: int | None) -> None:
    """Play the scenarios, and show the run's report."""
    inputs = ScenarioInputs() if trials is None else ScenarioInputs(trials=trials)
    inputs.task = "dialog"
    result = run_task(inputs, options, quiet=True)
    report = run(_report(Settings.from_environment(options.data), result.run))
    if not options.json:
        print_report(report, Console(highlight=False))
        for failure in result.failures[:5]:
            tell(f"{failure.system}, {failure.count:,} × {failure.cause[:200]}")
        tell(f"\nFor plots and transcripts: give report --run {result.run} --html report.html")
        return
    systems = {
        system.system: {
            "conversations": system.games,
            **{
                key: report.measures[id].estimates.get(label)
                for key, id in SHOWN.items()
                if id in report.measures
            },
            "pass_k": report.details.get("pass_k", {}).get(label, {}),
        }
        for label, system in report.systems.items()
    }
    common = {
        "run": result.run,
        "simulated": True,
        "player": result.seats["participant"],
        "seed": result.seed,
    }
    print_json(common | {"systems": systems, "failures": result.failures, "headline": report.headline})


async def _report(settings: Settings, id: str) -> Report:
    async with open_database(settings, create=False) as db:
        return await make_report(db, Scope(run=id))
