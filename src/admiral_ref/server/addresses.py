"""Where to listen, and by which address a phone in the room will most likely find us. Nothing is sent."""

import os
import re
import socket
from collections.abc import Iterator
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr
import psutil

from admiral_ref.files.io.faults import bad_file

USUAL_PORT = 8642
_EVERYWHERE = (None, "", "0.0.0.0", "::")
# Adapters of containers, virtual machines and tunnels, which a phone can seldom reach.
_VIRTUAL = re.compile(
    r"docker|podman|^lx[cd]|^incus|^cni|^flannel|^br-|^bridge\d|veth|virbr|vbox|virtual|vmnet|vmware|^vnic|wsl|hyper-v"
    r"|tun|^tap|^wg|wireguard|tailscale|^zt|zerotier|vpn",
    re.I,
)
# A Mac laptop's Wi-Fi is en0.
_WIRELESS = re.compile(r"^wl|wlan|wi-?fi|wireless|802\.11|^en0$", re.I)


class _Address(NamedTuple):
    """One of this machine's addresses. Those that a phone is likelier to reach sort first."""

    is_link_local: bool
    is_virtual: bool
    is_wired: bool
    is_public: bool
    is_not_of_a_home: bool
    ip: str


def addresses(host: str | None) -> list[str]:
    """Return the addresses at which phones may find the server, the likeliest first."""
    if host and host not in _EVERYWHERE:
        return [host]
    return list(dict.fromkeys([*(each.ip for each in sorted(_connected_addresses())), "127.0.0.1"]))


def lacks_a_network(host: str | None) -> bool:
    """Say whether the address is ours to choose, and none looks like one that a phone could reach."""
    return host in _EVERYWHERE and all(each.is_link_local or each.is_virtual for each in _connected_addresses())


def _connected_addresses() -> Iterator[_Address]:
    """Yield the IPv4 addresses of the adapters that have a link, leaving out loopback."""
    unplugged = _unplugged_adapters()
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            # On Windows an adapter has its maker's description, and its addresses have the name that users see.
            names = (adapter.nice_name, each.nice_name)
            if not isinstance(each.ip, str) or each.nice_name in unplugged:
                continue
            if not ((address := IPv4Address(each.ip)).is_loopback or address.is_unspecified):
                yield _Address(
                    is_link_local=address.is_link_local,
                    is_virtual=any(map(_VIRTUAL.search, names)),
                    is_wired=not any(map(_WIRELESS.search, names)),
                    is_public=not address.is_private,
                    is_not_of_a_home=not each.ip.startswith("192.168."),
                    ip=each.ip,
                )


def _unplugged_adapters() -> set[str]:
    """Return the names of the adapters that have no link, though they may keep their addresses."""
    try:
        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except OSError:
        return set()


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def listen(host: str | None, port: int | None, last_port: int) -> socket.socket:
    """Open the listening socket, or raise `BadFile`. With no port asked for, try that of the old links, then any."""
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
