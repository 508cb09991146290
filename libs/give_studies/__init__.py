"""Studies: their files, checks, conditions, questionnaires and recruitment."""
