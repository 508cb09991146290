"""The built-in tasks. The platform reaches each one only through its `spec.py`."""
