"""The task `entailment`."""

from give_core.seats import Seat
from give_plugins.spec import CliCommand, TaskSpec

SPEC = TaskSpec(
    name="entailment",
    title="Textual entailment",
    description="Decide whether a text entails a hypothesis.",
    seats=(Seat("system", "system"),),
    rules="give_tasks.entailment.rules:Entailment",
    system="give_tasks.entailment.system:EntailmentSystem",
    summariser="give_tasks.entailment.summary:EntailmentSummariser",
    inputs="give_tasks.entailment.inputs:EntailmentInputs",
    report="give_tasks.entailment.report:EntailmentReport",
    export="give_tasks.entailment.tables:EntailmentExport",
    transcriber="give_tasks.entailment.transcript:EntailmentTranscriber",
    llm="give_tasks.entailment.llm:LlmEntailment",
    recorded="give_tasks.entailment.rte.recorded:recorded_system",
    baselines={
        "overlap": "give_agents.entailment:Overlap",
        "majority": "give_agents.entailment:Majority",
        "nli": "give_agents.pretrained.nli:Nli",
    },
    commands={
        "rte": CliCommand(
            "give_tasks.entailment.rte.command:app", "Check, score and write entailment run files."
        ),
    },
    challenge="give_tasks.entailment.challenge.kind:EntailmentChallenge",
)
