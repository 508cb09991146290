"""`give bench`. docs/explanation/benchmarks.md describes the method."""

from give_tasks.hunt.commands.bench.command import bench

__all__ = ["bench"]
