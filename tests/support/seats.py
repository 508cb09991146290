from give_core.seats import CLOCK


def seat_of(task, command):
    """The first seat that may send a command."""
    return next((seat for seat, kinds in task.commands.items() if isinstance(command, kinds)), CLOCK)


def released_seats(rules):
    """A task's seats, and `system`, which 0.1.0 recorded even for a task that never seats one."""
    return dict.fromkeys((*rules.seats, "system"))
