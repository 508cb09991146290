"""People who give the instructions: their arrival, their waiting room and their end of a game."""
