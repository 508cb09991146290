"""The treasure hunt as a system sees it."""
