"""The platform's own subcommands of `give`: where each is, and its line of help."""

COMMANDS = {
    "worker": ("give_cli.worker:worker", "Serve a system to a running platform."),
    "task": ("give_cli.task.command:app", "List, run and write tasks."),
    "report": ("give_cli.report:report", "Show the results of a study or a run."),
    "replay": ("give_cli.replay:replay", "Play a stored game back in the browser."),
    "export": ("give_cli.export:export", "Write episodes, events and answers to files."),
    "serve": ("give_cli.serve:serve", "Run one service, or all of them."),
    "study": ("give_cli.study:app", "Check, apply and show studies."),
    "system": ("give_cli.system:app", "Manage the systems that may connect."),
    "account": ("give_cli.account:app", "Manage the console's accounts."),
    "dead-letters": ("give_cli.dead_letters:app", "List and replay the log messages that were set aside."),
    "migrate": ("give_cli.upkeep:migrate", "Bring the database up to this version."),
    "backup": ("give_cli.upkeep:backup", "Write a deployed platform's database to a file."),
    "erasures": ("give_cli.upkeep:erasures", "Print the erasures that a restore must repeat."),
    "restore": ("give_cli.upkeep:restore", "Go back to a backup, and keep the erased erased."),
}
