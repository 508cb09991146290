"""The inside of `give.llm`."""
