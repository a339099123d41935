"""Marshal's coach: the move that a hint advises, the hint's steps, and the cost of a move."""

from collections.abc import Container, Iterable, Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from cardtable._bots.advice import Hint, HintStep, Sentence, Verdict
from cardtable._bots.likeness import cost_grade
from cardtable._bots.marshal import network
from cardtable._bots.marshal.beliefs import Beliefs, read_rivals
from cardtable._bots.marshal.rating import (
    Lay,
    Layout,
    Rated,
    distinct,
    place,
    rate_lays,
    read_lay,
    weights_for,
    without,
    write_lay,
)
from cardtable._bots.marshal.robots import (
    ENDING_FACTOR,
    WIDTHS,
    best_lay,
    candidates,
    hard,
    is_open_ending,
    rate_on_redeals,
    rate_quickly,
    work_for,
)
from cardtable._bots.search import Work, within
from cardtable._rules.marshal import MarshalView
from cardtable._rules.refusal import N_

_CARDS_PER_RATING = 0.3  # as bench/verdicts.py measures it
_CARDS_PER_RATING_WITH_MORE_PLAYERS = 0.35  # the weights for more players are smaller
_SMALLEST_MISTAKE = 0.6
_GRADED_AGAINST = 10  # of the lays that look best, so many go before the network

LOOK_FOR_WIN = N_("Look for a twin at the end of a line.")
LOOK_FOR_TRAP = N_("Can you build a line to win next turn?")
LOOK_FOR_DANGER = N_("Which line could someone else win?")
LOOK_FOR_TWINS = N_("Which of your cards still have a twin?")
LOOK_FOR_SAFETY = N_("Look for a place that helps nobody else.")
THIS_CARD = N_("Try this card. Where does it go?")

# Translators: "This", here and below, is the move that a hint advises.
WINS = N_("This wins the marked cards.")
LAST_CARD = N_("This is the last card.")
TWO_TRAPS = N_("This gives you two lines to win next turn.")
TRAP = N_("This builds a line to win next turn.")
BLOCKS = N_("This blocks a line that someone could win.")
SAVES_TRAP = N_("This keeps your line for later.")
BAIT = N_("You hold its twin, so you may win it back.")
SPARE = N_("No twin is left, so you can spare this card.")
SAFE = N_("This opens no line for anyone else.")
KEEPS_TWIN = N_("This saves a card whose twin is on the table.")
LOOKS_BEST = N_("This looks good for later.")


class _Loss(NamedTuple):
    better: Lay
    cost: float


def as_watched(view: MarshalView) -> MarshalView:
    return view  # the hand is on the screen anyway


def advise(view: MarshalView, rng: Random, only_if: str | None = None) -> Work[str]:
    """Return the move that a hint advises."""
    if is_open_ending(view):
        return (yield from hard(view, rng))
    layout, beliefs, rated = yield from rate_quickly(view, weights_for(len(view.hands)), rng)
    good = candidates(rated)
    moves = [write_lay(each.lay) for each in good]
    if len(moves) == 1 or only_if not in (None, *moves):
        return moves[0]
    ratings = yield from rate_on_redeals(layout, beliefs, good, work_for(len(view.table)), rng)
    return write_lay(max(ratings, key=lambda lay: sum(ratings[lay])))


def judge(view: MarshalView, played: str, rng: Random) -> Work[Verdict]:
    """Return what a move cost, in cards of final lead, against the best that a search finds."""
    layout, beliefs, rated = yield from rate_quickly(view, weights_for(len(view.hands)), rng)
    own = next(each for each in rated if each.lay == read_lay(played))
    better, cost = None, 0.0
    if is_open_ending(view):
        tries = (_loss_by_the_end(layout, beliefs, rated, own, width) for width in WIDTHS)
        if found := (yield from within(work_for(len(view.table)) * ENDING_FACTOR // 3, tries)):
            # A narrow search can err, so a loss must show at two widths.
            better, cost = found[-1].better, min(loss for _, loss in found[-2:])
    if better is None:
        better, cost = yield from _likely_loss(layout, beliefs, rated, own, rng)
    if cost >= _SMALLEST_MISTAKE:
        return Verdict(write_lay(better), cost)
    middling = rated[len(rated) // 2]
    return Verdict(played, 0, merit=max(own.value - middling.value, 0) * _scale(view))


def grades(view: MarshalView, played: str) -> Work[list[str]]:
    """Grade whether a line was taken, and how far below the best lay each rating puts a move."""
    beliefs = yield from read_rivals(view, weights_for(len(view.hands)))
    layout, own = Layout.of(view.table, view.capture), read_lay(played)
    rated = yield from rate_lays(layout, beliefs.knowledge)
    cost = rated[0].value - next(value for value, lay in rated if lay == own)
    if captures := layout.captures(view.hand):
        choice = "take" if own in captures else "lay"
        situation, found = f"line:{choice}", [f"line/{choice}"]
    else:
        situation, found = "ending" if is_open_ending(view) else "quiet", []
    found.append(cost_grade(situation, cost))
    # By robot 9's rating alone, the better moves of robot 10 would pass for mistakes.
    if network.is_trained_for(view):
        lays = [own, *(lay for _, lay in distinct(rated, _GRADED_AGAINST))]
        state = yield from network.state_of(beliefs)
        options = yield from network.rate(layout, state, lays, network.NETWORK)
        cost = max(each.value for each in options) - options[0].value
        found.append(cost_grade(f"network-{situation}", cost))
    return found


def _scale(view: MarshalView) -> float:
    return _CARDS_PER_RATING if len(view.hands) == 2 else _CARDS_PER_RATING_WITH_MORE_PLAYERS


def _loss_by_the_end(
    layout: Layout, beliefs: Beliefs, rated: Sequence[Rated], own: Rated, width: int | None
) -> Work[_Loss]:
    gain, _ = yield from best_lay(layout, beliefs, [own], width)
    best, better = yield from best_lay(layout, beliefs, rated, width)
    return _Loss(better, best - gain)


def _likely_loss(
    layout: Layout, beliefs: Beliefs, rated: Sequence[Rated], own: Rated, rng: Random
) -> Work[_Loss]:
    """Find a better lay and its gain, which is 0 if chance could explain it."""
    rivals = [each for each in distinct(rated, 2) if each.value > own.value]
    if not rivals:
        return _Loss(own.lay, 0)
    work = work_for(len(layout.cards)) // 4
    ratings = yield from rate_on_redeals(layout, beliefs, [own, *rivals], work, rng)
    better = max(ratings, key=lambda lay: sum(ratings[lay]))
    gains = [a - b for a, b in zip(ratings[better], ratings[own.lay], strict=True)]
    gain = sum(gains) / len(gains)
    error = sqrt(sum((each - gain) ** 2 for each in gains)) / len(gains)
    return _Loss(better, gain * _scale(beliefs.view) if gain > 2 * error else 0)


class Line(NamedTuple):
    """A line on the table that one more card would win."""

    lay: Lay  # that would win it
    cards: frozenset[int]  # the cells of the cards that lie in it now

    @property
    def size(self) -> int:
        return len(self.cards) + 1

    @property
    def cells(self) -> frozenset[int]:
        return self.cards | {self.lay.cell}


def open_lines(layout: Layout, designs: Container[str]) -> list[Line]:
    """List the lines that these designs would win, the biggest first."""
    lines: dict[tuple[Lay, int], Line] = {}
    for size, design, cell, stride, _ in layout.openings:
        if design in designs:
            cards = frozenset(range(cell + stride, cell + size * stride, stride))
            # Of several twins in one direction, the farthest counts.
            lines.setdefault((Lay(design, cell), stride), Line(Lay(design, cell), cards))
    return list(lines.values())


def each_once(lines: Iterable[Line]) -> list[Line]:
    """Count a line only once if it can be won from both ends."""
    return list({line.cards: line for line in lines}.values())


def spell(cells: Iterable[int]) -> tuple[str, ...]:
    """Write numbered cells as moves spell them, such as "2,-1"."""
    return tuple(f"{x},{y}" for x, y in sorted(map(place, cells)))


class _Reason(NamedTuple):
    look_for: str
    text: str
    cells: Iterable[int] = ()


def explain(view: MarshalView, move: str) -> Work[Hint]:
    """Return the steps of a hint for a move, which end with the strongest reason that holds."""
    lay = read_lay(move)
    before = Layout.of(view.table, view.capture)
    yield 1
    after, _ = before.after(lay)
    yield 1
    reason = next(_reasons(view, lay, before, after))
    where = HintStep(Sentence(reason.text), lay.design, spell(reason.cells))
    if reason.text == LAST_CARD:
        return Hint(move, (where,))
    look_for, which = Sentence(reason.look_for), Sentence(THIS_CARD)
    return Hint(move, (HintStep(look_for), HintStep(which, lay.design), where))


def _reasons(view: MarshalView, lay: Lay, before: Layout, after: Layout) -> Iterator[_Reason]:
    if won := before.captures((lay.design,)).get(lay):
        yield _Reason(LOOK_FOR_WIN, WINS, won)
    if sum(view.hand_sizes) == 1:
        yield _Reason("", LAST_CARD)

    kept, unseen = without(view.hand, lay.design), view.unseen()
    traps = each_once(open_lines(after, kept))
    if built := next((line for line in traps if lay.cell in line.cards), None):
        if second := next((line for line in traps if line != built), None):
            yield _Reason(LOOK_FOR_TRAP, TWO_TRAPS, built.cells | second.cells)
        yield _Reason(LOOK_FOR_TRAP, TRAP, built.cells)

    dangers, left = open_lines(before, unseen), open_lines(after, unseen)
    for line in dangers:
        if all(other.size < line.size for other in left if other.lay.design == line.lay.design):
            yield _Reason(LOOK_FOR_DANGER, BLOCKS, line.cells)
    if traps:
        yield _Reason(LOOK_FOR_SAFETY, SAVES_TRAP, traps[0].cells)
    yield from _quiet_reasons(view, lay, after, opens=[line not in dangers for line in left])


def _quiet_reasons(
    view: MarshalView, lay: Lay, after: Layout, opens: list[bool]
) -> Iterator[_Reason]:
    kept = without(view.hand, lay.design)
    if lay.design in kept:
        yield _Reason(LOOK_FOR_TWINS, BAIT)
    if lay.design not in {*view.unseen(), *view.table.values()}:
        yield _Reason(LOOK_FOR_TWINS, SPARE)
    if not any(opens):
        yield _Reason(LOOK_FOR_SAFETY, SAFE)
    if twins := [cell for cell, design in after.cards.items() if design in kept]:
        yield _Reason(LOOK_FOR_TWINS, KEEPS_TWIN, twins)
    yield _Reason(LOOK_FOR_SAFETY, LOOKS_BEST)
