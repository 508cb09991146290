"""The inside of `give.players`."""
