"""Moved to `give.worker`."""

from give.worker import LLM, baseline_names, load_prepared, load_system, run_file, split_spec, system_name

BUILT_IN = (*baseline_names(), LLM)

__all__ = ["BUILT_IN", "LLM", "load_prepared", "load_system", "run_file", "split_spec", "system_name"]
