"""`make test-upgrade`: from a real installation of an earlier release."""
