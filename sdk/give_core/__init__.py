"""What a task is made of: seats, rules, the engine and measures. Nothing here does I/O."""
