"""The task `hunt`."""

from give_core.seats import Seat
from give_plugins.spec import CliCommand, TaskSpec

SPEC = TaskSpec(
    name="hunt",
    title="Treasure hunt",
    description="Find the trophy in a 3D world by following a guide's instructions.",
    seats=(Seat("participant", label="player"), Seat("system", "system", "guide")),
    languages="give_tasks.hunt:languages",
    rules="give_tasks.hunt.rules:Hunt",
    system="give_tasks.hunt.sdk.system:NlgSystem",
    summariser="give_tasks.hunt.analysis.summary:HuntSummariser",
    design="give_tasks.hunt.design:HuntDesign",
    stand_in="give_tasks.hunt.stand_in:NoisyPlayer",
    report="give_tasks.hunt.analysis.report:HuntReport",
    export="give_tasks.hunt.analysis.tables:HuntExport",
    llm="give_tasks.hunt.llm.guide:LlmGuide",
    adapter="give_tasks.hunt.grid_telling:GridTelling",
    aid="give_tasks.hunt.aid:PlanAid",
    challenge="give_tasks.hunt.challenge.kind:HuntChallenge",
    console_routes="give_tasks.hunt.editor.routes:ROUTES",
    training="give_tasks.hunt.training:HuntTraining",
    environments={
        "give/Hunt-v0": "give_tasks.hunt.env.follower:HuntEnv",
        "give/HuntGiver-v0": "give_tasks.hunt.env.giver:HuntGiverEnv",
    },
    baselines={
        "landmark": "give_agents.landmark:Landmark",
        "stepwise": "give_agents.stepwise:Stepwise",
        "warmcold": "give_agents.warmcold:Warmcold",
    },
    players={
        "careful": "give_agents.players:Careful",
        "noisy": "give_agents.players:Noisy",
    },
    commands={
        "demo": CliCommand(
            "give_tasks.hunt.commands.demo:demo",
            "Run the whole platform with baseline systems, and open a game.",
        ),
        "play": CliCommand(
            "give_tasks.hunt.commands.play:play", "Play against one system, with debugging panels."
        ),
        "simulate": CliCommand(
            "give_tasks.hunt.commands.simulate:simulate", "Have simulated players try systems."
        ),
        "world": CliCommand("give_tasks.hunt.commands.world:app", "Check, draw, solve and generate worlds."),
        "bench": CliCommand(
            "give_tasks.hunt.commands.bench:bench", "Start the services and measure them under load."
        ),
    },
)
