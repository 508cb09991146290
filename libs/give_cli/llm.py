"""The options with which commands describe a language model."""

from dataclasses import asdict, dataclass
from typing import Annotated

from cyclopts import Parameter


@Parameter(name="*", group="Language model")
@dataclass(frozen=True, kw_only=True)
class LlmOptions:
    model: str | None = None
    """The model's name, as its OpenAI-compatible server knows it."""
    prompt: str | None = None
    """A text file to use in place of the built-in prompt."""
    temperature: float | None = None
    """By default 0."""
    max_tokens: int | None = None
    """The length of an answer. By default 200."""
    timeout_seconds: float | None = None
    """For an answer, with all waiting and retrying. By default 25."""
    requests_per_minute: float | None = None
    """For all episodes together. By default there is no limit."""
    concurrency: int | None = None
    """Requests at once, for all episodes together. By default 8."""
    extra: str | None = None
    """More fields for each request, as a JSON object."""
    vision: Annotated[bool | None, Parameter(negative="")] = None
    """Show the model what the hunt's player sees, as a picture."""

    def given(self, **more: str | None) -> dict[str, str]:
        return {name: str(value) for name, value in (asdict(self) | more).items() if value is not None}


NO_OPTIONS = LlmOptions()
