"""The skull and its expressions, drawn round the skull's middle."""

from cards.pen import FINE, INK, PINK, WHITE, YELLOW, line, oval, patch, place, shape, star

SKULL = (
    shape("M-14 13C-28 7-24-21 0-21S28 7 14 13C14 25-14 25-14 13z", WHITE)
    + line("M-16 7.5h1M16 7.5h-1", 4.6, PINK)
    + patch("M0 3.5l2.6 4.2h-5.2z", INK)
)

_OPEN = patch(oval(0, 0, 5.6, 6.2), INK) + line("M-1.5-2.2h0", 4, WHITE)
_LAUGHING = line("M-5 2Q0-7 5 2", 3.4)
_DREAMING = line("M-5-1Q0 6 5-1", 3.2)
_WIDE = shape(oval(0, 0, 6, 6.6), WHITE) + line("M0 0h0", 5)
_STARRY = patch(oval(0, 0, 6.8), INK) + patch(star(0, 0, 5.6), YELLOW)


def _eyes(left: str, right: str) -> str:
    return place(left, (-9, -1)) + place(right, (9, -1))


OPEN = _eyes(_OPEN, _OPEN)
WINK = _eyes(_OPEN, _LAUGHING)
LAUGHING = _eyes(_LAUGHING, _LAUGHING)
DREAMING = _eyes(_DREAMING, _DREAMING)
WIDE = _eyes(_WIDE, _WIDE)
STARRY = _eyes(_STARRY, _STARRY)
SUNGLASSES = shape("M-18-6H18Q18 5 10 5 3 5 2-3H-2Q-3 5-10 5-18 5-18-6z", INK) + line(
    "M-13 0l3-3M7 0l3-3", FINE, WHITE
)
RAISED_BROWS = line("M-14-12q3-4 7-3M14-12q-3-4-7-3", FINE)

SMILE = line("M-10 11Q0 21 10 11M-3.5 13.5l-.6 3.5M3.5 13.5l.6 3.5", FINE)
GRIN = line("M-9 11Q0 13 9 11C7 20-7 20-9 11zM-3 12v5M3 12v5", FINE)
LAUGH = (
    patch("M-9 10Q0 12 9 10C8 22-8 22-9 10z", INK)
    + line("M-2 17h4", 3, PINK)
    + line("M-2.5 12.5h0M2.5 12.5h0", 3, WHITE)
)
SING = patch(oval(0, 14.4, 4, 4.6), INK) + line("M-.5 16.5h1", 2.6, PINK)
TONGUE = shape("M-1 15v2.5a4 4 0 0 0 8 0V13z", PINK) + line("M-9 11Q0 19 9 11", 2)
