"""The task `language`."""

from give_core.seats import Seat
from give_plugins.spec import TaskSpec

SPEC = TaskSpec(
    name="language",
    title="Language learning",
    description="Learn an unknown language from pictures.",
    seats=(Seat("system", "system"),),
    rules="give_tasks.language.rules:LanguageLesson",
    system="give_tasks.language.system:LanguageSystem",
    summariser="give_tasks.language.summary:LanguageSummariser",
    inputs="give_tasks.language.inputs:LanguageInputs",
    report="give_tasks.language.report:LanguageReport",
    export="give_tasks.language.tables:LanguageExport",
    transcriber="give_tasks.language.transcript:LanguageTranscriber",
    llm="give_tasks.language.llm:LlmLanguage",
    baselines={
        "associative": "give_agents.language:Associative",
        "silent": "give_agents.language:Silent",
        "random": "give_agents.language:RandomWord",
    },
)
