"""The task `rating`."""

from give_core.seats import Seat
from give_plugins.spec import CliCommand, TaskSpec

SPEC = TaskSpec(
    name="rating",
    title="Rating",
    description="Rate, label or compare stored texts and dialogs.",
    seats=(Seat("participant"),),
    languages="give_tasks.rating:languages",
    rules="give_tasks.rating.rules:Rating",
    summariser="give_tasks.rating.summary:RatingSummariser",
    design="give_tasks.rating.design:RatingDesign",
    stand_in="give_tasks.rating.stand_in:Rater",
    training="give_tasks.rating.training:RatingTraining",
    report="give_tasks.rating.report:RatingReport",
    export="give_tasks.rating.tables:RatingExport",
    study_commands={
        "judge": CliCommand("give_tasks.rating.commands:judge", "Have a model rate a study's items."),
        "import-ratings": CliCommand("give_tasks.rating.commands:import_ratings", "Add ratings from a file."),
        "remove-ratings": CliCommand(
            "give_tasks.rating.commands:remove_ratings", "Remove a judge's ratings, or imported ones."
        ),
    },
)
