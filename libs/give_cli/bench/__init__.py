"""`give bench`. docs/benchmarks.md describes the method."""

from give_cli.bench.command import bench

__all__ = ["bench"]
