"""What a system's author imports."""
