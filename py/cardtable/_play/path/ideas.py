"""The ideas that come up in a position, and how the coach's finger shows each of them.

All of it is worked out from the view of the seat that is on, by rules of thumb and no search.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from math import dist
from typing import Any, NamedTuple

from cardtable._play.marshal import Face, key_of
from cardtable._play.path.progress import Skill
from cardtable._play.protocol import Advice, Text
from cardtable._play.squelettos import LEAP
from cardtable._rules.marshal import Cell, MarshalView, captured, free_cells, moves_for, write_move
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos import (
    FLIP,
    KEEP,
    Card,
    Risk,
    SquelettosView,
    clash,
    highest,
    is_closed,
    the_one,
    write_choice,
)


class Copies(NamedTuple):
    """All the cards that the deck has of one design."""

    dots: int
    faces: tuple[Face, ...]


class Idea(NamedTuple):
    """Something to learn here. A move that is neither right nor wrong says nothing about it."""

    skill: Skill
    says: Text
    shows: Advice
    right: Collection[str] = ()
    wrong: Collection[str] = ()
    legend: tuple[Copies, ...] = ()


# Marshal

_WORTH_BLOCKING = 5  # cards; leaving a shorter line open is no miss
_CELLS_TRIED = 6


class _Line(NamedTuple):
    design: str  # that wins it
    cells: list[Cell]  # where that card goes comes first

    @property
    def move(self) -> str:
        return write_move(self.design, self.cells[0])


def _in_marshal(view: MarshalView) -> Iterator[Idea]:
    if not view.table and not view.history:
        first = Advice(write_move(view.hand[0], free_cells(view.table)[0]))
        yield Idea(Skill.TURN, Text(N_("Tap a card, then its place.")), first, view.legal_moves())
    elif lines := _lines(view, view.hand):
        best, wins = lines[0], {line.move for line in lines}
        says = Text(N_("Twins on both ends win the line!"))
        shows = Advice(best.move, marks=tuple(map(key_of, best.cells)))
        yield Idea(Skill.LINE, says, shows, wins, set(view.legal_moves()) - wins)
    else:
        yield from _open_line(view)
        yield from _dots(view)


def _open_line(view: MarshalView) -> Iterator[Idea]:
    """Yield the longest line that a rival could win, if a card with no twin left blocks it."""
    unseen = view.unseen()
    spare = [design for design in view.hand if not unseen[design]]
    if not spare or not (threats := _lines(view, unseen)):
        return
    threat = threats[0]
    end, *cards = threat.cells
    cells = [cell for cell in free_cells(view.table) if _is_in_line(cell, cards)]
    risks = {cell: _risk_after(view, spare[0], cell) for cell in cells}
    blocks = sorted((cell for cell in cells if risks[cell] < _risk(view)), key=risks.__getitem__)
    if blocks:
        says = Text(N_("Someone could win this line. Block it!"))
        marks = tuple(map(key_of, threat.cells))
        shows = Advice(
            write_move(spare[0], blocks[0]),
            marks=marks,
            is_warning=True,
            could_follow=threat.move if end != blocks[0] else "",
        )
        right = {write_move(design, cell) for design in spare for cell in blocks}
        elsewhere = [cell for cell in free_cells(view.table) if cell not in cells]
        wrong = {write_move(design, cell) for design in view.hand for cell in elsewhere}
        is_long = len(threat.cells) >= _WORTH_BLOCKING
        yield Idea(Skill.OPEN_LINE, says, shows, right, wrong if is_long else ())


def _dots(view: MarshalView) -> Iterator[Idea]:
    if not (singles := [design for design in view.hand if view.dots[design] == 1]):
        return
    unseen, latest = view.unseen(), next(reversed(list(view.table)), (0, 0))
    near = sorted(free_cells(view.table), key=lambda cell: dist(cell, latest))[:_CELLS_TRIED]
    cell = min(near, key=lambda cell: _risk_after(view, singles[0], cell))
    says = Text(N_("One dot: this card has no twin, so you can spare it."))
    risky = [design for design in view.hand if unseen[design] >= 3]
    right, wrong = moves_for(singles, view.table), moves_for(risky, view.table)
    examples = {it: view.dots[it] for it in (max(view.dots, key=view.dots.__getitem__), singles[0])}
    legend = tuple(Copies(dots, (Face(it, dots),) * dots) for it, dots in examples.items())
    yield Idea(Skill.DOTS, says, Advice(write_move(singles[0], cell)), right, wrong, legend)


def _lines(view: MarshalView, designs: Iterable[str]) -> list[_Line]:
    """List the lines that these cards would win, the longest first."""
    lines = (
        _Line(design, captured(view.table, design, cell, view.capture))
        for design in designs
        for cell in view.captures(design)
    )
    return sorted(lines, key=lambda line: -len(line.cells))


def _risk(view: MarshalView) -> int:
    """Add up what each card that a rival may hold would win."""
    unseen = view.unseen().items()
    return sum(copies * max(view.captures(each).values(), default=0) for each, copies in unseen)


def _risk_after(view: MarshalView, design: str, cell: Cell) -> int:
    return _risk(replace(view, table={**view.table, cell: design}))


def _is_in_line(cell: Cell, line: list[Cell]) -> bool:
    return any(all(each[axis] == cell[axis] for each in line) for axis in (0, 1))


# Squelettos

_SMALL_STEP = 2


def _in_squelettos(view: SquelettosView) -> Iterator[Idea]:
    assert view.to_move is not None
    top = highest(view.piles[view.to_move])
    if not view.flipped:
        yield Idea(Skill.TURN, Text(N_("Every turn starts with a flip.")), Advice(FLIP))
    elif background := clash(view.flipped):
        choices = {move.partition(":")[2]: move for move in view.legal_moves()}
        cards = [card for card in view.flipped if str(card) in choices]
        useless = min(cards, key=lambda card: (card.value > top, -card.value))
        twins = tuple(str(card) for card in view.flipped if card.background == background)
        says = N_("The same background twice is a bust. You keep nothing, and put one card out.")
        shows = Advice(choices[str(useless)], marks=twins, is_warning=True)
        yield Idea(Skill.BUST, Text(says), shows, view.legal_moves(), [FLIP])
    else:
        yield from _keep_or_flip(view, top)


def _keep_or_flip(view: SquelettosView, top: int) -> Iterator[Idea]:
    keep = {card: write_choice(KEEP, card) for card in view.flipped}
    best = _card_to_keep(view, top)
    move = keep[best] if best else FLIP
    is_alone = sum(not is_closed(pile) for pile in view.piles) == 1
    low = [card for card in keep if card.value <= top and card != best]
    early = [card for card in keep if view.risk_of_keeping(card) is Risk.EARLY_CLOSE]
    leaps = [card for card in keep if card.value - top >= LEAP and card != best]

    def against(skill: Skill, says: str, cards: list[Card]) -> Idea:
        shows = Advice(move, marks=tuple(map(str, cards)), is_warning=True)
        return Idea(skill, Text(says), shows, [move], [keep[card] for card in cards])

    if best and best.closes:
        says = N_("A 12 closes your series. When all have closed, the most points win.")
        wrong = [keep[card] for card in low]  # to flip on may be to wait for one's own family's 12
        yield Idea(Skill.TWELVE, Text(says), Advice(move), [move], wrong)
    elif early:
        yield against(Skill.TWELVE, N_("It is too early to close. Climb on!"), early)
    elif not best and low and is_alone:
        yield against(Skill.TWELVE, N_("You play on alone. Flip until you find a 12!"), low)
    if low:
        yield against(Skill.TOO_LOW, N_("Careful: a card that is too low costs a point."), low)
    if best and best.family == view.family:
        says = N_("Your 1 shows your secret family. Its cards give an extra point.")
        shows = Advice(move, marks=(str(best), str(the_one(best.family))))
        worse = [keep[it] for it in keep if it.value >= best.value and it.family != best.family]
        yield Idea(Skill.FAMILY, Text(says), shows, [move], worse)
    if best and best.value > top:
        says = N_("Small steps are best. Keep this card!")
        # For someone who plays on alone, a card that they pass comes round again.
        is_pressing = best.value == top + 1 and not (best.closes or is_alone)
        wrong = [keep[card] for card in (*leaps, *low)] + [FLIP] * is_pressing
        yield Idea(Skill.TURN, Text(says), Advice(move), [move], wrong)
    elif not best:
        yield against(Skill.TURN, N_("Flip again, and look for a small step up."), leaps + low)


def _card_to_keep(view: SquelettosView, top: int) -> Card | None:
    """Return the smallest step up, or None if a flip is better. Even a bust costs no point."""

    def cost(card: Card) -> tuple[bool, float]:
        return card.value <= top, card.value - top - 1.5 * (card.family == view.family)

    best = min(view.flipped, key=cost)
    if FLIP not in view.legal_moves():
        return best
    if best.value <= top or view.risk_of_keeping(best):
        return None
    is_small = best.value - top <= _SMALL_STEP + (view.bust_chance() > 0.5)
    return best if is_small or (best.closes and not _can_climb(view, top)) else None


def _can_climb(view: SquelettosView, top: int) -> bool:
    left = (*view.flipped, *view.unflipped, *view.under)
    return any(card.value > top and not card.closes for card in left)


# By game, the most pressing first.
IDEAS: Mapping[str, Callable[[Any], Iterator[Idea]]] = {
    "marshal": _in_marshal,
    "squelettos": _in_squelettos,
}
