"""What holds for the coach of both games."""

from functools import cache
from random import Random

import pytest
from test_every_level import lines_between_pauses

from cardtable._bots import Decision, Report, Verdict, finish, hint, is_better, judge, review
from cardtable._bots.coach import tally
from cardtable._bots.likeness import RUNGS, estimate, played_like
from cardtable._bots.marshal import coach
from cardtable._bots.search import paced
from cardtable._rules.refusal import IllegalMove
from cardtable._rules.squelettos import DECK as SQUELETTOS_DECK
from cardtable._rules.squelettos import SquelettosPosition
from games import PLAYERS, REDEALS
from positions import HOUSE_RULES, biggest_marshal, course, dealt, marshal, move_of, view_of

COSTED = "line:take", "line:lay", "quiet", "ending"  # each decision of Marshal is one of these
# After these moves, a verdict's shorter search once found fault with the hint.
DISPUTED_DECK = """
bell boot boot cat flag kite flag anchor crown star bell drum anchor drum star flag drum star
crown drum crown star kite owl
"""
DISPUTED_MOVES = """
boot@0,0 star@0,1 boot@0,2 kite@0,0 bell@-1,0 drum@-1,1 bell@-1,2 crown@0,-1 cat@0,-2 flag@0,-3
flag@0,1 flag@0,0 crown@-1,0 star@0,1 star@0,-1 drum@-1,1
"""
# The first five are seat 0's hand, and the next five seat 1's.
DECK = "star owl star cat fish  key bell moon sun kite  drum drum moon bell key ship tent"


def decisions_of(game, level, seed=0):
    """List seat 0's decisions in a game between two robots of one level."""
    positions = course(game, dealt(game, 2, seed), level)
    return [Decision(view_of(p), move_of(game, p, level)) for p in positions if p.to_move == 0]


@cache
def reviewed(game):
    decisions = decisions_of(game, "easy")
    return {len(each.view.history): each for each in decisions}, finish(
        review(PLAYERS[game], decisions)
    )


class Grumbler:
    """A game's players, with a verdict that blames every move."""

    def __init__(self, game):
        self.players = PLAYERS[game]

    def __getattr__(self, name):
        return getattr(self.players, name)

    def judge(self, view, played, _rng):
        yield 1
        return Verdict(next(move for move in view.legal_moves() if move != played), 5)


@pytest.mark.parametrize("game", PLAYERS)
def test_even_a_verdict_that_blames_all_else_spares_the_hints(game):
    players, differed = Grumbler(game), 0
    views = [each.view for each in decisions_of(game, "medium", 1)]
    views = [view for view in views if len(view.legal_moves()) > 1]
    for view in views[::9] if game == "marshal" else views[:20] + views[20::4]:
        advised = {finish(hint(players, view, watched=on)).move for on in (False, True)}
        for move in {*advised, view.legal_moves()[0]}:
            assert (finish(judge(players, view, move)).cost == 0) == (move in advised)
        differed += len(advised) > 1
    assert bool(differed) == (game == "squelettos")


@pytest.mark.parametrize("game", PLAYERS)
def test_a_hint_is_the_same_every_time(game):
    for position in course(game, dealt(game, 2, 0))[3::12]:
        first, second = (finish(hint(PLAYERS[game], view_of(position))) for _ in range(2))
        assert first == second


def test_whoever_follows_every_hint_of_the_disputed_game_makes_no_mistake():
    players, moves = PLAYERS["marshal"], DISPUTED_MOVES.split()
    turns = range(0, len(moves) + 1, 2)
    views = [view_of(marshal(DISPUTED_DECK.split(), *moves[:n])) for n in turns]
    decisions = [Decision(view, finish(hint(players, view)).move) for view in views]
    report = finish(review(players, decisions))
    assert report.mistakes == ()
    assert sum(n for grade, n in report.tally.items() if grade[:-2] in COSTED) == len(decisions)


def test_the_last_player_is_told_to_take_the_last_card_worth_having_and_is_not_blamed():
    card = {f"{each.value}{each.family[0]}": each for each in SQUELETTOS_DECK}
    piles = (card["11y"],), (card["12b"],)
    under = tuple(card[name] for name in ("10y", "12r", "5r", "4b", "7y", "11b", "12y", "7r"))
    position = SquelettosPosition(("red", "blue"), piles, (), under).play("flip").play("flip")
    players, view, keep = PLAYERS["squelettos"], view_of(position), f"keep:{card['12r']}"
    assert finish(hint(players, view)).move == keep
    assert finish(judge(players, view, keep)).cost == 0


def test_a_missed_line_is_a_mistake_and_taking_it_is_the_best_move():
    players, view = PLAYERS["marshal"], view_of(marshal(DECK.split(), "star@0,0", "key@1,0"))
    opening = Decision(view_of(marshal(DECK.split())), "star@0,0")
    [mistake] = finish(review(players, [Decision(view, "star@-1,0")])).mistakes
    assert mistake.move_count == 2
    assert mistake.cost > 2
    assert mistake.comparison.better.move == "star@2,0"
    assert mistake.comparison.better.marks == ("0,0", "1,0", "2,0")
    assert not finish(is_better(players, view, mistake, "owl@2,0"))
    with pytest.raises(IllegalMove, match="not a move"):
        finish(is_better(players, view, mistake, "pass"))

    best = finish(review(players, [opening, Decision(view, "star@2,0")])).best
    assert (best.move_count, best.move, best.why.says.text) == (2, "star@2,0", coach.WINS)


@pytest.mark.parametrize("game", PLAYERS)
def test_a_report_lists_the_costly_decisions_and_a_sound_one(game):
    decisions, report = reviewed(game)
    verdicts = {at: finish(judge(PLAYERS[game], *each)) for at, each in decisions.items()}
    costs = sorted((verdict.cost for verdict in verdicts.values()), reverse=True)
    assert [mistake.cost for mistake in report.mistakes] == [cost for cost in costs if cost]
    for mistake in report.mistakes:
        assert mistake.comparison.played.move == decisions[mistake.move_count].played
        assert mistake.comparison.better.move == verdicts[mistake.move_count].better
    assert report.best.move == decisions[report.best.move_count].played
    assert verdicts[report.best.move_count].cost == 0
    slips = [(each.move_count, each.comparison.slip) for each in report.mistakes]
    assert [] != [each for each in slips if each[1]] == list(report.assessment().misses)


@pytest.mark.parametrize("game", PLAYERS)
def test_a_second_try_is_accepted_if_it_is_the_better_move_or_the_hint(game):
    decisions, report = reviewed(game)
    for mistake in report.mistakes[:3]:
        view, played = decisions[mistake.move_count]
        tries = played, mistake.comparison.better.move, finish(hint(PLAYERS[game], view)).move
        accepted = [finish(is_better(PLAYERS[game], view, mistake, move)) for move in tries]
        assert accepted == [False, True, True]


@pytest.mark.parametrize("game", PLAYERS)
def test_the_coach_says_the_same_when_all_that_a_seat_cannot_know_is_dealt_again(game):
    decisions, report = reviewed(game)
    for mistake in report.mistakes[:3]:
        view, played = decisions[mistake.move_count]
        other = view_of(REDEALS[game](view, Random(0)))
        assert finish(review(PLAYERS[game], [Decision(other, played)])).mistakes == (mistake,)


def test_a_comparison_pauses_often_on_the_biggest_table():
    position, rng = biggest_marshal(2, HOUSE_RULES[3]), Random(0)
    for _ in range(150):
        position = position.play(rng.choice(position.legal_moves()))
    played, *_, better = position.legal_moves()
    search = paced(PLAYERS["marshal"].compare(view_of(position), played, better))
    assert max(lines_between_pauses(search)) < 20_000  # about a millisecond


def test_a_seat_that_never_had_a_choice_gets_an_empty_report():
    first_flip = Decision(view_of(dealt("squelettos", 2, 0)), "flip")
    for decisions in ([], [first_flip]):
        assert finish(review(PLAYERS["squelettos"], decisions)) == Report({}, (), None)


@pytest.mark.parametrize("game", PLAYERS)
def test_a_better_robot_is_told_that_it_played_like_a_better_robot(game):
    def rung_for(level):
        games = [decisions_of(game, level, seed) for seed in range(3)]
        return played_like(game, [finish(tally(PLAYERS[game], each)) for each in games])

    told = [rung_for(f"robot-{rung}") for rung in (1, 5, 8)]
    assert told == sorted(set(told)) == pytest.approx([1, 5, 8], abs=2)


def test_squelettos_robots_of_the_same_temper_are_not_taken_for_each_other():
    def rung_for(level):
        games = [decisions_of("squelettos", level, seed) for seed in range(3)]
        return played_like("squelettos", [finish(tally(PLAYERS["squelettos"], it)) for it in games])

    assert [rung_for(f"robot-{rung}") for rung in (4, 6)] == [4, 6]


def test_games_are_pooled_and_grades_that_no_robot_earned_are_left_out():
    calibration = {"a/lay/0": [10 * n for n in RUNGS], "a/lay/3": [100 - 10 * n for n in RUNGS]}
    good, bad = {"a/lay/0": 200}, {"a/lay/3": 200, "from a later release": 9}
    estimates = [estimate(calibration, games) for games in ([bad], [good, bad], [good])]
    assert estimates == [0, 5, 10]
    assert estimate(calibration, [{}, {"from a later release": 9}]) is None


def test_no_robot_gets_the_credit_for_how_often_a_situation_came_up():
    calibration = {"rare/lay/0": [100 * n for n in RUNGS], "other/lay/0": [100] * len(RUNGS)}
    assert estimate(calibration, [{"rare/lay/0": 50}]) == 5
