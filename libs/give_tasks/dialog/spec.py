"""The task `dialog`."""

from give_core.seats import Seat
from give_plugins.spec import TaskSpec

SPEC = TaskSpec(
    name="dialog",
    title="Dialog",
    description="Chat with a system, and rate it or compare it with others.",
    seats=(Seat("participant"), Seat("system", "system", "partner")),
    languages="give_tasks.dialog:languages",
    rules="give_tasks.dialog.rules:Dialog",
    system="give_tasks.dialog.system:DialogSystem",
    summariser="give_tasks.dialog.summary:DialogSummariser",
    design="give_tasks.dialog.design:DialogDesign",
    inputs="give_tasks.dialog.inputs:ScenarioInputs",
    stand_in="give_tasks.dialog.stand_in:Chatter",
    report="give_tasks.dialog.report:DialogReport",
    export="give_tasks.dialog.conversations:DialogExport",
    llm="give_tasks.dialog.llm:LlmDialog",
    server="give_tasks.dialog.dialport.protocol:DialPort",
    baselines={
        "wordgame": "give_agents.wordgame:Wordgame",
        "reflective": "give_agents.reflective:Reflective",
    },
    players={
        "scripted": "give_tasks.dialog.users:Scripted",
        "llm-user": "give_tasks.dialog.users:LlmUser",
    },
)
