"""Home's faces, the corner, the records, and the question whether two are one person."""

import json
from collections import Counter
from dataclasses import replace
from random import Random
from unittest.mock import call, patch

import pytest

from cardtable._bots import finish, played_like
from cardtable._levels import LEVELS, ROBOT_NAMES
from cardtable._play.app import routes
from cardtable._play.store.library import CLEARED
from cardtable._play.store.save import Save, write_result
from cardtable._play.table.review import assess
from cardtable._record import TOKENS, Player, deal, dumps, from_json, to_json
from tabs import Device, Drawn, Tab

DECK = ["star", "drum", "owl", "cat"] * 3
PIP = Player("Pip", "robot-1")


def family(*names, seed=0):
    tab = Tab(Device(seed)).tap("records")
    for name in names:
        tab.tap("add").type("name", name).tap("done")
    return tab.back()


def names(tab):
    return [face.name for face in tab.view.faces]


def player(tab, name):
    return next(it for it in tab.app.people.everyone() if it.name == name).player(str)


def corner(tab, name):
    return tab.tap("corner", next(face.who for face in tab.view.faces if face.name == name))


def played(players, seed=0, moves=None):
    """A short game of Marshal, with moves made at random."""
    rng = Random(seed)
    record = deal("marshal", players, {}, deck="short", rng=rng, game_id=f"{seed:016x}")
    record = from_json(to_json(record) | {"deck": rng.sample(DECK, len(DECK))})
    while record.position.to_move is not None and len(record.moves) != moves:
        record = record.play(rng.choice(record.position.legal_moves()))
    return record


def store(tab, record, seats=None):
    return tab.app.library.add(Save(record, frozenset(seats or record.all_seats)))


def backup(tab):
    tab.tap("settings").tap("backup")
    tab.do(tab.app.close)
    return tab.device.sent[-1]


def restore(tab, other):
    tab.pick(backup(other))
    return tab.do(tab.app.to(routes.Home()))


def controls(tab):
    faces = ("corner", "person", "seat", "records")
    return [each for each in tab.controls() if each.action not in faces]


# Home and the corner


def test_a_child_on_a_new_device_has_a_face_that_leads_to_stickers_and_the_next_station():
    tab = Tab()
    assert (names(tab), tab.app.people.everyone()) == (["Fox"], [])
    [fox] = tab.tap("corner").app.people.everyone()
    assert tab.tap("stickers", "marshal").app.screen.route == routes.Stickers("marshal", fox.id)
    route = tab.back().tap("path", "squelettos").app.screen.route
    assert route == routes.Path("squelettos", fox.id)
    assert tab.back().back().tap("new-marshal").offers("seat")[0] == fox.id


def test_home_has_nine_controls_besides_faces_and_puts_the_family_before_visitors():
    tab = family("Ann")
    for seed in range(5):
        store(tab, played([Player(f"Guest {seed}"), Player(f"Friend {seed}")], seed, moves=2))
    tab.tap("records").tap("add").type("name", "Baby").tap("done")
    assert len(names(tab)) == 12
    assert (names(tab.back())[:2], len(names(tab)), len(controls(tab))) == (["Ann", "Baby"], 8, 9)


def test_a_corner_has_only_the_games_that_wait_for_that_person_here():
    tab = family("Ann", "Bob")
    ann, bob = player(tab, "Ann"), player(tab, "Bob")
    hers = store(tab, played([ann, bob], 1, moves=2))
    store(tab, played([ann, bob], 2, moves=1))
    store(tab, played([ann, bob], 3, moves=2), seats={1})
    store(tab, played([bob, PIP], 4, moves=2))
    assert corner(tab, "Ann").offers("continue") == [hers.save_id]
    assert tab.tap("continue").app.screen.route == routes.Game(hers.save_id)


def test_the_corner_follows_whom_someone_plays_like_and_leads_to_their_commonest_slip():
    tab = family("Ann")
    games = [store(tab, played([player(tab, "Ann"), PIP], seed)).record for seed in range(2)]
    tab.patient = False
    assert "Let me see" in corner(tab, "Ann").text
    assert (len(tab.app.jobs()), tab.offers("practise")) == (1, [])
    tab.settle()
    found = [finish(assess(record, 0)) for record in games]
    rung = played_like("marshal", [each.tally for each in found])
    said = f"play like {ROBOT_NAMES[LEVELS[rung - 1]]}" if rung else "on your way to Pip"
    assert said in tab.text
    assert not corner(tab.reload().settle(), "Ann").app.jobs()
    slips = Counter(miss.slip for each in found for miss in each.misses)
    station = tab.tap("practise", "marshal").app.screen.route.id
    assert slips[station.partition("-")[2]] == max(slips.values())
    assert tab.where == "table"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda stored: stored | {"version": -1},
        lambda stored: stored | {"games": []},
        lambda stored: stored | {"games": {key: [{"x": "y"}, []] for key in stored["games"]}},
        lambda stored: stored | {"games": {key: [{}, [[1, "?"]]] for key in stored["games"]}},
    ],
)
def test_an_assessment_that_cannot_be_used_is_worked_out_anew(spoil):
    tab = family("Ann")
    store(tab, played([player(tab, "Ann"), PIP]))
    shown, storage = corner(tab, "Ann").view, tab.app.library.storage
    [key] = storage.keys("assessed:")
    storage.set(key, json.dumps(spoil(storage.get_object(key))))
    tab.back().patient = False
    assert corner(tab, "Ann").view != shown
    assert tab.settle().view == shown


def test_home_a_corner_and_records_grow_no_larger_with_500_people_nor_read_the_list_more():
    def sizes(count):
        tab = family("Ann", "Bob")
        ann, bob = player(tab, "Ann"), player(tab, "Bob")
        result = Save(played([ann, bob])).summary()
        tables = [(ann, bob), (bob, ann), (ann, PIP)]
        tables += [(Player(f"P{n}", person=f"p{n}"), bob) for n in range(count)]
        for n, players in enumerate(tables):
            summary = replace(result, id=f"{n:016x}", players=players, scores=(7, 3))
            tab.app.library.storage.set(f"{CLEARED}{n}", write_result(summary))
        tab.tap("records")
        steps = tab.back, lambda: corner(tab, "Ann"), lambda: tab.tap("rivals")
        found = [len(Drawn(step().app, tab.app.screen).elements) for step in steps]
        storage = tab.device.storage
        with patch.object(storage, "get", wraps=storage.get) as get:
            tab.back().tap("rivals")
        found.append(get.call_args_list.count(call("cardtable:doc:people")))
        assert found[-1]
        assert "Played 3 Won 2 Best score 7 Bob 1 of 2 won Pip 1 of 1 won" in tab.text
        return found

    assert sizes(10) == sizes(500)


def test_someone_removed_can_be_brought_back():
    tab = corner(family("Ann", "Bob"), "Bob").tap("edit").type("name", "Bobby").tap("remove")
    assert (tab.where, names(tab)) == ("people", ["Ann"])
    assert names(tab.tap("bring-back")) == ["Ann", "Bobby"]


def test_a_corner_follows_what_another_tab_does_to_its_person():
    tab = corner(family("Ann", "Bob"), "Bob")
    other = corner(Tab(tab.device), "Bob").tap("edit").type("name", "Bobby").tap("done")
    assert tab.do(tab.app.refresh).view.face.name == "Bobby"
    other.tap("edit").tap("remove")
    assert tab.do(tab.app.refresh).where == "people"


def test_an_open_dialog_outlasts_a_merge_in_another_tab():
    tab = corner(family("Ann", "Bob", "Cy", "Di"), "Bob").tap("edit")
    ann, bob, cy, di = (person.id for person in tab.app.people.everyone())
    elsewhere = Tab(tab.device).app.people
    elsewhere.merge(bob, into=ann)
    assert tab.do(tab.app.refresh).tap("merge").offers("face") == [cy, di]
    elsewhere.merge(cy, into=di)
    assert tab.do(tab.app.refresh).tap("face", cy).view.face.name == "Di"
    assert [person.name for person in elsewhere.everyone()] == ["Di"]


# Is this the same person?


@pytest.mark.parametrize(("answer", "count"), [("same-person", 2), ("two-people", 4)])
def test_two_devices_with_the_same_names_are_asked_once(answer, count):
    one, other = family("Ann", "Bob"), family("Ann", "Bob", seed=1)
    restore(other, one)
    for name in ("Ann", "Bob"):
        assert f"Is this the same person? {name} {name} 2" in other.text
        other.tap(answer)
    restore(other, restore(one, other))
    assert one.view.faces == other.view.faces
    assert len({face.picture for face in one.view.faces}) == count
    assert one.offers(answer) == other.offers(answer) == []


def test_a_yes_can_be_undone_and_that_travels_too():
    one, other = family("Ann"), family("Ann", seed=1)
    restore(one, restore(other, one).tap("same-person"))
    corner(one, "Ann").tap("edit").tap("split-off").back()
    assert names(restore(other, one)) == names(one) == ["Ann", "Ann 2"]
    assert one.offers("same-person") == other.offers("same-person") == []


def test_a_guest_in_an_arriving_game_is_asked_about_but_not_in_mid_game():
    tab = family("Ann")
    tab.pick(dumps(played([Player("Ann", person="guest"), PIP], moves=2)))
    assert (tab.app.screen.template, tab.offers("same-person")) == ("table", [])
    tab.do(tab.app.to(routes.Home()))
    assert names(tab) == ["Ann", "Ann 2"]
    assert names(tab.tap("same-person")) == ["Ann"]


def test_a_finished_game_asks_on_its_result_and_one_without_ids_asks_nothing():
    tab = family("Ann").pick(dumps(played([Player("ann"), PIP])))
    assert (tab.where, tab.offers("same-person")) == ("result", [])
    tab.back().pick(dumps(played([Player("Ann", person="guest"), PIP], 1)))
    assert (tab.where, tab.offers("same-person")) == ("result", [""])


@pytest.mark.parametrize("tap", ["corner", "records", "new-marshal"])
def test_a_family_that_is_doubled_already_is_asked_after_its_first_tap(tap):
    tab = family("Ann", "Ann").reload()
    assert not tab.offers("same-person")
    tab.tap(tap).tap("same-person")
    assert "Ann 2" not in tab.text


@pytest.mark.parametrize(("answer", "count"), [("same-person", 1), ("two-people", 2)])
def test_merging_two_who_have_sat_at_one_table_takes_a_warning(answer, count):
    tab = family("Ann", "Annie", "Nan")
    ann = player(tab, "Ann")
    store(tab, played([ann, player(tab, "Annie")], moves=2))
    corner(tab, "Nan").tap("edit").tap("merge").tap("face", ann.person)
    assert (tab.where, tab.view.face.name) == ("corner", "Ann")
    corner(tab.back(), "Annie").tap("edit").tap("merge").tap("face", ann.person)
    assert "They have played against each other." in tab.text
    assert len(names(tab.tap(answer).back())) == count


def test_no_two_share_a_picture_after_a_restore_while_another_is_free():
    one, other = (family(*(f"{n} {seed}" for n in range(12)), seed=seed) for seed in (0, 1))
    faces = restore(one, other).tap("records").view.faces
    assert len({face.picture for face in faces}) == len(TOKENS)
