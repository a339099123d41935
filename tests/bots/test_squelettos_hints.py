"""Squelettos's hints are true, and keep the family secret."""

from dataclasses import replace
from statistics import fmean

import pytest
from sentences import assert_well_formed, texts_of

from cardtable._bots import finish, hint, squelettos
from cardtable._bots.squelettos import coach, explain
from cardtable._rules.squelettos import FAMILIES, FLIP, KEEP, Bust, highest, read_choice
from positions import course, dealt, view_of


def flip_claims(position, top, details):
    """Check what is said of a flip against every card that could be on top."""
    possible = position.unflipped or position.under[:1]
    flips = [replace(position, unflipped=(card,)).play(FLIP) for card in possible]
    busts = fmean(isinstance(each.history[-1][-1], Bust) for each in flips)
    chance_is_right = abs(details.get("chance", -1) - 100 * busts) <= 0.5
    values = [card.value for card in position.flipped]
    return {
        coach.FIRST_FLIP: not values,
        coach.ALL_TOO_LOW: max(values, default=99) <= top,
        coach.BUST_ON_PURPOSE: busts == 1,
        coach.SEEN_NEXT: not position.unflipped
        and (possible[0].value, busts) == (details.get("value"), 0),
        coach.NO_BUST: busts == 0,
        coach.WORTH_THE_RISK: chance_is_right,
    }


def choice_claims(position, top, move):
    seat, (verb, card) = position.to_move, read_choice(move)
    after = position.play(move)
    left = [each.value for each in after.unflipped + after.under]
    tops = [highest(pile) for rival, pile in enumerate(position.piles) if rival != seat]
    others = [other for other in position.legal_moves() if other not in (FLIP, move)]
    if verb != KEEP:
        return {
            coach.ONLY_CHOICE: not others and any(each.closes for each in position.flipped),
            coach.NEEDED_NEXT: any(card.value == theirs + 1 for theirs in tops),
            coach.TOO_LOW: card.value <= top,
            coach.ANOTHER_LEFT: card.value in left,
            coach.THEIRS_TOO: any(card.value > theirs for theirs in tops),
            coach.MUST_GO: FLIP not in position.legal_moves(),
        }
    gain = after.scores()[seat] - position.scores()[seat]
    return {
        coach.STAYS_OPEN: gain == -1 and highest(after.piles[seat]) == top,
        coach.FOLLOWS_ON: gain == 2 + (card.family == position.families[seat]),
        coach.CLOSES: gain > 0 and card.value == 12,
        coach.BUST_AHEAD: gain > 0 and view_of(position).bust_chance() == 1,
        coach.SMALLEST_STEP: card
        == min(
            (each for each in position.flipped if each.value > top),
            key=lambda each: (each.value, each != card),
            default=None,
        ),
        coach.COUNTS: gain > 0,
    }


def look_claims(position):
    moves = position.legal_moves()
    bust = isinstance(position.history[-1][-1], Bust)
    return {
        coach.LOOK_FOR_SPARE: bust,
        coach.LOOK_FOR_FIT: not bust and FLIP not in moves,
        coach.LOOK_AHEAD: FLIP in moves and not position.unflipped,
        coach.LOOK_FOR_STEP: FLIP in moves,
    }


def test_every_step_is_given_and_is_true():
    given = set()
    for seed in range(20):
        for position in course("squelettos", dealt("squelettos", 2 + seed % 3, seed)):
            top = highest(position.piles[position.to_move])
            for move in position.legal_moves():
                *first, last = finish(explain(view_of(position), move)).steps
                if move == FLIP:
                    assert flip_claims(position, top, last.says.details)[last.says.text]
                    assert last.card == ""
                else:
                    assert choice_claims(position, top, move)[last.says.text]
                    assert last.card == move.partition(":")[2]
                assert set(last.marks) <= set(map(str, position.flipped))
                assert all(look_claims(position)[step.says.text] for step in first)
                for step in (*first, last):
                    assert step.says.details.get("top", top) == top
                    assert_well_formed(step.says)
                    given.add(step.says.text)
    assert given == texts_of(coach)


def choices(seats, seed):
    positions = course("squelettos", dealt("squelettos", seats, seed))
    return [position for position in positions if len(position.legal_moves()) > 1]


def test_the_first_step_is_the_same_for_every_move_and_points_at_nothing():
    for position in choices(2, 0):
        hints = [finish(explain(view_of(position), move)) for move in position.legal_moves()]
        first = hints[0].steps[0]
        assert all(each.steps[0] == first for each in hints)
        assert (first.card, first.marks) == ("", ())


def in_every_family(position):
    for family in FAMILIES:
        families = list(position.families)
        families[position.to_move] = family
        yield view_of(replace(position, families=tuple(families)))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_what_is_said_of_a_move_is_the_same_for_every_family(seats):
    for position in choices(seats, 1) + choices(seats, 2):
        for move in position.legal_moves():
            yellow, red, blue = (finish(explain(view, move)) for view in in_every_family(position))
            assert yellow == red == blue


def test_only_a_hint_that_is_not_watched_goes_by_the_family():
    told_apart = 0
    for position in choices(2, 1)[::4] + choices(3, 2)[:20]:
        views = list(in_every_family(position))
        yellow, red, blue = (finish(hint(squelettos, view, watched=True)) for view in views)
        assert yellow == red == blue
        told_apart += len({finish(hint(squelettos, view)).move for view in views}) > 1
    assert told_apart
