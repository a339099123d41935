"""Who is playing, against which robot, and with what head start."""

from dataclasses import replace

import pytest
from devices import cause_of, dealt, saved
from households import Household

from cardtable._play.family.setup import NoDeal

WON, LOST = (9, 3), (3, 9)


def seated(home, *names, game="marshal"):
    setup = home.setup(game)
    setup.clear()
    for name in names:
        setup.tap_person(home.id_of(name))
    return setup


def names(setup):
    return [player.name for player in setup.deal().record.players]


@pytest.mark.parametrize(("game", "deck"), [("marshal", "short"), ("squelettos", "full")])
def test_a_first_game_is_one_person_with_helps_against_the_first_robot(game, deck):
    setup = Household().setup(game)
    save = setup.deal()
    assert [(each.name, each.bot) for each in save.record.players] == [
        ("Fox", None),
        ("Pip", "robot-1"),
    ]
    assert (save.helps, save.seats, setup.deck) == ({0}, {0, 1}, deck)


def test_after_a_first_game_the_deck_is_the_full_one():
    home = Household()
    home.finish(WON)
    assert home.setup().deck == "full"


def test_the_offered_robot_makes_way_but_a_chosen_one_stays():
    home = Household().add("Ann", "Bob")
    setup = home.setup()
    setup.tap_person(home.id_of("Bob"))
    assert names(setup) == ["Ann", "Bob"]
    setup.tap_person(home.id_of("Ann"))
    setup.tap_robot("hard")
    assert names(setup) == ["Bob", "Professor"]
    setup.tap_person(home.id_of("Ann"))
    setup.tap_robot("easy")
    assert names(setup) == ["Ann", "Bob", "Beep", "Professor"]


def test_the_youngest_starts_and_the_choices_move_with_the_players():
    home = Household().add("Ann", "Bob", "Cy")
    setup = seated(home, "Ann", "Bob", "Cy")
    home.people.set_helps(home.id_of("Ann"), on=True)
    setup.set_youngest(home.id_of("Cy"), is_so=True)
    setup.place(home.id_of("Bob"), away=True)
    setup.set_rule("pairs", on=True)
    for each in (setup, home.setup()):
        save = each.deal()
        assert (names(each), save.helps, save.seats) == (["Cy", "Ann", "Bob"], {1}, {0, 1})
        assert (len(save.record.deal["deck"]), save.record.rules["pairs"]) == (24, True)


def test_what_cannot_be_dealt_says_why():
    home = Household().add(*"ABCDE")
    setup = seated(home, "A", game="squelettos")
    setup.tap_robot("robot-1")
    assert cause_of(setup.deal) is NoDeal.TOO_FEW
    setup = seated(home, *"ABCD", game="squelettos")
    assert cause_of(setup.tap_person, home.id_of("E")) is NoDeal.TABLE_IS_FULL
    assert cause_of(setup.tap_robot, "easy") is cause_of(setup.newcomer) is NoDeal.TABLE_IS_FULL
    assert home.names() == list("ABCDE")
    for name in "ABCD":
        setup.place(home.id_of(name), away=True)
    assert cause_of(setup.deal) is NoDeal.NOBODY_HERE


def test_the_only_person_plays_here():
    home = Household().add("Ann")
    setup = home.setup()
    setup.place(home.id_of("Ann"), away=True)
    assert setup.deal().seats == {0, 1}


def test_several_people_get_the_full_deck_even_for_their_first_game():
    assert seated(Household().add(*"ABCD"), *"ABCD").deck == "full"


def test_a_setup_lends_its_players_to_the_other_game_and_follows_merges_and_removals():
    home = Household().add(*"ABCDEF")
    setup = seated(home, *"ABCDE")
    setup.choose_deck("short")
    assert (setup.deck, names(home.setup("squelettos"))) == ("full", list("ABCD"))
    home.people.merge(home.id_of("A"), into=home.id_of("F"))
    home.people.remove(home.id_of("B"))
    assert names(home.setup()) == names(setup) == list("CDEF")


def test_the_players_of_a_game_go_on_to_the_other():
    home = Household()
    setup = home.setup("squelettos")
    setup.seat_as_in(saved(dealt(players="Ann hard Bob"), {0, 1}))
    assert (names(setup), setup.deal().away) == (["Ann", "Bob", "Professor"], (1,))


@pytest.mark.parametrize("junk", [None, True, 1.0, 99, "x", [], [[]], {}, {"pairs": []}])
def test_a_damaged_setup_still_deals(junk):
    home = Household().add("Ann", "Bob")
    seated(home, "Ann", "Bob")
    whole = home.settings.setups["marshal"]
    for damaged in (junk, *(whole | {key: junk} for key in whole)):
        home.settings.setups = {"marshal": damaged}
        assert names(home.setup())[0] == "Ann"


@pytest.mark.parametrize(
    ("games", "robot"),
    [
        ([(WON, "robot-1")], "robot-1"),
        ([(WON, "robot-1")] * 2, "robot-2"),
        ([(WON, "medium")], "medium"),
        ([(WON, "medium"), (LOST, "medium"), (WON, "medium")], "medium"),
        ([(WON, "medium"), (LOST, "medium"), (LOST, "medium")], "robot-6"),
        ([(WON, "easy"), (LOST, "robot-10")], "easy"),
        ([(WON, "medium"), (WON, "robot-1")], "medium"),
        ([(LOST, "robot-1")] * 2, "robot-1"),
        ([(WON, "robot-10")] * 2, "robot-10"),
    ],
)
def test_the_robot_goes_up_after_wins_and_down_after_losses(games, robot):
    home = Household()
    for scores, level in games:
        home.finish(scores, f"Ann {level}")
    assert (home.setup().robots, home.setup("squelettos").robots) == ([robot], ["robot-1"])


def test_the_offered_robot_follows_the_results_and_a_chosen_one_does_not():
    home = Household().add("Ann")
    home.setup().deal()
    for _ in range(2):
        home.finish(WON, "Ann robot-1")
    assert home.setup().robots == ["robot-2"]
    home.setup().tap_robot("hard")
    assert home.setup().robots == ["hard"]


@pytest.mark.parametrize("how", [{"head_start": (8, 0)}, {"seen_deal": True}])
def test_wins_by_a_head_start_or_in_practice_bring_no_stronger_robot(how):
    home = Household()
    for _ in range(3):
        home.finish(WON, "Ann robot-1", **how)
    assert home.setup().robots == ["robot-1"]


def test_the_head_start_is_what_someone_usually_lacks():
    home = Household()
    home.finish((10, 22), "Ann Bob")
    assert seated(home, "Ann", "Bob").deal().record.head_start == (0, 0)
    home.finish((20, 20), "Ann Bob", head_start=(18, 0))
    home.finish((40, 0), "Bob Ann")
    setup = seated(home, "Ann", "Bob")
    assert setup.deal().record.position.scores() == [18, 0]
    setup.choose_deck("short")
    assert list(setup.offer.values()) == [8, 0]
    assert not any(seated(home, "Ann", "Bob", game="squelettos").offer.values())


def test_a_robot_is_offered_none():
    home = Household()
    for _ in range(3):
        home.finish((30, 2), "Ann robot-10")
    assert not any(home.setup().offer.values())


def test_a_refusal_or_a_change_holds_for_these_players():
    home = Household().add("Ann", "Bob", "Cy")
    for _ in range(2):
        home.finish(LOST, "Ann Bob")
    seated(home, "Ann", "Bob").switch_head_start(on=False)
    assert "head_start" not in home.setup().deal().record.rules
    for points in (50, 51):
        home.setup().give(home.id_of("Bob"), points)
    setup = home.setup()
    assert setup.deal().record.head_start == (0, 50)
    setup.tap_person(home.id_of("Cy"))
    assert setup.deal().record.head_start == (4, 0, 0)


def test_the_switch_brings_a_changed_head_start_back():
    home = Household()
    for _ in range(2):
        home.finish(LOST, "Ann Bob")
    seated(home, "Ann", "Bob").give(home.id_of("Ann"), 11)
    for on, points in ((False, 0), (True, 11)):
        home.setup().switch_head_start(on=on)
        assert home.setup().deal().record.head_start == (points, 0)


@pytest.mark.parametrize("rival", ["Bob", "hard"])
@pytest.mark.parametrize("by_hand", [False, True])
def test_the_head_start_outlasts_a_round_of_the_other_game(rival, by_hand):
    home = Household()
    for _ in range(2):
        home.finish(LOST, f"Ann {rival}")
    setup = seated(home, "Ann")
    setup.tap_robot(rival) if rival == "hard" else setup.tap_person(home.id_of(rival))
    if by_hand:
        setup.give(home.id_of("Ann"), 11)
    save = setup.deal()
    points = save.record.head_start
    assert any(points)
    for game, expected in (("squelettos", (0, 0)), ("marshal", points)):
        setup = home.setup(game)
        setup.seat_as_in(home.play(save.record))
        save = setup.deal()
        assert save.record.head_start == expected


def test_a_setup_that_nobody_sees_brings_no_new_head_start():
    home = Household()
    for _ in range(2):
        home.finish(LOST, "Ann Bob")
    setup = home.setup()
    setup.seat_as_in(saved(dealt("squelettos")))
    assert not any(setup.deal().record.head_start)
    assert any(home.setup().deal().record.head_start)


@pytest.mark.parametrize("typed", ["ABCD", ["", "", "", ""]])
def test_the_ready_made_fox_takes_no_seat_from_a_family_of_four(typed):
    setup = Household().setup("squelettos")
    family = []
    for name in typed:
        family.append(replace(setup.newcomer(), name=name))
        setup.add_person(family[-1])
    assert setup.players == [person.id for person in family]


def test_the_ready_made_fox_joins_the_list_only_by_playing():
    home = Household()
    home.setup().newcomer()
    assert home.names() == []
    home.setup().deal()
    assert home.names() == ["Fox"]


def test_easier_and_harder_go_by_one_rung_and_stop_at_the_ends():
    setup = Household().setup()
    setup.shift_robots(-1)
    assert (setup.robots, setup.can_shift_robots(-1)) == (["robot-1"], False)
    for _ in range(12):
        setup.shift_robots(1)
    setup.shift_robots(-1)
    assert setup.robots == ["hard"]
