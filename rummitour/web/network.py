"""Finding the addresses at which phones can reach this machine, without contacting anything."""

import ipaddress
import re

import ifaddr
from django.conf import settings

_VIRTUAL_ADAPTER = re.compile("docker|br-|veth|virbr|vbox|virtualbox|vmnet|vmware|hyper-v|u?tun|wg")


def own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses, with the likeliest for the room's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL_ADAPTER.match(adapter.nice_name.lower()))
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ipaddress.ip_address(ip.ip)).is_loopback:
                unlikely = (virtual, address.is_link_local, not ip.ip.startswith("192.168."))
                found.append((unlikely, ip.ip))
    return [address for _, address in sorted(found)]


def room_addresses() -> list[str]:
    """Return addresses such as "http://192.168.1.20:8000", best first, or none without `--lan`.

    A laptop can change networks while it runs, so this also updates the allowed Host headers.
    """
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    if not settings.LAN_PORT:
        return []
    addresses = own_addresses()
    settings.ALLOWED_HOSTS = [*settings.OWN_HOSTS, *addresses]
    return [f"http://{address}:{settings.LAN_PORT}" for address in addresses]


def room_address() -> str | None:
    return next(iter(room_addresses()), None)
