"""What the coach says of Marshal holds by the rules."""

import json
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from sentences import assert_well_formed, texts_of

from cardtable._bots import finish
from cardtable._bots.advice import Slip
from cardtable._bots.marshal import coach, compare, explain
from cardtable._bots.marshal import comparisons as said
from cardtable._bots.marshal.beliefs import read_rivals
from cardtable._bots.marshal.rating import weights_for
from cardtable._rules.marshal import (
    DIRECTIONS,
    captured,
    free_cells,
    read_move,
    run_from,
    write_move,
)
from positions import HOUSE_RULES, course, dealt, marshal, view_of


class Line(NamedTuple):
    design: str
    move: str
    cards: frozenset  # the cells, as text, without and with the one to lay on
    cells: frozenset


def spelled(cells):
    return frozenset(f"{x},{y}" for x, y in cells)


def lines(position, designs):
    """List the lines that the designs could win, by the rules."""
    found = []
    for design in set(designs) & set(position.table.values()):
        for cell in free_cells(position.table):
            won = captured(position.table, design, cell, position.capture)
            for direction in DIRECTIONS if won else ():
                if cards := spelled(set(run_from(position.table, cell, direction)) & set(won)):
                    move = write_move(design, cell)
                    found.append(Line(design, move, cards, cards | spelled([cell])))
    return found


def biggest(found):
    return max((len(line.cells) for line in found), default=0)


class Played:
    """A move played by the rules, and how things then stand."""

    def __init__(self, position, move):
        seat = position.to_move
        self.after = position.play(move)
        self.design, cell = read_move(move)
        [self.cell] = spelled([cell])
        self.won = spelled({cell, *position.table} - self.after.table.keys())
        self.kept = list(position.hands[seat])
        self.kept.remove(self.design)
        hands = (hand for rival, hand in enumerate(position.hands) if rival != seat)
        self.hidden = [*position.pile, *(card for hand in hands for card in hand)]
        self.traps, self.dangers = lines(self.after, self.kept), lines(self.after, self.hidden)
        self.has_twin = self.design in [*self.kept, *self.hidden, *position.table.values()]
        self.gives_up_twin = self.design in {*position.table.values()} - {*self.kept}
        self.splits_last_pair = self.kept.count(self.design) == 1 and self.design not in self.hidden


@pytest.fixture(scope="module")
def positions():
    deals = [dealt("marshal", 2 + n % 3, n, HOUSE_RULES[n % 4], "short") for n in range(8)]
    return [
        position
        for start in (*deals, dealt("marshal", 2, 8))
        for level in ("easy", "medium")
        for position in course("marshal", start, level)
    ]


def reason_holds(position, step, played):
    marks = set(step.marks)
    before = lines(position, played.hidden)
    traps = [line for line in played.traps if line.cells == marks]
    built = [line for line in traps if played.cell in line.cards]
    twins = spelled(cell for cell, design in played.after.table.items() if design in played.kept)
    return {
        coach.WINS: marks == played.won,
        coach.LAST_CARD: played.after.to_move is None,
        coach.TWO_TRAPS: any(
            a.cards != b.cards and a.cells | b.cells == marks and played.cell in a.cards
            for a in played.traps
            for b in played.traps
        ),
        coach.TRAP: bool(built),
        coach.BLOCKS: any(
            len(marks) > biggest(lines(played.after, [line.design]))
            for line in before
            if line.cells == marks
        ),
        coach.SAVES_TRAP: any(line in lines(position, played.kept) for line in traps),
        coach.BAIT: played.design in played.kept and not played.won,
        coach.SPARE: not played.has_twin,
        coach.SAFE: {each.cards for each in played.dangers} <= {b.cards for b in before},
        coach.KEEPS_TWIN: marks and marks == twins,
        coach.LOOKS_BEST: not played.won,
    }[step.says.text]


def test_every_step_of_a_hint_is_given_and_is_true(positions):
    given, rng = set(), Random(0)
    for position in positions:
        moves = position.legal_moves()
        for move in rng.sample(moves, min(3, len(moves))):
            *first, last = finish(explain(view_of(position), move)).steps
            played = Played(position, move)
            assert reason_holds(position, last, played), last
            assert last.card == played.design
            if first:
                pointed_at = [(step.card, step.marks) for step in first]
                assert pointed_at == [("", ()), (played.design, ())]
                assert (first[0].says.text == coach.LOOK_FOR_WIN) == bool(played.won)
            for step in (*first, last):
                assert_well_formed(step.says)
                given.add(step.says.text)
    assert given == texts_of(coach)


def assert_shown_truly(end, played):
    marks = set(end.marks)
    if end.showing in ("nothing", "won"):
        assert (marks, end.then, end.cards) == (played.won, (), ())
        assert bool(marks) == (end.showing == "won")
    elif end.showing == "card":
        table = played.after.table
        assert any(
            marks == {played.cell} | spelled(cell for cell in table if table[cell] == design)
            for design in (played.design, *played.kept)
        )
    else:
        found = {"open": played.dangers, "set-up": played.traps}[end.showing]
        assert any(
            (end.then, marks) == ((a.move,), a.cells | b.cells) for a in found for b in found
        )


def claims(comparison, ours, other, chances):
    """Tell for each sentence whether it is true of the two moves, in this order."""
    details = comparison.says.details
    count, fewer = len(comparison.played.marks), len(comparison.better.marks)
    twin, other_twin = (
        end.then[0].split("@")[0] if end.then else None
        for end in (comparison.played, comparison.better)
    )
    line, longest = biggest(lines(ours.after, {twin} & {*ours.hidden})), biggest(other.dangers)
    percent = {each.design: round(100 * chances[each.design]) for each in other.dangers}
    only_ours = line == count and not longest
    traps = [len({line.cards for line in each.traps}) for each in (ours, other)]
    sizes = biggest(ours.traps), biggest(other.traps)
    return {
        said.WON_FEWER: details.get("fewer") == len(ours.won) < len(other.won) == details["count"],
        said.LEFT_OPEN: only_ours,
        said.LEFT_LONGER: count == line > longest == fewer,
        said.LEFT_ONE_MORE: line == count
        and longest
        and twin not in percent
        and all(
            biggest(lines(ours.after, [each.design])) >= len(each.cells) for each in other.dangers
        ),
        said.LEFT_RISKIER: line
        and longest
        and details.get("other") == percent.get(other_twin)
        and details.get("chance") == round(100 * chances[twin]) >= max(percent.values()) + 10,
        said.LESS_TO_WIN: sizes[0] < sizes[1] or traps == [1, 2],
        said.NOT_SPARE: ours.has_twin and not other.has_twin,
        said.WASTED_TWIN: ours.gives_up_twin
        and not other.gives_up_twin
        and ours.design in other.kept,
        said.MORE_TWINS_OUT: ours.hidden.count(ours.design) > ours.hidden.count(other.design),
        said.SPLIT_PAIR: ours.splits_last_pair and not other.splits_last_pair,
        said.NO_BAIT: other.design in other.kept and ours.design not in ours.kept,
    }


def praises(count, ours, other):
    """Tell for each sentence about the better move whether it is true of that move alone."""
    return {
        coach.WINS: len(ours.won) < len(other.won) == count,
        coach.SAFE: ours.dangers and not other.dangers,
        said.LESS_RISKY: ours.dangers and other.dangers,
        coach.TRAP: biggest(ours.traps) < biggest(other.traps) == count,
        coach.SAVES_TRAP: biggest(ours.traps) < biggest(other.traps) == count,
        coach.TWO_TRAPS: [len({each.cards for each in at.traps}) for at in (ours, other)] == [1, 2],
        coach.SPARE: ours.has_twin and not other.has_twin,
        coach.BAIT: other.design in other.kept and ours.design not in ours.kept,
        coach.KEEPS_TWIN: ours.gives_up_twin and ours.design in other.kept,
    }


def assert_tells_apart(position, played, better):
    """Check a comparison against the rules, and return it."""
    view = view_of(position)
    comparison = finish(compare(view, played, better))
    ours, other = Played(position, played), Played(position, better)
    assert (comparison.played.move, comparison.better.move) == (played, better)
    assert_shown_truly(comparison.played, ours)
    assert_shown_truly(comparison.better, other)
    if not (says := comparison.says):
        assert comparison.slip is None
        return comparison
    assert_well_formed(says)
    chances = finish(read_rivals(view, weights_for(len(view.hands)))).knowledge.chances
    assert claims(comparison, ours, other, chances)[says.text], comparison
    if praise := comparison.better.says:
        assert_well_formed(praise)
        assert praises(len(comparison.better.marks), ours, other)[praise.text], comparison
    if comparison.slip == Slip.LINE_LEFT_OPEN:
        assert len(comparison.better.marks if other.dangers else ()) == biggest(other.dangers)
    slips = {"won": Slip.LINE_MISSED, "set-up": Slip.NO_LINE_BUILT, "card": None}
    is_open = comparison.played.showing == "open"
    assert comparison.slip == (Slip.LINE_LEFT_OPEN if is_open else slips[comparison.better.showing])
    return comparison


def test_every_comparison_is_given_and_tells_the_two_moves_apart(positions):
    given, rng = set(), Random(0)
    for position in positions:
        view = view_of(position)
        captures = [
            write_move(design, cell) for design in view.hand for cell in view.captures(design)
        ]
        pairs = [rng.choices(view.legal_moves(), k=2) for _ in range(3)]
        for played, better in pairs + ([rng.choices(captures, k=2)] if captures else []):
            comparison = assert_tells_apart(position, played, better)
            for says in filter(None, (comparison.says, comparison.better.says)):
                assert played != better
                given.add(says.text)
    assert given == texts_of(said)


def test_a_short_line_is_not_blamed_for_being_open_if_the_better_move_leaves_a_longer_one():
    game = json.loads(
        (Path(__file__).parents[1] / "positions/long-line-left-open.json").read_bytes()
    )
    position = marshal(game["deck"], *game["moves"][:24])
    comparison = assert_tells_apart(position, "drum@1,0", "apple@0,1")
    assert comparison.says.text == said.LEFT_RISKIER
    assert (len(comparison.played.marks), len(comparison.better.marks)) == (3, 7)
