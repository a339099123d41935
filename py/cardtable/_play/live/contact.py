"""The little that one browser must know of another to open a data channel to it.

A session description is far too long for a QR code, and nearly all of it is the same every time.
So only what differs travels, and the other side puts that into a template.
"""

import re
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

MOST_ADDRESSES = 4
LOCAL_NAME = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.local")

_CANDIDATE = re.compile(
    r"^a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ host", re.IGNORECASE | re.MULTILINE
)
_PRIORITY = 2_122_260_223  # what browsers give a device's own address


class Address(NamedTuple):
    host: str  # an IP address, or the name behind which a browser hides it
    port: int


class Contact(NamedTuple):
    name: str
    password: str
    fingerprint: bytes  # of the certificate, so that no other device can take this one's place
    addresses: tuple[Address, ...]


def contact_in(description: str) -> Contact:
    """Read a browser's own description. Without a network it has no addresses."""

    def value(attribute: str) -> str:
        return description.partition(f"a={attribute}")[2].split()[0]

    found = [Address(host.lower(), int(port)) for host, port in _CANDIDATE.findall(description)]
    usable = [address for address in dict.fromkeys(found) if _is_usable(address.host)]
    usable.sort(key=lambda address: ":" in address.host)  # every home network has IPv4
    return Contact(
        name=value("ice-ufrag:"),
        password=value("ice-pwd:"),
        fingerprint=bytes.fromhex(value("fingerprint:sha-256 ").replace(":", "")),
        addresses=tuple(usable[:MOST_ADDRESSES]),
    )


def description_of(contact: Contact, *, is_host: bool) -> str:
    """Write the other side's description, without its addresses."""
    lines = [
        "v=0",
        "o=- 1 1 IN IP4 0.0.0.0",
        "s=-",
        "t=0 0",
        "a=group:BUNDLE 0",
        "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
        "c=IN IP4 0.0.0.0",
        "a=mid:0",
        "a=ice-options:trickle",
        f"a=ice-ufrag:{contact.name}",
        f"a=ice-pwd:{contact.password}",
        f"a=fingerprint:sha-256 {contact.fingerprint.hex(':').upper()}",
        # The host is ready last, so it begins the handshake: a phone would back off meanwhile.
        f"a=setup:{'active' if is_host else 'passive'}",
        "a=sctp-port:5000",
        "a=max-message-size:262144",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def candidates_of(contact: Contact, attempt: int) -> list[str]:
    """Each attempt names the addresses anew, or a browser that gave up would not try again."""
    return [
        f"candidate:{attempt * MOST_ADDRESSES + n} 1 udp {_PRIORITY - n} {host} {port} typ host"
        for n, (host, port) in enumerate(contact.addresses)
    ]


def _is_usable(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_loopback
    return bool(LOCAL_NAME.fullmatch(host))
