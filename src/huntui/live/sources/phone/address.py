"""Where a phone finds the page: an address of this computer, a port and a key."""

import secrets
from io import StringIO
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from huntui.errors import InputError
from huntui.store.files import Paths
from huntui.store.sources.secrets import read_secret, write_secret

CODE_STYLE = "#ffffff on #000000"  # A theme's colours could invert the code, or dim it.
_KEY_BYTES = 16
# Parts of the names of adapters that lead to a VPN or a virtual machine, and so to no phone.
_VIRTUAL = "docker br- veth virbr vmnet vbox virtual tun tap wg vpn tailscale zerotier bridge"


class Address(NamedTuple):
    """An IP address and a port."""

    host: str
    port: int

    def __str__(self) -> str:
        """As in a browser's Host header."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == 80 else f"{host}:{self.port}"

    def url(self, key: str) -> str:
        """A browser sends no fragment, so the key is in no request's address."""
        return f"http://{self}/#{key}"


def home_addresses() -> dict[str, str]:
    """This computer's addresses on private networks, likeliest first, each with its adapter."""
    found = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not ((ip := ip_address(each.ip)).is_global or ip.is_loopback or ip.is_link_local)
    }

    def unlikeliness(host: str) -> tuple[bool, bool]:
        is_virtual = any(word in found[host].lower() for word in _VIRTUAL.split())
        return is_virtual, not host.startswith("192.168.")

    return {host: found[host] for host in sorted(found, key=unlikeliness)}


def host_for(chosen: str) -> str:
    """The address to serve on: the one chosen, once checked, or else the likeliest."""
    if not chosen:
        if host := next(iter(home_addresses()), ""):
            return host
        raise InputError("This computer is on no home network, so no phone can reach it.")
    try:
        ip = ip_address("127.0.0.1" if chosen == "localhost" else chosen)
    except ValueError:
        raise InputError(f'"{chosen}" is not an address such as 192.168.1.20.') from None
    if ip.is_global or ip.is_unspecified or ip.is_multicast:
        raise InputError(f"The phone's page needs one address of a home network, not {ip}.")
    return str(ip)


def phone_key(paths: Paths) -> str:
    """The key that a phone must have. It is made on first need."""
    return read_secret(paths, "phone_key") or renew_key(paths)


def renew_key(paths: Paths) -> str:
    """Makes a new key, which shuts out every phone that has the old one."""
    write_secret(paths, "phone_key", key := secrets.token_urlsafe(_KEY_BYTES))
    return key


def code_lines(url: str) -> list[str]:
    """The QR code in half blocks, to be drawn in `CODE_STYLE`."""
    import segno

    segno.make(url, error="l", micro=False).terminal(text := StringIO(), compact=True)
    return text.getvalue().splitlines()
