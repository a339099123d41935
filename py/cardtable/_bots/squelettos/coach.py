"""The coach of Squelettos: the move that a hint advises, the hint's steps, and the cost of a move.

All players watch the screen in this game, so no step of a hint may depend on a family.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from cardtable._bots.advice import Hint, HintStep, Sentence, Verdict
from cardtable._bots.likeness import cost_grade
from cardtable._bots.search import Work, within
from cardtable._bots.squelettos.planning import Planner
from cardtable._bots.squelettos.rating import Evaluator, OwnSeat, rate_moves, weights_for
from cardtable._bots.squelettos.robots import WORK, hard, this_turn
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos import (
    CLOSING_VALUE,
    FLIP,
    KEEP,
    Card,
    SquelettosView,
    clash,
    highest,
    read_choice,
    write_choice,
)

_POINTS_PER_RATING = 1.0  # as bench/verdicts.py measures it
_SMALLEST_MISTAKE = 0.5
_QUICK_WORK = 40
_FAR_UP, _MANY_FLIPPED = 5, 4  # a grade makes no difference between these and more
_MOST_MARGIN = 1  # a move gains no more merit from having only dreadful alternatives

# Translators: the first step of a hint. {top} is the highest number in the player's pile.
LOOK_FOR_STEP = N_("Look for a small step up from {top}. Is another flip worth it?")
LOOK_AHEAD = N_("You are at {top}. Which card comes next?")
LOOK_FOR_FIT = N_("Which card fits best after {top}?")
LOOK_FOR_SPARE = N_("You are at {top}. Which card can you spare?")

FIRST_FLIP = N_("Every turn starts with a flip.")
ALL_TOO_LOW = N_("Nothing here is above {top}. Flip again!")
BUST_ON_PURPOSE = N_("Go bust on purpose, to put a card out.")
SEEN_NEXT = N_("The next card is the {value}, and no bust.")
NO_BUST = N_("The next card cannot be a bust.")
WORTH_THE_RISK = N_("Another flip is worth the risk: about {chance} in 100.")

STAYS_OPEN = N_("This costs a point, but your series stays open.")
FOLLOWS_ON = N_("This comes right after {top}: an extra point!")
CLOSES = N_("This 12 counts, and it closes your series.")
BUST_AHEAD = N_("One more flip would be a bust. Keep a card!")
SMALLEST_STEP = N_("This is the smallest step up from {top}.")
COUNTS = N_("This is above {top}, so it counts.")

ONLY_CHOICE = N_("A 12 can never be put out.")
NEEDED_NEXT = N_("Another player needs this number next.")
TOO_LOW = N_("This card is too low for you.")
ANOTHER_LEFT = N_("Another card with this number is left.")
THEIRS_TOO = N_("Then no other player can use it.")
MUST_GO = N_("Bust! Two backgrounds match, so one card must go.")


class _Loss(NamedTuple):
    other: str  # the best of the other moves
    cost: float  # below 0 if the move played is better still


def as_watched(view: SquelettosView) -> SquelettosView:
    return replace(view, families=(None,) * len(view.families))


def advise(view: SquelettosView, rng: Random, only_if: str | None = None) -> Work[str]:  # noqa: ARG001
    keep = _perfect_keep(view)
    if keep and read_choice(keep)[1].closes:
        return keep  # nothing is left to wait for
    return (yield from hard(view, rng))


def judge(view: SquelettosView, played: str, rng: Random) -> Work[Verdict]:  # noqa: ARG001
    if len(view.legal_moves()) == 1:
        return Verdict(played, 0)
    seat = OwnSeat.on(view)
    if played == _perfect_keep(view):
        return Verdict(played, 0, merit=seat.points(read_choice(played)[1]))
    losses = yield from _losses(view, played, WORK // 3)
    # A search errs at its horizon, so a loss must show at two depths.
    cost = min(loss.cost for loss in losses[-2:]) * _POINTS_PER_RATING
    if cost >= _SMALLEST_MISTAKE:
        return Verdict(losses[-1].other, cost)
    if played == FLIP:
        return Verdict(played, 0)  # flipping past a bad card is no feat
    verb, card = read_choice(played)
    points = seat.points(card) if verb == KEEP else 0
    return Verdict(played, 0, merit=max(points + min(-cost, _MOST_MARGIN), 0))


def grades(view: SquelettosView, played: str) -> Work[list[str]]:
    """Grade the kind of move made, and what it loses by a very short search."""
    cost = max((yield from _losses(view, played, _QUICK_WORK))[-1].cost, 0)
    order = "unknown" if view.unflipped else "known"
    choice = "flip" if played == FLIP else read_choice(played)[0]
    offer = _on_offer(view)
    return [f"{'-'.join(offer)}/{choice}", cost_grade(f"{order}-{offer[0]}:{choice}", cost)]


def _on_offer(view: SquelettosView) -> tuple[str, ...]:
    """Name the smallest step up among the flipped cards, and what else speaks for keeping it.

    Robots 4 and 6 both flip a lot, and 5 and 7 both seldom. Only the details tell them apart:
    whether the card is of their own family, and how many cards one more flip would put at risk.
    """
    seat = OwnSeat.on(view)
    higher = [card for card in view.flipped if card.value > seat.top]
    if clash(view.flipped):
        return ("bust",)
    if not view.deck_size:
        return ("last",)
    if not higher:
        return ("low",)
    best = min(higher, key=lambda card: (card.value, card.family != seat.family))
    return (
        f"up{min(best.value - seat.top, _FAR_UP)}",
        "own" if best.family == seat.family else "other",
        f"of{min(len(view.flipped), _MANY_FLIPPED)}",
    )


def _perfect_keep(view: SquelettosView) -> str | None:
    """Find the best card left for the last open series. A short search overrates waiting."""
    if min(rival_tops(view)) < CLOSING_VALUE:
        return None
    seat = OwnSeat.on(view)
    higher = [card for card in in_play(view) if card.value > seat.top]
    best = min((card.value, -seat.points(card)) for card in higher)
    keeps = (
        write_choice(KEEP, card) for card in higher if (card.value, -seat.points(card)) == best
    )
    return next((move for move in keeps if move in view.legal_moves()), None)


def _losses(view: SquelettosView, played: str, work: int) -> Work[list[_Loss]]:
    """List what a move loses against the best other one, at each depth that the work allows."""
    evaluator, seat = Evaluator(view, weights_for(len(view.piles))), OwnSeat.on(view).number
    yield 1
    if view.unflipped:
        rated = yield from rate_moves(view, evaluator, seat)
        rating = rated.pop(played)
        other = max(rated, key=rated.__getitem__)
        return [_Loss(other, rated[other] - rating)]
    planner = Planner(evaluator, seat)
    start, options = this_turn(view, evaluator, seat)
    own = [plan for plan, move in options.items() if move == played]
    others = [plan for plan in options if plan not in own]

    def loss(depth: int) -> Work[_Loss]:
        lead, _ = yield from planner.best_of(start, own, depth)
        best, plan = yield from planner.best_of(start, others, depth, floor=lead)
        return _Loss(options[plan], best - lead)

    return (yield from within(work, map(loss, range(len(start.deck)))))


def explain(view: SquelettosView, move: str) -> Work[Hint]:
    """Return the steps of a hint for a move, which end with the strongest reason that holds."""
    yield 1
    top = own_top(view)
    known = {"top": top, "chance": round(100 * view.bust_chance())}
    if view.under:
        known["value"] = view.under[0].value

    def first(reasons: Iterator[tuple[str, bool]]) -> Sentence:
        return Sentence.of(next(reason for reason, holds in reasons if holds), **known)

    if move == FLIP:
        at_stake = sorted(card for card in view.flipped if card.value > top)[:1]
        last = HintStep(first(_to_flip(view, top)), marks=tuple(map(str, at_stake)))
    else:
        verb, card = read_choice(move)
        reasons = (_to_keep if verb == KEEP else _to_put_out)(view, top, card)
        last = HintStep(first(reasons), card=str(card), marks=(str(card),))
    if len(view.legal_moves()) == 1:
        return Hint(move, (last,))
    return Hint(move, (HintStep(first(_to_look(view))), last))


def own_top(view: SquelettosView) -> int:
    assert view.to_move is not None
    return highest(view.piles[view.to_move])


def rival_tops(view: SquelettosView) -> list[int]:
    return [highest(pile) for seat, pile in enumerate(view.piles) if seat != view.to_move]


def in_play(view: SquelettosView) -> tuple[Card, ...]:
    return view.flipped + view.unflipped + view.under


def _to_look(view: SquelettosView) -> Iterator[tuple[str, bool]]:
    """Ask a question that is the same whatever the move, and so cannot give it away."""
    yield LOOK_FOR_SPARE, clash(view.flipped) is not None
    yield LOOK_FOR_FIT, not view.deck_size
    yield LOOK_AHEAD, not view.unflipped
    yield LOOK_FOR_STEP, True


def _to_flip(view: SquelettosView, top: int) -> Iterator[tuple[str, bool]]:
    yield FIRST_FLIP, not view.flipped
    yield BUST_ON_PURPOSE, view.bust_chance() == 1
    yield ALL_TOO_LOW, all(card.value <= top for card in view.flipped)
    yield SEEN_NEXT, not view.unflipped and view.under[0].value > top
    yield NO_BUST, view.bust_chance() == 0
    yield WORTH_THE_RISK, True


def _to_keep(view: SquelettosView, top: int, card: Card) -> Iterator[tuple[str, bool]]:
    between = range(top + 1, card.value)
    yield STAYS_OPEN, card.value <= top
    yield FOLLOWS_ON, not between
    yield SMALLEST_STEP, all(other.value not in between for other in in_play(view))
    yield CLOSES, card.closes
    if len(view.flipped) > 1:
        yield SMALLEST_STEP, all(other.value not in between for other in view.flipped)
    yield BUST_AHEAD, view.bust_chance() == 1
    yield COUNTS, True


def _to_put_out(view: SquelettosView, top: int, card: Card) -> Iterator[tuple[str, bool]]:
    tops = rival_tops(view)
    yield ONLY_CHOICE, len(view.legal_moves()) == 1
    yield NEEDED_NEXT, card.value - 1 in tops
    yield TOO_LOW, card.value <= top
    yield ANOTHER_LEFT, any(other.value == card.value and other != card for other in in_play(view))
    yield THEIRS_TOO, min(tops) < card.value
    yield MUST_GO, True
