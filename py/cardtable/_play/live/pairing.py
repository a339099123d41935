"""Pairing a phone: the two codes, which are an invitation and its reply, and the channel.

A WebRTC session description is far too long for a QR code, and nearly all of it is the same every
time. So a code has only what differs, and the other side puts that into a template.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address
from itertools import accumulate
from typing import NamedTuple, Protocol, TypeAlias

from cardtable._record.packing import Letters, spelled
from cardtable._rules.refusal import N_, Cause, Refusal

VERSION = 3  # of the codes, the messages, and the model inside them

_MOST_ADDRESSES = 12
_ROOM_FOR_ADDRESSES = 80  # bytes, which keeps a code under 250 characters
_LOCAL_NAME = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.local")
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
    usable.sort(key=_rank)
    sizes = accumulate(len(_packed(address)) + 1 for address in usable)
    fitting = sum(size <= _ROOM_FOR_ADDRESSES for size in sizes)
    return Contact(
        name=value("ice-ufrag:"),
        password=value("ice-pwd:"),
        fingerprint=bytes.fromhex(value("fingerprint:sha-256 ").replace(":", "")),
        addresses=tuple(usable[:fitting]),
    )


def description_of(contact: Contact, *, is_host: bool) -> str:
    """Write the other side's description.

    It has the addresses from the start: Firefox gives up if it has had none after five seconds.
    """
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
        *(f"a={candidate}" for candidate in candidates_of(contact, 0)),
    ]
    return "".join(f"{line}\r\n" for line in lines)


def candidates_of(contact: Contact, attempt: int) -> list[str]:
    """List ICE candidates, newly numbered for each attempt so that a browser tries them again."""
    return [
        f"candidate:{attempt * _MOST_ADDRESSES + n} 1 udp {_PRIORITY - n} {host} {port} typ host"
        for n, (host, port) in enumerate(contact.addresses)
    ]


def _rank(address: Address) -> tuple[bool, bool]:
    """Sort the likeliest way to the Wi-Fi first, since no browser tells its default route.

    Every home network has IPv4. An address that ends in .1 is a router's, so the device has made
    that network itself, mostly for virtual machines.
    """
    return ":" in address.host, address.host.endswith(".1")


def _is_usable(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_loopback
    return bool(_LOCAL_NAME.fullmatch(host))


# The codes

_INVITATION = re.compile(r"#p(\d{1,9})=([0-9A-Za-z]*)")
_REPLY = re.compile(r"cardtable-r(\d{1,9})=([0-9A-Za-z]*)")
_ICE_WORD = re.compile(r"[0-9A-Za-z+/]{4,}")
_LONGEST_FIELD = 64
_FINGERPRINT = 32
_NAMED = b"\0"  # after a local name's 16 bytes, which would otherwise pass for IPv6


class BadCode(Cause):
    NO_INVITATION = N_("Wrong code. Scan the one on the main screen.")
    NO_REPLY = N_("Wrong code. Scan this one, then show the phone’s code.")
    DAMAGED = N_("That code is cut short. Copy all of it.")
    OTHER_INVITATION = N_("That code answers another invitation. Let the phone scan this one.")
    UPDATE_HERE = N_("The other device has a newer version. On this one, update the app.")
    UPDATE_THERE = N_("The other device has an older version. On that one, update the app.")


class Reply(NamedTuple):
    to: str  # the name in the invitation's contact
    contact: Contact


def write_invitation(address: str, host: Contact) -> str:
    page = address.partition("#")[0].partition("?")[0]
    return f"{page}#p{VERSION}={_spelled(host)}"


def write_reply(reply: Reply) -> str:
    return f"cardtable-r{VERSION}={spelled(reply.to.encode())}{_spelled(reply.contact)}"


def read_invitation(text: str) -> Contact:
    letters = _letters(_INVITATION, text, BadCode.NO_INVITATION)
    try:
        return _contact(letters)
    except ValueError:
        raise Refusal(BadCode.DAMAGED) from None


def read_reply(text: str) -> Reply:
    letters = _letters(_REPLY, text, BadCode.NO_REPLY)
    try:
        return Reply(_ice_word(letters), _contact(letters))
    except ValueError:
        raise Refusal(BadCode.DAMAGED) from None


def _letters(code: re.Pattern[str], text: str, if_missing: BadCode) -> Letters:
    found = code.search("".join(text.split()))  # a messenger may have broken the line
    if found is None:
        raise Refusal(if_missing)
    if (version := int(found[1])) != VERSION:
        raise Refusal(BadCode.UPDATE_HERE if version > VERSION else BadCode.UPDATE_THERE)
    return Letters(found[2])


def _spelled(contact: Contact) -> str:
    name, password, fingerprint, addresses = contact
    fields = [name.encode(), password.encode(), fingerprint, *map(_packed, addresses), b""]
    return "".join(map(spelled, fields))


def _contact(letters: Letters) -> Contact:
    name, password, fingerprint = _ice_word(letters), _ice_word(letters), letters.take(_FINGERPRINT)
    addresses = tuple(map(_unpacked, iter(lambda: letters.take(_LONGEST_FIELD), b"")))
    if len(fingerprint) != _FINGERPRINT or not 0 < len(addresses) <= _MOST_ADDRESSES:
        raise ValueError("not a contact")
    return Contact(name, password, fingerprint, addresses)


def _ice_word(letters: Letters) -> str:
    """Read an ICE name or password. It is checked, since a line break would start an attribute."""
    word = letters.take(_LONGEST_FIELD).decode()
    if not _ICE_WORD.fullmatch(word):
        raise ValueError("not a name or a password")
    return word


def _packed(address: Address) -> bytes:
    host, port = address.host, address.port.to_bytes(2)
    if _LOCAL_NAME.fullmatch(host):
        return port + bytes.fromhex(host.removesuffix(".local").replace("-", "")) + _NAMED
    return port + ip_address(host).packed


def _unpacked(packed: bytes) -> Address:
    port, host = int.from_bytes(packed[:2]), packed[2:]
    if host[16:] != _NAMED:
        return Address(str(ip_address(host)), port)
    parts = host[:4], host[4:6], host[6:8], host[8:10], host[10:16]
    return Address("-".join(part.hex() for part in parts) + ".local", port)


# The channel

_RETRY_EVERY = 3  # seconds
_GIVE_UP_AFTER = 15 * 60


class Connection(Protocol):
    """The device's end of a WebRTC data channel. It may lose whatever it is given."""

    @property
    def is_closed(self) -> bool:
        """Whether nothing will ever pass again."""

    def describe(self, offer: str | None, done: Callable[[str], object]) -> None:
        """Make an offer, or answer one. Pass `done` the description, or "" if there is none."""

    def accept(self, answer: str) -> None: ...

    def add_candidates(self, candidates: Sequence[str]) -> None: ...

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


# Makes a connection, given what to call when it opens, and with each message that arrives.
Connect: TypeAlias = Callable[[Callable[[], object], Callable[[str], object]], Connection]


class Channel:
    """The way to one other device, from the first code on."""

    def __init__(self, connect: Connect) -> None:
        self.on_open: Callable[[], object] = lambda: None
        self.on_message: Callable[[str], object] = lambda _text: None
        self.own: Contact | None = None  # once it is known
        self._connection = connect(self._opened, self._received)
        self._other: Contact | None = None
        self._attempts = self._silence = 0

    @property
    def is_closed(self) -> bool:
        return self._connection.is_closed

    def start(self, done: Callable[[], object], host: Contact | None = None) -> None:
        """Find this end's contact, for an invitation or for the reply to a host's.

        Without a network it has none, and is closed by the time that `done` is called.
        """

        def described(description: str) -> None:
            own = contact_in(description) if description else None
            if own and own.addresses:
                self.own = own
            else:
                self.close()
            done()

        self._other = host
        self._connection.describe(host and description_of(host, is_host=True), described)

    def accept(self, phone: Contact) -> None:
        self._other = phone
        self._connection.accept(description_of(phone, is_host=False))

    def send(self, text: str) -> None:
        self._connection.send(text)

    def retry(self) -> None:
        """Call this every second while nothing is heard. It revives a connection that failed."""
        self._silence += 1
        if self._silence > _GIVE_UP_AFTER:
            self.close()
        elif self._other and self.own and self._silence % _RETRY_EVERY == 1:
            self._attempts += 1
            self._connection.add_candidates(candidates_of(self._other, self._attempts))

    def close(self) -> None:
        self._connection.close()

    def _opened(self) -> None:
        self.on_open()

    def _received(self, text: str) -> None:
        self._silence = 0
        self.on_message(text)
