"""The values that a short link packs tightly. Never edit this file, not even to add a word.

It repeats cards, levels and limits on purpose, because the originals may change. It is only a
phrase book: a game, card, level or rule that it lacks travels as a leftover, in a longer link.
"""

from cardtable._record.short_link.shapes import Either, ListOf, Object, OneOf, Shuffled, Text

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
