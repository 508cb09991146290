"""The published JSON Schemas."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

FOLDER = Path(__file__).parents[2] / "schemas/json"


@cache
def validator(name):
    return Draft202012Validator(json.loads((FOLDER / f"{name}.json").read_bytes()))
