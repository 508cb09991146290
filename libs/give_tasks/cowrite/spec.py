"""The task `cowrite`."""

from give_core.seats import Seat
from give_plugins.spec import TaskSpec

SPEC = TaskSpec(
    name="cowrite",
    title="Story co-writing",
    description="Write the missing sentence of a story, with a simulated writer.",
    seats=(Seat("system", "system"),),
    rules="give_tasks.cowrite.rules:Cowrite",
    system="give_tasks.cowrite.system:CowriteSystem",
    summariser="give_tasks.cowrite.summary:CowriteSummariser",
    inputs="give_tasks.cowrite.inputs:CowriteInputs",
    report="give_tasks.cowrite.report:CowriteReport",
    export="give_tasks.cowrite.tables:CowriteExport",
    transcriber="give_tasks.cowrite.transcript:CowriteTranscriber",
    llm="give_tasks.cowrite.llm:LlmCowrite",
    baselines={
        "keywords": "give_agents.cowrite:Keywords",
        "ngram": "give_agents.cowrite:Ngram",
        "seq2seq": "give_agents.pretrained.seq2seq:Seq2seq",
    },
)
