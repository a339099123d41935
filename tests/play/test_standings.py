"""The family's records."""

from dataclasses import replace

import pytest
from devices import advanced, dealt, saved

from cardtable._play.family.standings import Results, next_level, standings

WON, LOST, TIED = (9, 3), (-1, 3), (4, 4)


def finished(scores, players="Ann easy", game="marshal", **changes):
    return replace(saved(advanced(dealt(game, players))).summary(), scores=scores, **changes)


def in_turn(*games):
    return [replace(game, updated=date) for date, game in enumerate(games)]


def test_played_won_best_and_results_against_each_level():
    [ann] = standings(
        [
            finished(WON),
            finished(TIED, "ann easy"),
            finished(LOST, "Ann hard"),
            finished((20, 0), practice=True),
            saved(dealt(moves=5)).summary(),
        ]
    )
    assert (ann.results, ann.best, ann.practice) == (Results(3, 2), 9, Results(1, 1))
    assert ann.against == {"easy": Results(2, 2), "hard": Results(1, 0)}


def test_each_name_and_game_has_a_record_of_its_own():
    found = standings([finished(LOST, "Ann Bob", "squelettos"), finished(WON)])
    assert [(each.player.name, each.game, each.best) for each in found] == [
        ("Ann", "marshal", 9),
        ("Ann", "squelettos", -1),
        ("Bob", "squelettos", 3),
    ]


def test_beating_a_stand_in_is_no_win_against_its_level():
    [ann] = standings([finished(WON, "Ann hard", stand_ins=frozenset({1}))])
    assert (ann.results, ann.against) == (Results(1, 1), {})


@pytest.mark.parametrize(
    ("games", "offer"),
    [
        ([finished(WON)] * 2, None),
        ([finished(LOST), *[finished(WON)] * 3], "robot-4"),
        ([finished(WON, "Ann medium")] * 3, "robot-8"),
        ([finished(WON, "Ann robot-10")] * 3, None),
        ([finished(WON, "Ann Bob")] * 3, None),
        ([*[finished(WON)] * 3, finished(LOST)], None),
        ([finished(WON), finished(LOST), finished(WON), finished(WON)], None),
        ([finished(WON), finished(WON, practice=True), finished(WON)], None),
        ([finished(WON), finished(WON, "Bob easy"), finished(WON)], None),
        ([finished(WON), finished(WON, game="squelettos"), finished(WON)], None),
        ([finished(WON), finished(LOST, "Ann hard"), finished(WON), finished(WON)], "robot-4"),
    ],
)
def test_three_wins_in_a_row_against_a_level_bring_the_next(games, offer):
    games = in_turn(*games)
    assert next_level(games, games[-1]) == offer


def test_later_wins_do_not_count_for_an_earlier_result():
    games = in_turn(*[finished(WON)] * 3)
    assert next_level(games, games[0]) is None
