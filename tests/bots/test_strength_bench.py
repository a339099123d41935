"""The benchmark's own parts: a wrong baseline or interval would flatter the players."""

from dataclasses import replace
from random import Random

import pytest

import likeness
import strength
import train
import tune
from baselines import BASELINES, best_captures, marshal_counter, squelettos_counter
from cardtable._bots.likeness import RUNGS, read_calibration
from cardtable._bots.marshal.network import NETWORK, Network
from cardtable._rules.marshal import COPIES
from cardtable._rules.squelettos import DECK, SquelettosPosition
from games import play
from positions import course, dealt, marshal, view_of


@pytest.mark.parametrize("game", BASELINES)
def test_every_baseline_beats_random_moves(game):
    baselines = dict(BASELINES[game])
    random_moves = baselines.pop("random")
    for baseline in baselines.values():
        ours, theirs = play(game, [baseline, random_moves], "test")
        assert ours > theirs


def test_the_counter_sees_the_captures_that_the_rules_allow():
    for position in course("marshal", dealt("marshal", 2, 1), "easy"):
        view = view_of(position)
        expected = {d: max(won.values()) for d in COPIES if (won := view.captures(d))}
        assert best_captures(view.table) == expected


def test_the_marshal_counter_sets_a_safe_trap():
    deck = ["owl", "owl", "key", "bell", "cat", "sun", "key", "bell", "moon", "moon", "cat", "cat"]
    position = marshal(deck[5:10] + deck[:5] + deck[10:], "sun@0,0")
    assert marshal_counter(view_of(position), Random(0)).startswith("owl@")


def test_the_squelettos_counter_remembers_the_next_card():
    two, four, nine = DECK[0], DECK[6], DECK[22]
    position = SquelettosPosition(("yellow", "red"), ((), ()), (), (two, nine), (four,))
    assert squelettos_counter(view_of(position), Random(0)) == "flip"
    bust_next = replace(position, under=(DECK[21], two))
    assert squelettos_counter(view_of(bust_next), Random(0)) == f"keep:{four}"


def test_the_interval_is_wilsons_and_widens_when_the_deal_decides():
    assert strength.interval([1.0] * 50, 100) == pytest.approx((0.963, 1), abs=0.001)
    assert strength.interval([0.5] * 50, 100) == pytest.approx((0.404, 0.596), abs=0.001)
    assert strength.interval([0, 1] * 25, 100) == pytest.approx((0.366, 0.634), abs=0.001)


def test_a_row_misses_its_target_if_the_share_is_too_low_or_too_high():
    match = strength.Match("marshal", "hard", "robot-8", 0.57, 0.8)
    met = [strength.report(match, [strength.Outcome(share, 9)])[1] for share in (0.5, 0.75, 1)]
    assert met == [False, True, False]


def test_a_player_against_itself_wins_its_even_share():
    match = strength.Match("marshal", "easy", "easy", 0, setting="three players")
    _, _, outcome = strength.play_deal((match, 0))
    assert outcome.share == pytest.approx(1 / 3)


@pytest.mark.parametrize(("game", "table"), [("marshal", "two"), ("squelettos", "more")])
def test_tuning_moves_the_weights(game, table):
    start = tune.WEIGHTS[game].TWO_PLAYERS
    tuned = tune.tune(game, table, start, deals=2, seed=0)
    assert tuned != start
    assert tuned == pytest.approx(start, abs=0.5)


def test_tuning_against_a_level_favours_the_better_side():
    sides = [
        tune.quick("marshal", tune.WEIGHTS["marshal"].MORE_PLAYERS),
        BASELINES["marshal"]["random"],
    ]
    gain = tune.advantage_against("easy", "marshal", sides, 3, "test")
    assert gain > 0
    assert tune.advantage_against("easy", "marshal", sides[::-1], 3, "test") == -gain


def test_training_writes_a_network_as_it_is_read():
    assert Network.read(train.written(NETWORK)) == NETWORK
    assert (len(NETWORK.neurons), len(NETWORK.neurons[0])) == (train.NEURONS, train.FEATURES)


def test_a_step_of_training_brings_an_estimate_nearer_to_the_result():
    last = train.play_episode(NETWORK, game=0).steps[-1]
    before = NETWORK.gain(last.features)
    slopes = train.slopes(NETWORK, [train.Episode([last], last.lead + 20)])
    rows = [
        [weight + 1e-4 * slope for weight, slope in zip((*neuron, output), row, strict=True)]
        for neuron, output, row in zip(*NETWORK, slopes, strict=True)
    ]
    after = Network([row[:-1] for row in rows], [row[-1] for row in rows]).gain(last.features)
    assert before < after < 20


def test_a_game_of_a_match_is_replayed_to_the_decisions_of_the_player_alone():
    games = list(likeness.games_of("marshal", 0, range(1), log=None, cores=1))
    assert [each.seat for each in games] == [0, 1]
    for each in games:
        assert [played for _, played in likeness.decisions_in(each)] == each.moves[each.seat :: 2]


def test_the_two_slow_robots_are_graded_on_opposite_seats_of_one_match(tmp_path):
    log = tmp_path / "ladder.jsonl"
    log.write_text('["marshal, standard: robot-10 against hard", 0, [1, 0, [["a"], ["b"]]]]')

    def seats(rung):
        return [(it.seat, *it.moves) for it in likeness.games_of("marshal", rung, range(1), log, 1)]

    assert (seats(10), seats(9)) == ([(0, "a"), (1, "b")], [(1, "a"), (0, "b")])


def test_the_measure_of_likeness_fails_if_two_robots_are_taken_for_each_other():
    tallies = [[{f"a/lay/{rung}": 30}] * 5 for rung in RUNGS]
    calibration = read_calibration(likeness.written(likeness.calibrated(tallies)))
    cells, met = likeness.measured(calibration, tallies)
    assert (cells[:3], cells[-2:], met) == (["1.0", "2.0", "3.0"], ["100%", "100%"], True)
    tallies[4], tallies[5] = tallies[5], tallies[4]
    assert not likeness.measured(calibration, tallies)[1]
