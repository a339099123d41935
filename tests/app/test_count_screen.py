"""Counting a game that was played with real cards."""

import json
from random import Random

import pytest
from endings import ended, id_of, more, show

from cardtable._play.app import routes
from cardtable._play.family import counting
from cardtable._play.family.setup import Setup
from tabs import Device, Tab


def counting_tab(game="squelettos", names="Ann Bob", device=None):
    tab = Tab(device)
    people, setup = tab.app.people, Setup(game, tab.app.scorebook)
    setup.clear()
    for name in names.split():
        people.rename(who := people.add().id, name)
        setup.tap_person(who)
    return tab.tap(f"new-{game}").tap("real-cards")


def enter(tab, family, *cards):
    tab.tap("family", family)
    for card in cards:
        tab.tap("add", card)
    return tab


def won(tab, *numbers):
    for number in numbers:
        for digit in str(number):
            tab.tap("digit", digit)
        tab.tap("next")
    return tab


def scores(tab):
    return {row.player.name: row.points for row in tab.view.rows}


def test_the_count_of_any_game_is_its_score_in_about_45_taps_for_four():
    taps = []
    for seed in range(6):
        names = ["Ann", "Bob", "Cy", "Di"][: 2 + seed % 3]
        position = ended("squelettos", " ".join(names), seed=seed).position
        tab = counting_tab(names=" ".join(names))
        for family, pile in zip(position.families, position.piles, strict=True):
            enter(tab, family, *(f"{card.value}-{card.family}" for card in pile)).tap("next")
        assert scores(tab) == dict(zip(names, position.scores(), strict=True))
        assert all(sum(stair.points for stair in row.won) == row.points for row in tab.view.rows)
        taps += [sum(len(pile) + 2 for pile in position.piles)] * (len(names) == 4)
    assert max(taps) <= 45


def test_a_card_is_offered_to_one_player_and_none_follows_a_twelve():
    tab = enter(counting_tab(names="Ann Bob Cy"), "red", "3-red", "7-blue", "12-red")
    assert tab.offers("add") == []
    tab.tap("take-out", "7-blue").tap("take-out", "12-red").tap("next")
    assert (len(tab.offers("add")), "3-red" in tab.offers("add")) == (32, False)
    assert enter(tab, "red").tap("next").offers("family") == ["yellow", "blue"]
    assert scores(enter(tab, "blue", "2-blue").tap("next")) == {"Ann": 4, "Bob": 2, "Cy": 5}


def test_nobody_is_left_out_or_without_a_family():
    tab = counting_tab().tap("add", "2-red").tap("next")
    assert "First tap Ann’s family." in tab.text
    enter(tab.tap("player", "1"), "blue").tap("next")
    assert "Ann’s family" in tab.text
    assert scores(enter(tab, "red").tap("next").tap("next")) == {"Ann": 5, "Bob": 2}


def test_going_back_for_a_forgotten_player_or_a_name_keeps_the_cards_that_were_tapped():
    tab = enter(enter(counting_tab(), "red", "2-red").tap("next"), "blue", "9-red").back()
    tab.tap("seat", id_of(tab, "Ann")).type("name", "Anna").tap("done")
    tab.tap("add").type("name", "Cy").tap("done").tap("real-cards").tap("next").tap("next")
    assert scores(enter(tab, "yellow").tap("next")) == {"Anna": 5, "Bob": 3, "Cy": 2}


def test_a_head_start_is_no_part_of_a_best_score():
    tab = counting_tab("marshal").back().tap("head-start")
    tab.tap("give", ann := id_of(tab, "Ann")).back().tap("real-cards")
    assert scores(won(tab, 6, 2))["Ann"] == 7
    assert "Best score 6" in more(tab, "home").tap("corner", ann).tap("rivals").text


def test_a_count_survives_a_reload_and_a_visit_to_set_up_until_it_is_cleared():
    tab = enter(enter(counting_tab(), "red", "5-red").tap("next"), "blue", "4-red")
    before = tab.view._replace(sound="")
    assert tab.reload().view == tab.back().tap("real-cards").view == before
    assert (len(tab.tap("clear").offers("add")), tab.view.needs_family) == (32, True)


def test_a_second_tab_follows_the_count():
    first = enter(counting_tab(), "red", "5-red")
    second = Tab(first.device).tap("add", "6-red")
    assert first.do(first.app.refresh).offers("take-out") == ["5-red", "6-red"]
    enter(second.tap("next"), "blue").tap("next")
    assert first.do(first.app.refresh).where == "home"


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_count_in_progress_leads_home_or_goes_on(seed):
    rng, tab = Random(seed), enter(counting_tab(), "red", "5-red")
    stored = tab.app.library.storage.get_object("counting")
    stored[rng.choice(list(stored))] = rng.choice([None, 7, -1, "x", [], [{}], [1, 1], {}])
    tab.app.library.storage.set("counting", json.dumps(stored))
    assert tab.reload().where in ("home", "count")


def test_marshal_takes_any_number_of_cards():
    tab = counting_tab("marshal").tap("digit", "1").tap("digit", "2").tap("digit", "9")
    assert (tab.view.points, tab.offers("digit")) == (129, [])
    assert scores(won(tab.tap("erase").tap("next"), 70)) == {"Ann": 12, "Bob": 70}
    assert ("Bob wins!" in tab.text, "Real cards" in tab.text) == (True, True)
    assert not tab.tap("menu").offers("review")


def test_guests_fill_up_to_two_and_are_in_the_evening_but_not_in_the_family():
    tab = won(won(counting_tab("marshal", "Ann"), 3, 9).tap("rematch"), 4, 5)
    guest, ann = tab.view.tally
    assert (guest.wins, ann.face.name, ann.wins) == (2, "Ann", 0)
    assert f"{guest.face.name} is the champion!" in tab.tap("end-evening").text
    assert tab.back().where == "result"
    assert [person.name for person in tab.app.people.everyone()] == ["Ann"]
    standing = tab.app.scorebook.stats().standings(id_of(tab, "Ann"))["marshal"]
    assert (standing.results.played, standing.against) == (2, {})


def test_opening_a_corner_does_not_bring_a_guest_into_the_family():
    tab = won(counting_tab("marshal", "Ann"), 3, 9).tap("home").tap("corner")
    assert [person.name for person in tab.app.people.everyone()] == ["Ann"]


def test_counted_games_are_in_the_records_the_evening_and_the_head_starts():
    tab = won(won(counting_tab("marshal"), 20, 8).tap("rematch"), 22, 10)
    people = [id_of(tab, name) for name in ("Ann", "Bob")]
    played = ended(players=[tab.app.people.get(who).player(str) for who in people], winner=0)
    tab.tap("home").tap("new-marshal").tap("real-cards")
    head_start = counting.current(tab.app.library).head_start
    assert head_start[0] == 0 < head_start[1]
    assert scores(won(tab, 1, 1)) == {"Ann": 1, "Bob": 1 + head_start[1]}
    assert [each.wins for each in show(tab, played).view.tally] == [3, 1]
    assert tab.app.scorebook.stats().standings(people[0])["marshal"].results.won == 3


def test_the_tally_of_counted_games_follows_a_merge():
    tab = won(won(counting_tab("marshal"), 20, 8).tap("rematch"), 1, 10)
    tab.app.people.merge(id_of(tab, "Bob"), into=id_of(tab, "Ann"))
    tab.do(tab.app.refresh)
    assert [(each.face.name, each.wins) for each in tab.view.tally] == [("Ann", 2)]


def test_a_count_can_be_corrected_and_deleted():
    tab = enter(enter(counting_tab(), "red", "5-red").tap("next"), "blue", "2-blue").tap("next")
    assert scores(more(tab, "correct").tap("add", "6-red").back()) == {"Ann": 4, "Bob": 5}
    more(tab, "correct").tap("add", "6-red").reload().tap("next").tap("next")
    [summary] = tab.app.library.finished()
    assert (scores(tab.reload()), summary.scores) == ({"Ann": 7, "Bob": 5}, (7, 5))
    assert more(tab, "delete").app.library.finished() == []
    assert tab.do(tab.app.to(routes.Count(summary.save_id))).where == "home"


def test_a_counted_game_travels_in_a_backup_and_one_in_progress_does_not():
    tab = enter(enter(counting_tab(), "red", "5-red").tap("next"), "blue", "2-blue").tap("next")
    rows = tab.view.rows
    tab.tap("rematch").back().back().tap("settings").tap("backup")
    other = Tab(Device(1)).pick(tab.device.sent[-1])
    assert other.do(other.app.to(routes.Games())).tap("continue").view.rows == rows
    assert counting.current(other.app.library) is None
