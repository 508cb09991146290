"""Where an installation keeps its data."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from give_runtime import smtp
from give_schemas.errors import UserError

DEFAULT_DATA = Path(".give")
MAX_PARTITIONS = 32
SCHEMES = {
    "GIVE_AMQP_URL": ("amqp", "amqps"),
    "GIVE_REDIS_URL": ("redis", "rediss", "unix"),
    "GIVE_DATABASE_URL": ("postgresql", "postgres", "postgresql+asyncpg"),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """An installation's settings.

    With the three addresses this is the deployed form; without, the embedded one, which uses `data`.
    """

    amqp_url: str = field(default="", repr=False)
    """RabbitMQ's address. Set all three servers' addresses, or none for the embedded form."""
    redis_url: str = field(default="", repr=False)
    """Redis's address, or up to 32 addresses with spaces between them."""
    database_url: str = field(default="", repr=False)
    """PostgreSQL's address."""
    namespace: str = "give"
    """The PostgreSQL schema, and the prefix of keys and queues. It keeps installations apart."""
    data: Path = DEFAULT_DATA
    max_episodes: int = 2_500
    """Newcomers wait while this many episodes are running."""
    slow_ms: int = 50
    """Newcomers wait while a matchmaker has 200 episodes, and commands take this long beyond batching."""
    world_busy_percent: int = 50
    """A matchmaker fills one world replica until that uses so much of a core. 0 spreads episodes evenly."""
    public_url: str = ""
    """The platform's root as people reach it, with no final slash. Links are made from it."""
    proxies: int = 0
    """How many proxies in a row stand before the services, each adding to `X-Forwarded-For`."""
    joins_per_hour: int = 2_000
    """How many newcomers a matchmaker takes from one address, at once or in an hour. 0 for no limit."""
    public_amqp_url: str = ""
    """The broker's scheme, host and port as teams reach it. Without it they get no broker accounts."""
    amqp_management_url: str = field(default="", repr=False)
    """RabbitMQ's management API, for teams' accounts. Without it, `rabbitmqctl` is used."""
    smtp_url: str = field(default="", repr=False)
    """The mail server. Without it nothing is mailed."""
    mail_from: str = ""
    """The sender of mail."""

    @property
    def deployed(self) -> bool:
        return bool(self.database_url)

    @property
    def redis_urls(self) -> list[str]:
        """One address for each partition. There are as many log queues."""
        return self.redis_url.split()

    @classmethod
    def from_environment(cls, data: Path = DEFAULT_DATA) -> "Settings":
        urls = {name: os.environ.get(name, "").strip() for name in SCHEMES}
        if any(urls.values()):
            for name, url in urls.items():
                for each in url.split() if url and name == "GIVE_REDIS_URL" else [url]:
                    _check_url(name, each)
        namespace = os.environ.get("GIVE_NAMESPACE") or "give"
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,47}", namespace):
            raise UserError(f"GIVE_NAMESPACE is {namespace!r}: use up to 48 letters, digits, `_` and `-`.")
        amqp, redis, database = urls.values()
        if not len(redis.split()) == len(set(redis.split())) <= MAX_PARTITIONS:
            raise UserError(f"GIVE_REDIS_URL may hold up to {MAX_PARTITIONS} addresses, each of them once.")
        smtp_url, mail_from = _mail()
        return cls(
            amqp_url=amqp,
            redis_url=redis,
            database_url=database,
            namespace=namespace,
            data=data,
            max_episodes=_whole("GIVE_MAX_EPISODES", cls.max_episodes),
            slow_ms=max(1, _whole("GIVE_SLOW_MS", cls.slow_ms)),
            world_busy_percent=_whole("GIVE_WORLD_BUSY_PERCENT", cls.world_busy_percent),
            public_url=_public_url(),
            proxies=_whole("GIVE_PROXIES", cls.proxies),
            joins_per_hour=_whole("GIVE_JOINS_PER_HOUR", cls.joins_per_hour),
            public_amqp_url=_address(
                "GIVE_PUBLIC_AMQP_URL", r"amqps?://[^\s/?#@]+", "amqps://example.org:5671"
            ),
            amqp_management_url=_address(
                "GIVE_AMQP_MANAGEMENT_URL", r"https?://[^\s?#]+", "http://localhost:15672"
            ),
            smtp_url=smtp_url,
            mail_from=mail_from,
        )


def _public_url() -> str:
    url = os.environ.get("GIVE_PUBLIC_URL", "").strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
        raise UserError(f"GIVE_PUBLIC_URL is {url!r}: write it like https://example.org/give")
    return url


def _mail() -> tuple[str, str]:
    url = _address(
        "GIVE_SMTP_URL", r"smtp(s|\+starttls)?://[^\s/?#]+", "smtp+starttls://USER:PASSWORD@example.org:587"
    )
    sender = os.environ.get("GIVE_MAIL_FROM", "").strip()
    if url.startswith("smtp://") and "@" in url:
        raise UserError("GIVE_SMTP_URL would send a password unencrypted: use smtp+starttls:// or smtps://")
    if not unquote(url).isascii():
        raise UserError("GIVE_SMTP_URL may hold only ASCII characters, even in its password.")
    if url and not smtp.is_address(sender):
        raise UserError(f"GIVE_MAIL_FROM is {sender!r}: with GIVE_SMTP_URL, set it like give@example.org")
    return url, sender


def _address(name: str, pattern: str, example: str) -> str:
    """The error does not repeat the value, which may hold a password."""
    url = os.environ.get(name, "").strip().rstrip("/")
    try:
        if not url or (re.fullmatch(pattern, url) and urlsplit(url).hostname and urlsplit(url).port != 0):
            return url
    except ValueError:
        pass
    raise UserError(f"{name} is not an address of the form {example}")


def _whole(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal():
        raise UserError(f"{name} is {text!r}, which is not a whole number.")
    return int(text)


def _check_url(name: str, url: str) -> None:
    if not url:
        raise UserError(f"{name} is not set. Set all of {', '.join(SCHEMES)}, or none to run embedded.")
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 - reading it checks it
    except ValueError:
        raise UserError(f"{name} is not an address: its host or port is malformed.") from None
    if parts.scheme not in SCHEMES[name]:
        raise UserError(f"{name} must begin with {SCHEMES[name][0]}://")


def without_secrets(url: str) -> str:
    """An address as it may be logged."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
