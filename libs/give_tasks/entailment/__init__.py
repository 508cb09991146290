"""Three-way textual entailment, one pair to an episode."""
