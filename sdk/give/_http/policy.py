"""Which addresses may be called."""

import os
import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from give_schemas.errors import UserError

VARIABLE = "GIVE_ALLOW_ADDRESSES"

_NAT64 = IPv6Network("64:ff9b::/96")
_UNICAST = IPv6Network("2000::/3")
# Python's own tables call some of these global, depending on its version.
_SPECIAL = (IPv4Network("192.0.0.0/24"), IPv4Network("192.88.99.0/24"), IPv6Network("2001::/23"))
_HOST = re.compile(r"([a-z0-9_-]+\.)*[a-z_][a-z0-9_-]*")


@dataclass(frozen=True)
class AddressPolicy:
    """Public addresses are always allowed. The fields say which others are."""

    everything: bool = False
    networks: tuple[IPv4Network | IPv6Network, ...] = ()
    hosts: frozenset[str] = frozenset()

    @classmethod
    def from_environment(cls, *, deployed: bool) -> "AddressPolicy":
        return cls.parse(os.environ.get(VARIABLE, "").strip() or ("public" if deployed else "all"))

    @classmethod
    def parse(cls, text: str) -> "AddressPolicy":
        words = set(text.lower().replace(",", " ").split())
        networks, hosts = [], set()
        for word in sorted(words - {"all", "public"}):
            try:
                networks.append(ip_network(word))
            except ValueError:
                if not _HOST.fullmatch(word.removesuffix(".")):
                    raise UserError(
                        f"{VARIABLE} holds {word!r}. List addresses, networks such as 10.1.0.0/16 and "
                        "host names, all without ports, or write `all` or `public`."
                    ) from None
                hosts.add(word.removesuffix("."))
        return cls("all" in words, tuple(networks), frozenset(hosts))

    def allows(self, host: str, address: str) -> bool:
        """Whether `address`, to which `host` has resolved, may be connected to."""
        if self.everything or host.lower().removesuffix(".") in self.hosts:
            return True
        ip = ip_address(address)
        if isinstance(ip, IPv6Address):
            ip = ip.ipv4_mapped or ip
        return _is_public(ip) or any(ip in network for network in self.networks)


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    if isinstance(ip, IPv6Address):
        if carried := IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.sixtofour:
            return _is_public(carried)
        if ip not in _UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in _SPECIAL)
