"""Finds a pretrained model, and runs it beside the worker's event loop."""

import asyncio
import hashlib
import importlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from give import UserError

T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "model")
"""PyTorch uses every core for one call, and a tokeniser cannot be shared between threads."""


class Pretrained(NamedTuple):
    source: str
    """The variable and its value, for messages."""
    network: Any
    tokeniser: Any
    torch: Any
    """The module."""
    identity: str
    """The model's name and a hash of its weights, for a system's version."""


def load(variable: str, default: str, kind: str) -> Pretrained:
    """The model that a variable names, on the hub or as a folder. `kind` is a class of transformers."""
    try:
        torch, transformers = map(importlib.import_module, ("torch", "transformers"))
    except ModuleNotFoundError as error:
        raise UserError(
            f"this baseline needs the extra `models`, and {error.name} is not installed. "
            "In the project's folder, run: pip install '.[models]'"
        ) from None
    name = os.environ.get(variable, "").strip() or default
    source, folder = f"{variable}={name}", Path(name).expanduser()
    if folder.is_dir():
        if not (folder / "config.json").is_file():
            raise UserError(f"{source}: the folder has no config.json, so it holds no saved model")
        name = str(folder)
    elif folder.is_absolute() or name.startswith("."):
        raise UserError(f"{source}: there is no such folder")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        network, found = getattr(transformers, kind).from_pretrained(
            name, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
        )
        tokeniser = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # The hub, the readers of weights and the tokenisers each have their own.
        cause = str(error).strip().partition("\n")[0][:400]
        raise UserError(f"{source}: the model could not be loaded: {cause}") from None
    if missing := sorted(found["missing_keys"]):
        raise UserError(
            f"{source}: the model was not trained for this job: it has no weights for {missing[0]}"
        )
    if len(tokeniser) < network.config.vocab_size / 2:  # Without its files, an empty one is made up.
        raise UserError(f"{source}: the model's tokeniser is missing: save it in the same folder")
    digest = hashlib.sha256()
    for weights in network.parameters():
        digest.update(weights.detach().contiguous().numpy())
    identity = f"{Path(os.path.normpath(folder.absolute())).name[:150]}@{digest.hexdigest()[:12]}"
    return Pretrained(source, network.eval(), tokeniser, torch, identity)


async def in_turn(work: Callable[[], T]) -> T:
    """Wait for the model's thread. The work of an episode that ends meanwhile is never begun."""
    return await asyncio.get_running_loop().run_in_executor(_thread, work)
