"""Where a model's address, settings and key come from."""

import os
from collections.abc import Mapping
from pathlib import Path

import msgspec

from give._http.policy import AddressPolicy
from give._llm.client import Client, base_url
from give_files.text import read_short_text
from give_schemas.errors import UserError
from give_schemas.study import LLM_KEY_PREFIX, Endpoint, LlmSettings

SYSTEM = "GIVE_LLM_"
PLAYER = "GIVE_PLAYER_LLM_"
MAX_PROMPT_CHARS = 20_000

_RANGES = {
    "model": "a name of 1 to 150 characters",
    "key_variable": f"a variable's name that begins with {LLM_KEY_PREFIX}, never the key itself",
    "temperature": "a number from 0 to 2",
    "max_tokens": "a whole number from 1 to 32768",
    "timeout_seconds": "more than 0 and at most 86400",
    "requests_per_minute": "a number from 0.1 to 1000000",
    "concurrency": "a whole number from 1 to 1000",
    "vision": "true or false",
    "extra": 'a JSON object, such as {"top_p": 0.9}',
}


def read_prompt(path: Path) -> str:
    if not (text := read_short_text(path, MAX_PROMPT_CHARS, "a prompt").strip()):
        raise UserError(f"{path}: the prompt is empty")
    return text


def make_settings(values: Mapping[str, str], prefix: str | None = None) -> LlmSettings:
    """From options or variables, in which `prompt` names a file. No message repeats a value."""
    fields: dict[str, object] = dict(values)
    if "prompt" in values:
        fields["prompt"] = read_prompt(Path(values["prompt"]))
    try:
        if "extra" in values:
            fields["extra"] = msgspec.json.decode(values["extra"], type=dict)
        return msgspec.convert(fields, LlmSettings, strict=False)
    except (ValueError, RecursionError) as error:
        name = next((name for name in _RANGES if f"$.{name}" in str(error)), "extra")
        variable = f" (or {prefix}{name.upper()})" if prefix else ""
        raise UserError(f"--{name.replace('_', '-')}{variable} must be {_RANGES[name]}") from None


def from_environment(prefix: str = SYSTEM, options: Mapping[str, str] = {}) -> Client:
    """The client that variables such as GIVE_LLM_URL describe. `options` go before them.

    Another prefix that sets no address borrows all of GIVE_LLM_… but the prompt.
    """
    values = _variables(prefix) | dict(options)
    if "url" not in values and prefix != SYSTEM:
        values = {name: value for name, value in _variables(SYSTEM).items() if name != "prompt"} | values
    if not {"url", "model"} <= values.keys():
        raise UserError(
            f"llm has no default endpoint: set {prefix}URL to the address of an OpenAI-compatible server, "
            f"such as http://localhost:8080/v1, and {prefix}MODEL to the model's name"
        )
    url, key = values.pop("url"), values.pop("key", "")
    return Client(url, make_settings(values, prefix), key=key)


def from_endpoint(endpoint: Endpoint, policy: AddressPolicy) -> Client:
    """Researchers write endpoints, so a key is released only to the address that the operator gave it."""
    if endpoint.llm is None:
        raise UserError("an endpoint with the protocol openai needs `llm`, with the model's name")
    key = ""
    if variable := endpoint.llm.key_variable:
        binding = f"{SYSTEM}URL_{variable.removeprefix(LLM_KEY_PREFIX)}"
        key, address = os.environ.get(variable, ""), os.environ.get(binding, "")
        if not (variable.startswith(LLM_KEY_PREFIX) and key and address):
            raise UserError(f"the gateway's operator must set both {variable} and {binding}")
        if base_url(address) != base_url(endpoint.url):
            raise UserError(f"{variable} may be sent only to the address in {binding}, and this is another")
    return Client(endpoint.url, endpoint.llm, key=key, policy=policy)


def _variables(prefix: str) -> dict[str, str]:
    names = {"url", "key", *LlmSettings.__struct_fields__} - {"key_variable"}
    return {name: value for name in names if (value := os.environ.get(prefix + name.upper(), "").strip())}
