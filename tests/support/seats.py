from give_core.seats import CLOCK


def seat_of(task, command):
    """The first seat that may send a command."""
    return next((seat for seat, kinds in task.commands.items() if isinstance(command, kinds)), CLOCK)
