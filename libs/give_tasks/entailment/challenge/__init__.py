"""An entailment challenge, to which teams submit run files. `give_schemas.submissions` has the routes."""
