"""A system writes a story's missing sentence, guided by a simulated writer."""
