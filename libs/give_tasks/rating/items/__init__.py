"""The items of rating studies: read from a researcher's file, checked against the questions, and stored."""

from give_tasks.rating.items.checks import check_items
from give_tasks.rating.items.files import MAX_BYTES
from give_tasks.rating.items.loading import read_file, read_items, read_path
from give_tasks.rating.items.sample import sample_items
from give_tasks.rating.items.store import decode_items, encode_items, load_items, store_items

__all__ = [
    "MAX_BYTES",
    "check_items",
    "decode_items",
    "encode_items",
    "load_items",
    "read_file",
    "read_items",
    "read_path",
    "sample_items",
    "store_items",
]
