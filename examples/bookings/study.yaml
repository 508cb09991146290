# People get the same scenarios as the simulated users. Serve each desk with, for example:
# give worker examples/bookings/desk.py:Desk
id: bookings
title: Try a restaurant's booking desk
task: dialog
introduction: You will chat twice with a booking desk. Each time, a card says what you want.
systems: [desk, hasty-desk]
dialog: {scenarios: scenarios.yaml, min_turns: 1}
