"""Who is who: names, merges, removals, and the family that an update or a backup brings."""

import unicodedata
from pathlib import Path

import pytest
from devices import Device, cause_of
from households import BOB, EASY, Household, ann

from cardtable._play.family.roster import PEOPLE, folded
from cardtable._play.family.stats import WinCount
from cardtable._record import TOKENS, BadFile, GameFileError, Player


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Győző", "GYŐZŐ"),
        ("Győző", unicodedata.normalize("NFD", "Győző")),
        ("نیکی", "نيكي"),
        ("Sara", " Sa\u200bra\u200f "),
    ],
)
def test_names_that_look_the_same_are_one_person(one, other):
    home = Household()
    for name in (one, other):
        home.finish((5, 3), (Player(name), EASY))
    [name] = home.names()
    assert home.standing(name).results == WinCount(2, 2)


def test_an_accent_still_makes_a_difference():
    assert folded("Bela") != folded("Béla")


def test_a_child_who_never_typed_a_name_is_one_person_in_every_language():
    home = Household()
    for name in ("Fox", "Róka", "روباه"):
        home.finish((5, 3), (Player(name, token=0), EASY))
    [fox] = home.people.at_least_one()
    assert (fox.called({"Fox": "Róka"}.get), home.standing("Fox").results.played) == ("Róka", 3)


def test_two_of_one_name_at_a_table_stay_two():
    home = Household()
    home.finish((9, 1), (ann(token=3), EASY))
    home.finish((5, 3), (ann(token=0), ann(token=3)))
    assert sorted(home.names()) == ["Ann", "Ann 2"]
    assert home.standing("Ann").results == WinCount(1, 1)
    assert home.standing("Ann 2").results == WinCount(2, 1)
    setup = home.setup()
    setup.clear()
    for person in home.people.everyone():
        setup.tap_person(person.id)
    assert {player.name for player in setup.deal().record.players} == {"Ann", "Ann 2"}


def test_people_who_played_apart_under_one_picture_get_one_each():
    home = Household()
    for name in ("Ann", "Bob"):
        home.finish((5, 3), (Player(name, token=0), EASY))
    assert len({person.token for person in home.people.at_least_one()}) == 2


def test_a_new_name_keeps_the_records_and_a_bad_one_changes_nothing():
    home = Household()
    home.finish((5, 3))
    who = home.id_of("Ann")
    home.people.rename(who, "  Little   Ann ")
    assert cause_of(home.people.rename, who, "x" * 41) is BadFile.BAD_NAME
    assert home.standing("Little Ann").results == WinCount(1, 1)


def test_a_merge_joins_the_records_and_can_be_undone():
    home = Household()
    home.finish((5, 3), "Ann easy")
    home.finish((1, 3), "Annie easy")
    home.finish((1, 3), "Annie Ann")
    who, alias = home.id_of("Ann"), home.id_of("Annie")
    home.people.merge(alias, into=who)
    assert (home.names(), home.people.ids_of(alias)) == (["Ann"], [who, alias])
    assert home.standing("Ann").results == WinCount(3, 2)
    assert list(home.standing("Ann").against) == ["easy"]
    home.people.split_off(alias)
    assert home.standing("Annie").results == WinCount(2, 0)


def test_someone_removed_stays_away_until_brought_back_with_their_records():
    home = Household()
    home.finish((5, 3), "Ann Bob")
    who = home.id_of("Ann")
    home.people.remove(who)
    home.finish((5, 3), "Ann Bob")
    assert (home.standing("Bob").results.played, home.names()) == (2, ["Bob"])
    home.people.bring_back(who)
    assert home.standing("Ann").results == WinCount(2, 2)


def asked(home):
    return [person.id for person in home.people.roster().question or ()]


def test_a_guest_with_a_known_name_is_someone_else_until_somebody_says_so():
    home = Household().add("Ann")
    ours = home.id_of("Ann")
    home.finish((5, 3), (ann(person="guest", token=0), EASY))
    assert (home.names(), home.standing("Ann")) == (["Ann", "Ann 2"], None)
    assert asked(home) == [ours, "guest"]
    home.people.merge("guest", into=ours)
    assert (home.names(), home.standing("Ann").results, asked(home)) == (
        ["Ann"],
        WinCount(1, 1),
        [],
    )
    home.people.split_off("guest")
    assert (home.names(), home.standing("Ann"), asked(home)) == (["Ann", "Ann 2"], None, [])


@pytest.mark.parametrize("is_removed", [False, True])
def test_another_devices_fox_is_not_ours(is_removed):
    home, other = Household().add(""), Household().add("")
    if is_removed:
        home.people.remove(home.id_of("Fox"))
    home.restore(other)
    pictures = [person.picture for person in home.people.everyone()]
    assert len(set(pictures)) == len(pictures) == 2 - is_removed
    assert bool(asked(home)) != is_removed


def test_namesakes_who_sat_at_one_table_are_not_asked_about():
    home = Household().add("Bob")
    home.finish((5, 3), (ann(person="one"), ann(person="other")))
    assert (home.names(), asked(home)) == (["Bob", "Ann", "Ann 2"], [])
    assert home.people.have_sat_together("one", "other")
    assert not home.people.have_sat_together("one", home.id_of("Bob"))


def test_more_people_than_pictures_share_them_and_nobody_is_asked():
    home = Household().add(*[""] * (len(TOKENS) + 2))
    assert {person.token for person in home.people.everyone()} == set(TOKENS)
    assert asked(home) == []


def test_nobody_loses_their_picture_by_what_another_does():
    home, other = Household().add("Ann"), Household().add("Bob")
    home.restore(other)
    first, second = sorted(home.people.everyone(), key=lambda person: person.token)
    home.people.remove(first.id)
    assert home.people.get(second.id).token == second.token
    home.people.set_picture(second.id, first.token)
    home.people.bring_back(first.id)
    assert home.people.get(second.id).token == first.token != home.people.get(first.id).token


def test_an_old_games_seats_are_given_to_todays_people():
    home = Household().add("Ann", "Bob", "Cy")
    one, two, three = home.people.everyone()
    players = [one.player(str), EASY, two.player(str)]
    home.people.rename(one.id, "Annie")
    home.people.merge(two.id, into=three.id)
    today = home.people.today(players)
    assert [(each.name, each.token) for each in today] == [("Annie", 0), ("Beep", None), ("Cy", 2)]
    assert home.people.can_sit_again(players)
    assert not home.people.can_sit_again([two.player(str), three.player(str)])
    home.people.remove(one.id)
    assert not home.people.can_sit_again(players)


def test_a_person_whose_id_is_a_robots_level_is_no_robot():
    home = Household()
    home.finish((5, 3), (ann(person="easy"), BOB))
    assert home.standing("Ann").results == WinCount(1, 1)


@pytest.mark.parametrize(("answer", "count"), [("merge", 2), ("tell_apart", 4)])
def test_a_family_on_two_devices_is_asked_once(answer, count):
    one, other = Household().add("Ann", "Bob"), Household().add("ann", "Bob")
    other.restore(one)
    for _ in range(2):
        getattr(other.people, answer)(*asked(other))
    one.restore(other)
    other.restore(one)
    assert one.people.everyone() == other.people.everyone()
    assert (len({each.token for each in one.people.everyone()}), asked(one)) == (count, [])


def test_a_change_of_one_field_undoes_no_other():
    one, other = Household().add("Ann", "Annie", "Bob"), Household()
    other.restore(one)
    first, alias, bob = (person.id for person in one.people.everyone())
    one.people.merge(alias, into=first)
    one.people.rename(bob, "Bobby")
    other.people.make_youngest(bob, among=[first, alias])
    for who in (alias, bob):
        other.people.set_helps(who, on=True)
    one.restore(other)
    assert (one.names(), one.people.get(bob).helps) == (["Bobby", "Ann"], True)


def test_two_devices_that_merged_each_way_round_agree_and_can_undo_it():
    one, other = Household().add("Ann", "Annie"), Household()
    other.restore(one)
    ids = [person.id for person in one.people.everyone()]
    one.people.merge(*ids)
    other.people.merge(*reversed(ids))
    one.restore(other)
    assert len(one.names()) == 1
    one.people.split_off(one.people.ids_of(ids[0])[1])
    other.restore(one)
    assert other.names() == ["Ann", "Annie"]


def test_a_player_without_an_id_is_the_same_person_on_every_device():
    one, other = Household(), Household()
    one.finish((5, 3), (ann(token=2), BOB))
    other.finish((5, 3), (Player("BOB"), ann(token=5)))
    assert one.id_of("Ann") == other.id_of("Ann")
    one.restore(other)
    assert (len(one.names()), asked(one)) == (2, [])


def test_two_tabs_keep_each_others_people():
    device = Device()
    one, other = Household(device).add("Ann"), Household(device).add("Bob")
    assert one.add("Cy").names() == other.names() == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("junk", [None, 3, [], [1], [-1, 0], [1, 99], [1, "0"], [True, None]])
def test_a_damaged_list_is_refused(junk):
    stored = PEOPLE.write(Household().add("Ann").people.roster())
    [row] = stored["people"].values()
    row["token"] = junk
    with pytest.raises(GameFileError):
        PEOPLE.read(stored)


def test_the_frozen_list_of_version_2_is_read_whole():
    home, sample = Household(), Path(__file__).parents[1] / "samples/people-2.json"
    home.library.storage.set("doc:people", sample.read_text("utf-8"))
    assert (home.names(), asked(home)) == (["Annie", "Bob", "Bob 2"], [])
    assert (home.people.ids_of("ann2"), home.people.get("2:bob").helps) == (["ann1", "ann2"], True)
    assert [person.token for person in home.people.removed()] == [23]


def test_a_nameless_guest_at_a_game_with_real_cards_is_nobody():
    home = Household().add("Ann")
    players = [home.people.everyone()[0].player(str), Player("Panda", token=1, unnamed=True)]
    home.library.store_counted(
        game="marshal", players=players, scores=(3, 5), head_start=(), deck_size=54, cards={}
    )
    standing = home.standing("Ann")
    assert (home.names(), standing.results, standing.against) == (["Ann"], WinCount(1, 0), {})
