"""Where to listen, and by which address a phone in the room will most likely find us. Nothing is sent."""

import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr

from admiral_ref.files.faults import bad_file

USUAL_PORT = 8642
_EVERYWHERE = ("", "0.0.0.0", "::")
# Adapters of containers, virtual machines and tunnels, which no phone can reach.
_VIRTUAL = re.compile(
    r"docker|^br-|veth|virbr|vbox|virtual|vmnet|vmware|wsl|hyper-v|tun|^tap|^wg|tailscale|^zt|vpn", re.I
)


def addresses(host: str | None) -> list[str]:
    """The likeliest first."""
    if host is not None and host not in _EVERYWHERE:
        return [host]
    found = [
        (_rank(IPv4Address(each.ip), adapter.nice_name), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return list(dict.fromkeys([*(ip for rank, ip in sorted(found) if not rank[0]), "127.0.0.1"]))


def _rank(address: IPv4Address, adapter: str) -> tuple[bool, ...]:
    is_home = str(address).startswith("192.168.")
    return (
        address.is_loopback,
        address.is_link_local,
        bool(_VIRTUAL.search(adapter)),
        not address.is_private,
        not is_home,
    )


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def listen(host: str | None, port: int | None, last_port: int) -> socket.socket:
    """With no port asked for, the one in the old links, so that they go on working. Failing that, any."""
    family = socket.AF_INET6 if host and ":" in host else socket.AF_INET
    reason = ""
    for each in [last_port or USUAL_PORT, 0] if port is None else [port]:
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            # A restart must not wait for the old connections to die. On Windows this flag would share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            listener.bind((host or "", each))
            listener.listen(128)
        except (OSError, TypeError, UnicodeError) as error:
            listener.close()
            reason = getattr(error, "strerror", None) or str(error)
        else:
            return listener
    raise bad_file(f"{host or '*'}:{port or 0}", "serve.cannot_listen", reason=reason)
