"""The family's records."""

from dataclasses import replace

import pytest
from devices import advanced, dealt, lift, move, sit
from households import BOB, Household, ann

from cardtable._play.family.stats import WinCount
from cardtable._play.table.commands import AskForHint, HandOver

WON, LOST, TIED = (9, 3), (-1, 3), (4, 4)


@pytest.fixture
def home():
    return Household()


def to_the_end(session):
    while session.save.record.position.to_move is not None:
        move(session)


def test_played_won_best_and_results_against_each_robot(home):
    home.finish(WON)
    home.finish(TIED, "ann easy")
    home.finish(LOST, "Ann hard")
    home.finish((20, 0), practice=True, seen_deal=True)
    sit(dealt(moves=5), library=home.library)
    own = home.standing(home.names()[0])
    assert (own.results, own.best, own.practice) == (WinCount(4, 2), 9, WinCount(1, 1))
    assert own.against == {"easy": WinCount(2, 2), "hard": WinCount(1, 0)}


def test_who_beats_whom_goes_by_the_scores_of_each_pair(home):
    home.finish((1, 5, 9), "Ann Bob Cy", game="squelettos")
    home.finish((4, 4, 0), "Ann Bob Cy", game="squelettos")
    against = home.standing("Bob", "squelettos").against
    assert against == {home.id_of("Ann"): WinCount(2, 1), home.id_of("Cy"): WinCount(2, 1)}
    assert home.standing("Bob") is None


def test_copies_count_once_and_the_same_one_whichever_ended_first():
    start = dealt(players="Ann easy", moves=3)
    copies, standings = [start, start, advanced(start, pick=0)], []
    for order in (copies, copies[::-1]):
        home = Household()
        scores = {home.play(copy).record.position.scores()[0] for copy in order}
        standings.append(home.standing("Ann"))
    assert (len(scores), standings[0].results.played) == (2, 1)
    assert standings[0] == standings[1]


def test_a_hint_marks_the_win_of_that_player_alone(home):
    home.finish(TIED, (ann(helped=True), BOB), practice=True)
    assert home.standing("Ann").results == WinCount(1, 1, helped=1)
    assert home.standing("Bob").results == WinCount(1, 1, helped=0)


def test_a_game_with_a_hint_counts_as_played(home):
    session = sit(dealt(), library=home.library)
    lift(session)
    session.send(AskForHint())
    to_the_end(session)
    assert [home.standing(name).results.played for name in ("Ann", "Bob")] == [1, 1]


def test_a_seat_counts_unless_a_robot_really_moved(home):
    session = sit(dealt(), library=home.library)
    session.send(HandOver(1, "easy"))
    session.send(HandOver(1, None))
    to_the_end(session)
    last = sit(dealt(moves=23), library=home.library)
    last.send(HandOver(0, "easy"))  # Bob has the last move
    to_the_end(last)
    for name in ("Ann", "Bob"):
        assert (home.standing(name).results.played, home.standing(name).results.helped) == (2, 0)

    session = sit(dealt(moves=1), library=home.library)
    session.send(HandOver(1, "easy"))
    move(session)
    session.send(HandOver(1, None))
    to_the_end(session)
    assert [home.standing(name).results.played for name in ("Ann", "Bob")] == [3, 2]


def test_beating_a_stand_in_is_no_win_against_its_level(home):
    home.finish(WON, (ann(), replace(BOB, bot="hard", stand_in=True, relieved=3)))
    assert (home.standing("Ann").results, home.standing("Ann").against) == (WinCount(1, 1), {})
    assert home.standing("Bob") is None


def test_the_records_are_worked_out_anew_only_after_a_change(home):
    home.finish(WON)
    first = home.scorebook.stats()
    assert home.scorebook.stats() is first
    home.finish(WON)
    assert home.standing("Ann").results == WinCount(2, 2)
