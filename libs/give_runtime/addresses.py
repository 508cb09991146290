"""The network address of a visitor, for the limits that count by address."""

from ipaddress import IPv6Address, ip_address, ip_network


def visitor_address(peer: str, forwarded: str, proxies: int) -> str:
    """Find a visitor's address behind so many proxies.

    Each proxy adds to `X-Forwarded-For` whom it heard from. What stands before that may be made up.
    """
    hops = [*filter(None, map(str.strip, forwarded.split(","))), peer]
    text = hops[max(0, len(hops) - 1 - proxies)]
    if text.startswith("[") or text.count(":") == 1:  # Some proxies add the port.
        text = text.lstrip("[").partition("]" if "]" in text else ":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):  # One subscriber has a whole network.
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False))
    return str(address)
