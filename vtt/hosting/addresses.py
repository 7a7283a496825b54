"""The addresses at which people reach this server."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

# Each with the address by which this computer reaches a server bound to it.
EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
DEFAULT_PORTS = {"http": 80, "https": 443}


def public_origin(url: str) -> str:
    """`url` as a browser writes it in an Origin header. Raises ValueError if it is more."""
    if not url:
        return ""
    parts = urlsplit(url.strip())
    if parts.scheme not in DEFAULT_PORTS or not parts.hostname:
        raise ValueError(f"{url!r} is not a full address such as https://table.example.org.")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError(
            f"{url!r} has more than a host and port. Riposte cannot live under a path: "
            "give it a name of its own, such as https://table.example.org."
        )
    return origin(parts.hostname.encode("idna").decode(), parts.port, parts.scheme)


def origin(host: str, port: int | None, scheme: str = "http") -> str:
    name = f"[{host}]" if ":" in host else host
    usual = port in (None, DEFAULT_PORTS[scheme])
    return f"{scheme}://{name}" if usual else f"{scheme}://{name}:{port}"


def lan_origin(host: str, port: int) -> str:
    """Where others on the network find a server bound to `host`; empty if they cannot."""
    address = _outward_address() if host in EVERY_INTERFACE else host
    return "" if is_loopback(address) else origin(address, port)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _outward_address() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a datagram socket only picks a route; nothing is sent.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return "127.0.0.1"
        return str(probe.getsockname()[0])
