"""What follows `#g2=`: a game as one number, and as JSON whatever that has no place for.

People keep links, so what this module reads and writes may never change.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from cardtable._record.file import FILE_LIMIT, from_json, read_player, to_json, write_player
from cardtable._record.packing import (
    Either,
    Letters,
    ListOf,
    Object,
    OneOf,
    Packer,
    Shuffled,
    Text,
    Unpacker,
    spelled,
)
from cardtable._record.parsing import (
    DEPTH,
    BadFile,
    GameFileError,
    compact_json,
    decode,
    inflate,
    parse_json,
)
from cardtable._record.record import Record
from cardtable._rules.protocol import Position

# The values that are packed tightly, down to `FILE`. Never edit them, not even to add a word. They
# repeat cards, levels and limits on purpose, because the originals may change. Whatever they lack
# travels as a leftover, in a longer link.
_DIGITS = "0123456789"
_SMALL = "abcdefghijklmnopqrstuvwxyz"
_LATIN = f"{_SMALL}áéíóöőúüű{_SMALL.upper()}ÁÉÍÓÖŐÚÜŰ{_DIGITS} -.'"
# Hamza to ghain, feh to yeh, the letters that Persian adds, its half space and the space.
_PERSIAN = "".join(
    map(chr, [*range(0x621, 0x63B), *range(0x641, 0x64B), *map(ord, "پچژکگی\u200c ")])
)

_DESIGNS_BY_COPIES = {
    4: "drum star",
    3: "crown flag key shield tent",
    2: "anchor bell boot compass kite lantern medal moon ship tower trumpet",
    1: "apple cat feather fish mushroom owl rocket sun umbrella",
}
_DESIGNS = {name: copies for copies, names in _DESIGNS_BY_COPIES.items() for name in names.split()}
_FEWER_DESIGNS = ("drum", "star", "crown", "flag", "anchor", "bell", "boot", "kite", "cat", "owl")
_FAMILIES = ("yellow", "red", "blue")
_BACKGROUNDS = ("green", "pink", "purple", "teal", "orange")
_VALUES = range(2, 13)

_DECK = Either(
    Shuffled(design for design, copies in _DESIGNS.items() for _ in range(copies)),
    Shuffled(design for design in _FEWER_DESIGNS for _ in range(_DESIGNS[design])),
    Shuffled(
        f"{value}-{family}-{_BACKGROUNDS[(value - 2 + 2 * place) % 5]}"
        for value in _VALUES
        for place, family in enumerate(_FAMILIES)
    ),
    ListOf(OneOf(*_DESIGNS), most=216),
    ListOf(OneOf(*(f"{v}-{f}-{b}" for v in _VALUES for f in _FAMILIES for b in _BACKGROUNDS)), 33),
)
_ANY_ID = Text(f"{_DIGITS}{_SMALL}-", range(1, 65))
_NAME_LENGTHS = range(1, 41)
_TRUE = OneOf(True)

PLAYER = Object(
    name=Either(
        Text(_LATIN, _NAME_LENGTHS),
        Text(_PERSIAN, _NAME_LENGTHS),
        Text(range(0x800), _NAME_LENGTHS),
        Text(range(0x110000), _NAME_LENGTHS),
    ),
    bot=OneOf("easy", "medium", "hard", *(f"robot-{number}" for number in range(1, 11))),
    token=OneOf(*range(8)),
    person=Either(Text(_DIGITS + _SMALL, [8]), _ANY_ID),
    unnamed=_TRUE,
    stand_in=_TRUE,
    relieved=OneOf(*range(256)),
    helped=_TRUE,
)
FILE = Object(
    format=OneOf("cardtable-game"),
    version=OneOf(1),
    id=Either(Text(f"{_DIGITS}abcdef", [16]), _ANY_ID),
    game=OneOf("marshal", "squelettos"),
    players=ListOf(PLAYER, most=6),
    rules=Object(
        capture=OneOf("ends", "between"),
        pairs=OneOf(False, True),
        head_start=ListOf(OneOf(*range(51)), most=6),
    ),
    practice=_TRUE,
    deck=_DECK,
    families=ListOf(OneOf(*_FAMILIES), most=4),
    moves=ListOf(OneOf(""), most=0),  # they follow the file, where the rules narrow them down
    seen_deal=_TRUE,
    hand_overs=OneOf(*range(1, 256)),
)

_CHECK_SIZE = 4
_MOST_NUMBER_BYTES = 8_000  # taking it apart costs the square of its size
_MOST_LEFTOVER_BYTES = 200_000


def pack(record: Record) -> str:
    start = record.rewound(0)
    packer = Packer()
    FILE.write(to_json(replace(record, challenge=None)) | {"moves": []}, packer)
    _write_moves(record.moves, start.position, packer)
    packer.put(record.challenge is not None, 2)
    if record.challenge:
        PLAYER.write(write_player(record.challenge.challenger), packer)
        packer.put(record.challenge.seat, len(record.players))
        _write_moves(record.challenge.moves, start.position, packer)

    number = packer.number()
    leftovers = b""
    if packer.leftovers:
        leftovers = zlib.compress(compact_json(packer.leftovers).encode(), level=9)
    return spelled(_check(number, leftovers) + number) + spelled(leftovers)


def unpack(text: str) -> Record:
    """Read the game at the start of a text. Whatever follows it does no harm."""
    unpacker = _open(text)
    file = FILE.read(unpacker)
    start = from_json(file)
    file["moves"] = _read_moves(start.position, unpacker)
    if unpacker.take(2):
        challenger = write_player(read_player(PLAYER.read(unpacker)))
        seat = unpacker.take(len(start.players))
        moves = _read_moves(start.position, unpacker)
        file["challenge"] = {"challenger": challenger, "seat": seat, "moves": moves}
    unpacker.finish()
    return from_json(file)  # so that no link holds what a file could not


def _open(text: str) -> Unpacker:
    letters = Letters(text)
    checked = letters.take(_MOST_NUMBER_BYTES)
    number, leftovers = checked[_CHECK_SIZE:], letters.take(_MOST_LEFTOVER_BYTES)
    if checked[:_CHECK_SIZE] != _check(number, leftovers):
        raise GameFileError(BadFile.LINK_CUT_SHORT)
    if not leftovers:
        return Unpacker(number, [])
    objects = parse_json(decode(inflate(leftovers, FILE_LIMIT), FILE_LIMIT), DEPTH + 1)
    if not isinstance(objects, list) or not all(isinstance(each, dict) for each in objects):
        raise GameFileError(BadFile.LINK_CUT_SHORT)
    return Unpacker(number, objects)


def _check(number: bytes, leftovers: bytes) -> bytes:
    # The label keeps a row of zeros from passing.
    return zlib.crc32(b"g2" + number + leftovers).to_bytes(_CHECK_SIZE)


def _choices(position: Position) -> list[str | None]:
    """List None, which ends the moves, and the legal ones, sorted so that links stay valid."""
    return [None, *sorted(position.legal_moves())]


def _write_moves(moves: Sequence[str], position: Position, packer: Packer) -> None:
    for move in moves:
        packer.put_one_of(move, _choices(position))
        position = position.play(move)
    packer.put_one_of(None, _choices(position))


def _read_moves(position: Position, unpacker: Unpacker) -> list[str]:
    moves = []
    while (move := unpacker.take_one_of(_choices(position))) is not None:
        moves.append(move)
        position = position.play(move)
    return moves
