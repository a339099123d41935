from collections import Counter
from random import Random

import pytest
from positions import HOUSE_RULES, course, dealt, marshal, move_of, perfect_lead, view_of

from cardtable._bots import Verdict, finish, judge
from cardtable._bots.marshal import explain, reasons
from cardtable._bots.marshal.beliefs import read_rivals
from cardtable._bots.marshal.layout import JUST_LAID, Layout, place, read_lay, write_lay
from cardtable._bots.marshal.weights import DUEL
from cardtable._rules.marshal.cards import COPIES
from cardtable._rules.marshal.lines import captured, free_cells
from cardtable._rules.marshal.moves import read_move
from games import PLAYERS

# The first five are seat 0's hand, and the next five seat 1's.
DECK = "star owl star cat fish  key bell moon sun kite  drum drum moon bell key ship tent".split()  # noqa: SIM905


def some_positions(rules):
    return course("marshal", dealt("marshal", 2, 5, rules), "easy")[::4]


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_the_layout_agrees_with_the_rules(rules):
    for position in some_positions(rules):
        layout = Layout.of(position.table, position.capture)
        assert sorted(map(place, layout.free)) == free_cells(position.table)
        for move in position.legal_moves():
            after, won = layout.after(read_lay(move))
            expected = position.play(move)
            assert {place(cell): design for cell, design in after.cards.items()} == expected.table
            assert won == sum(expected.won) - sum(position.won)
            assert write_lay(read_lay(move)) == move


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_updated_openings_are_those_of_the_new_layout(rules):
    for position in some_positions(rules):
        layout = Layout.of(position.table, position.capture)
        for cell in layout.free:
            updated = layout.openings_after(cell, layout.openings, {JUST_LAID, *COPIES})
            rebuilt = Layout({**layout.cards, cell: JUST_LAID}, layout.capture).openings
            assert updated == rebuilt or not layout.capture.ends_only
            assert best_of_each(updated) == best_of_each(rebuilt)


def best_of_each(openings):
    return {design: size for size, design, *_ in reversed(openings)}


def test_a_rival_who_leaves_a_line_lying_is_believed_not_to_hold_its_twin():
    position = marshal(DECK, "owl@0,0", "key@1,0", "cat@0,1", "sun@0,-1")
    chances = finish(read_rivals(view_of(position), DUEL)).outlook.chances
    assert chances["key"] < chances["ship"] == chances["tent"]


def test_redeals_fill_the_rivals_hands_from_the_unseen_cards():
    view = view_of(course("marshal", dealt("marshal", 4, 0), "easy")[20])
    beliefs = finish(read_rivals(view, DUEL))
    hands = beliefs.redeal(Random(0))
    assert tuple(map(len, hands)) == view.hand_sizes
    assert hands[0] == view.hand
    assert Counter(card for hand in hands[1:] for card in hand) <= view.unseen()
    assert hands != beliefs.redeal(Random(1))


def test_easy_mostly_sees_a_short_line_and_the_others_always_do():
    position = marshal(DECK, "star@0,0", "key@1,0")
    takes = {
        level: sum(move_of("marshal", position, level, seed) == "star@2,0" for seed in range(20))
        for level in ("easy", "medium", "hard")
    }
    assert 10 < takes["easy"] < takes["medium"] == takes["hard"] == 20


def test_the_review_points_out_a_missed_line():
    view = view_of(marshal(DECK, "star@0,0", "key@1,0"))
    verdict = finish(judge(PLAYERS["marshal"], view, "star@-1,0", 0))
    assert verdict.better == "star@2,0"
    assert verdict.cost > 2


def test_hard_and_the_review_solve_the_last_three_moves():
    mattered = 0
    for seed in range(20):
        start = dealt("marshal", 2, seed, HOUSE_RULES[seed % 4], "short")
        position = course("marshal", start, "easy")[-3]
        seat = position.to_move
        leads = {move: perfect_lead(position.play(move), seat) for move in position.legal_moves()}
        best, worst = max(leads.values()), min(leads, key=leads.get)
        assert leads[move_of("marshal", position, "hard")] == best
        verdict = finish(judge(PLAYERS["marshal"], view_of(position), worst, 0))
        assert verdict == Verdict(verdict.better, best - leads[worst])
        assert leads[verdict.better] == best
        mattered += best > leads[worst]
    assert mattered > 6


def lines(position, designs):
    """List the lines that the designs could win, by the rules: a design and the cards won."""
    return [
        (design, won)
        for design in set(designs)
        for cell in free_cells(position.table)
        if (won := captured(position.table, design, cell, position.capture))
    ]


def is_true(hint, position):
    view, after = view_of(position), position.play(hint.move)
    design, _ = read_move(hint.move)
    kept = list(view.hand)
    kept.remove(design)
    hidden = [
        *position.pile,
        *(card for seat, hand in enumerate(position.hands) if seat != view.seat for card in hand),
    ]
    count = hint.details.get("count")
    own = lines(after, kept)
    before, risk = ([len(won) for _, won in lines(each, hidden)] for each in (position, after))
    return {
        reasons.WINS: after.won[view.seat] - position.won[view.seat] == count,
        reasons.LAST_CARD: after.to_move is None,
        reasons.TWO_TRAPS: len({frozenset(won[1:]) for _, won in own}) >= 2,
        reasons.OWN_TRAP: any(len(won) == count and twin not in hidden for twin, won in own),
        reasons.TRAP: any(len(won) == count for _, won in own),
        reasons.BLOCKS: count in before and count not in risk,
        reasons.SPARE: design not in [*kept, *hidden, *position.table.values()],
        reasons.SAFE: after.to_move is not None and not risk,
        reasons.SMALL_RISK: max(risk, default=0) == count,
    }[hint.reason]


def test_every_reason_is_given_and_is_true():
    given, rng = set(), Random(0)
    for seed in range(8):
        start = dealt("marshal", 2 + seed % 3, seed, HOUSE_RULES[seed % 4], "short")
        for position in course("marshal", start) + course("marshal", start, "easy"):
            moves = position.legal_moves()
            for move in rng.sample(moves, min(4, len(moves))):
                hint = finish(explain(view_of(position), move))
                assert is_true(hint, position), hint
                assert "{" not in hint.reason.format_map(hint.details)
                assert hint.details.get("count", 2) >= 2
                given.add(hint.reason)
    assert given == {text for name, text in vars(reasons).items() if name.isupper()} - {reasons.N_}
