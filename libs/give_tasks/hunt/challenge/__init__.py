"""A hunt's challenge: teams connect systems and qualify, and a study with people ranks them."""
