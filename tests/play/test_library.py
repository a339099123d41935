"""Saved games and settings, on a device that may be full, blocked, damaged or shared."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from devices import (
    Device,
    advanced,
    cause_of,
    dealt,
    games_in,
    move,
    reopened,
    reveal,
    saved,
    sit,
    tab,
)
from shelves import OVER, Clock, drained, finished_games, spoilt

from cardtable._play.store.arrivals import bring_back, receive
from cardtable._play.store.backup import is_reminder_due, put_off_reminder
from cardtable._play.store.device import Storage
from cardtable._play.store.documents import Settings
from cardtable._play.store.library import KEPT_WHOLE, RESERVE, Crowding, Library
from cardtable._play.store.save import Unreadable, read_save, write_save
from cardtable._play.table.commands import TakeBack
from cardtable._play.table.state import NotNow
from cardtable._record import GameFileError, new_id
from storages import BrowserStorage, LocalStorage

SAVE = json.loads(write_save(saved(dealt(moves=3), revision="r")))
FINISHED = json.loads(write_save(saved(OVER, revision="r", updated=1)))
GAME = dealt(moves=3)


def text_with(**entries):
    return json.dumps(SAVE | entries)


def holding(text):
    library = tab()
    library.put_text("x", text)
    return library


def test_a_save_comes_back_whole():
    sets = {"helps": frozenset({1}), "looked": frozenset({2})}
    numbers = {"seen": 3, "sealed": 2, "sent": 2, "received": 1, "created": 5, "updated": 6}
    save = saved(dealt("squelettos", "easy Bob Cy", 4), {0, 2}, **sets, **numbers, save_id="x")
    assert read_save("x", write_save(save)) == save
    assert holding(write_save(save)).entries() == [save.summary()]


def test_a_summary_keeps_scores_secret_until_the_end():
    record = dealt("squelettos", moves=4)
    assert saved(record).summary().scores == ()
    over = advanced(record)
    assert saved(over).summary().scores == tuple(over.position.scores())


def test_the_list_has_unfinished_games_first_and_the_last_played_on_top():
    library = tab()
    first, over, second = (sit(dealt(moves=n), library=library) for n in (0, 99, 0))
    library.put_text("broken", "{")
    save_ids = [second.save.save_id, first.save.save_id, "broken", over.save.save_id]
    assert [entry.save_id for entry in library.entries()] == save_ids
    move(first)
    assert library.entries()[0].save_id == first.save.save_id


@pytest.mark.parametrize("summary", [None, {}, SAVE["summary"] | {"to_move": 7}])
def test_a_damaged_summary_is_rebuilt(summary):
    assert holding(text_with(summary=summary)).entries() == holding(text_with()).entries()


@pytest.mark.parametrize(
    ("text", "is_newer"),
    [
        ("", False),
        ("null", False),
        (text_with()[:-9], False),
        ("[" * 100_000, False),
        (text_with(version=0), False),
        (text_with(updated=10**20), False),
        (text_with(game=None), False),
        (text_with(version=2), True),
        (text_with(game=SAVE["game"] | {"version": 2}), True),
        (text_with(summary=None, game=SAVE["game"] | {"game": "chess"}), True),
    ],
    ids=range(10),
)
def test_an_unreadable_save_is_listed_and_left_as_it_is(text, is_newer):
    library = holding(text)
    good = sit(dealt(), library=library)
    assert library.entries() == [good.save.summary(), Unreadable("x", is_newer)]
    with pytest.raises(GameFileError):
        library.load("x")
    assert library.text("x") == text


@pytest.mark.parametrize(
    "entries", [{"seats": [2]}, {"seen": -1}, {"game": SAVE["game"] | {"moves": ["flip"]}}]
)
def test_damage_behind_a_good_summary_shows_once_the_game_is_opened(entries):
    library = holding(text_with(**entries))
    with pytest.raises(GameFileError):
        library.load("x")
    assert library.entries() == [Unreadable("x", is_newer=False)]


def test_a_game_with_many_extras_is_not_mistaken_for_another_tabs():
    session = sit(replace(dealt(), extras={"x-notes": [[n] for n in range(200)]}))
    move(session)
    assert games_in(session.library) == [session.save.record.moves]


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_play_goes_on_unsaved_and_is_saved_once_the_device_recovers(fault):
    device = Device()
    other = sit(dealt(moves=1), library=tab(device))
    before, storage = dict(device.texts), Storage(device)
    setattr(device, fault, True)
    session = sit(dealt(), library=Library(storage))
    move(session)
    move(session)
    assert (session.library.unsaved, device.texts) == ([session.save.save_id], before)
    setattr(device, fault, False)
    storage.retry()
    assert not session.library.unsaved
    assert games_in(tab(device)) == sorted([other.save.record.moves, session.save.record.moves])


def test_deleting_a_game_makes_room_for_the_unsaved_one():
    device = Device()
    library = tab(device)
    old, session = sit(dealt(), library=library), sit(dealt(), library=library)
    device.full = True
    move(session)
    device.full = False
    library.delete(old.save.save_id)
    assert games_in(tab(device)) == [session.save.record.moves]


def test_an_unsaved_game_can_be_deleted():
    device = Device()
    device.full = True
    session = sit(dealt(), library=tab(device))
    device.full = False
    session.library.delete(session.save.save_id)
    assert session.library.save_ids() == tab(device).save_ids() == session.library.unsaved == []


def test_unsaved_moves_become_a_copy_when_another_tab_saves_first():
    device = Device()
    one = sit(dealt(), library=tab(device))
    device.full = True
    move(one, pick=0)
    device.full = False
    two = reopened(one, device)
    move(two)
    assert games_in(one.library) == sorted([one.save.record.moves, two.save.record.moves])
    assert one.refresh()
    assert one.save.record == two.save.record


def test_a_refused_setting_is_no_lost_game_and_leaves_no_stray_key():
    device = Device()
    storage = Storage(device)
    device.full = True
    Settings(storage).theme = "dark"
    assert (Settings(storage).theme, storage.unsaved()) == ("dark", [])
    device.full = False
    Settings(Storage(device)).theme = "light"
    storage.retry()
    assert (Settings(storage).theme, device.keys()) == ("light", ["cardtable:settings"])


def test_a_stale_tab_does_not_bring_back_an_undone_move_or_replace_another():
    device = Device()
    one = sit(dealt(), library=tab(device))
    move(one)
    stale = reopened(one, device)
    one.send(TakeBack())
    move(one, pick=0)  # as many moves as the stale tab has
    assert cause_of(reveal, stale) is NotNow.MOVED_ON
    assert games_in(tab(device)) == [one.save.record.moves] == [stale.save.record.moves]


def test_a_tab_does_not_overwrite_what_a_newer_release_saved():
    session = sit(dealt())
    save_id = session.save.save_id
    session.library.put_text(save_id, text_with(version=2))
    move(session)
    assert session.library.text(save_id) == text_with(version=2)
    assert games_in(session.library) == [session.save.record.moves]


def test_a_game_deleted_in_another_tab_stays_deleted_unless_it_is_played_on():
    device = Device()
    session = sit(dealt(), library=tab(device))
    tab(device).delete(session.save.save_id)
    assert (session.refresh(), tab(device).save_ids()) == (False, [])
    move(session)
    assert games_in(tab(device)) == [session.save.record.moves]


def test_other_apps_keys_are_neither_read_nor_written():
    device = Device()
    theirs = {"game:1": text_with(), "settings": "{}", "open": "1", "cardtables:game:1": "?"}
    device.texts |= theirs | {"otherapp1:game:1": text_with()}
    before, library = dict(device.texts), tab(device)
    assert (library.entries(), library.open_save) == ([], None)
    library.open_save = save_id = sit(dealt(), library=library).save.save_id
    assert device.texts.keys() - before.keys() == {"cardtable:open", f"cardtable:game:{save_id}"}
    library.open_save = None
    library.discard(save_id)
    assert device.texts == before


@pytest.mark.parametrize("text", ["", "{", "[]", '{"sound": 0, "learned": "marshal"}'])
def test_damaged_settings_fall_back_on_their_defaults(text):
    storage = Storage(Device())
    storage.set("settings", text)
    settings = Settings(storage)
    assert (settings.sound, settings.learned) == (True, [])
    settings.mark_learned("marshal")
    assert settings.learned == ["marshal"]


def test_settings_of_other_tabs_and_newer_releases_survive():
    device = Device()
    device.texts["cardtable:settings"] = '{"version": 2, "music": 3}'
    one, two = Settings(Storage(device)), Settings(Storage(device))
    one.sound, two.fast = False, True
    assert one.stored() == {"version": 2, "music": 3, "sound": False, "fast": True}


# Lists


def test_a_list_is_read_again_only_after_a_change(monkeypatch):
    browser, clock = BrowserStorage(), Clock()
    library = Library(Storage(browser.open(clock)), clock)
    finished_games(library, 3)
    library.finished(), library.latest()
    monkeypatch.setattr(browser.local, "keys", None)
    assert (len(library.finished()), library.latest()) == (3, None)


def test_finding_the_latest_game_parses_no_finished_one(monkeypatch):
    device = Device()
    save = tab(device).add(saved(GAME))
    finished_games(tab(device), 5)
    read = []
    monkeypatch.setattr(
        "cardtable._play.store.library.read_entry",
        lambda save_id, _text: read.append(save_id) or save.summary(),
    )
    assert (tab(device).latest(), read) == (save.summary(), [save.save_id])


@pytest.mark.parametrize("seed", range(5))
def test_the_lists_follow_whatever_two_tabs_do(seed):
    rng, browser, clock = Random(seed), BrowserStorage(), Clock()
    tabs = [Library(Storage(browser.open(clock)), clock) for _ in range(2)]
    for _ in range(30):
        library, chance = rng.choice(tabs), rng.random()
        if chance < 0.4 or not library.save_ids():
            library.add(saved(replace(GAME, id=new_id(rng))))
        elif chance < 0.6:
            library.delete(rng.choice(library.save_ids()))
        else:
            save = library.load(rng.choice(library.save_ids()))
            record = advanced(save.record, rng.choice([1, 99]))
            library.store(replace(save, record=record, updated=library.now()))
        fresh = tab(browser.local)
        for each in tabs:
            assert each.entries() == fresh.entries() == each.unfinished() + each.finished()


@pytest.mark.parametrize(
    "lie",
    [
        {"players": [{"name": "Ann"}] * 9},
        {"scores": [99, 0]},
        {"scores": [1] * 9},
        {"to_move": 0},
        {"game": "squelettos"},
        {"move_count": 1},
    ],
)
def test_a_summary_that_disagrees_with_its_game_is_rebuilt_when_it_is_opened(lie):
    library = holding(json.dumps(FINISHED | {"summary": FINISHED["summary"] | lie}))
    save = library.load("x")
    assert library.entries() == [save.summary()] == holding(json.dumps(FINISHED)).entries()


def test_damage_behind_a_sound_summary_is_remembered():
    device = Device()
    damaged = FINISHED["game"] | {"moves": FINISHED["game"]["moves"][::-1]}
    device.texts["cardtable:game:x"] = json.dumps(FINISHED | {"game": damaged})
    assert tab(device).load_if_readable("x") is None
    assert (tab(device).entries(), tab(device).finished()) == ([Unreadable("x", False)], [])


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        ("marshal", "deck", "dragon"),
        ("squelettos", "deck", "13-red-green"),
        ("squelettos", "families", "green"),
        ("marshal", "rules", {"jokers": True}),
        ("marshal", "players", {"name": "Max", "bot": "robot-11"}),
    ],
)
def test_a_save_with_something_from_a_newer_release_is_listed_as_newer(game, key, value):
    save = json.loads(write_save(saved(dealt(game), revision="r")))
    file = save["game"]
    file[key] = value if key == "rules" else [*file[key][:-1], value]
    library = tab()
    library.put_text("x", json.dumps(save))
    assert library.entries() == [Unreadable("x", is_newer=True)]


def test_no_stored_value_stops_a_list_or_costs_another_game(monkeypatch):
    monkeypatch.setattr("cardtable._play.store.library.KEPT_WHOLE", 1)
    device = Device()
    library = tab(device)
    deleted, *_others = finished_games(library, 3)
    library.delete(deleted.save_id)
    library.forget_old()
    drained(library.clear_old_games())
    library.settings.mark_learned("marshal")
    counted(library)
    put_off_reminder(library)
    good = library.add(saved(dealt()))
    sound = device.texts | {"cardtable:damaged": '{"x":true}'}

    for key in sound.keys() - {f"cardtable:game:{good.save_id}"}:
        stamp, text = re.fullmatch(r"(\d+ |)(.*)", sound[key]).groups()
        odd_texts = (stamp + json.dumps(odd) for odd in spoilt(json.loads(text)))
        for odd in ("", "{", "[" * 100_000, *odd_texts):
            device.texts = sound | {key: odd}
            library = tab(device)
            assert library.latest() == good.summary()
            assert len(library.finished()) <= 3
            assert len(library.deleted()) <= 1
            library.forget_old()
            assert not is_reminder_due(library)
            assert isinstance(library.settings.language, str)


def test_the_list_knows_a_game_that_is_not_sent_yet():
    library = tab()
    save = library.add(saved(dealt(players="Ann easy Bob", moves=2), {0}))
    assert [summary.is_unsent for summary in library.entries()] == [True]
    library.store(save.as_sent())
    assert [summary.is_unsent for summary in library.entries()] == [False]


# Games with real cards


def counted(library, scores=(3, 5), save_id=None):
    return library.store_counted(
        game="marshal",
        players=GAME.players,
        scores=scores,
        head_start=(0, 1),
        deck_size=8,
        cards={"won": [3, 4]},
        save_id=save_id,
    )


def test_a_counted_game_is_listed_corrected_deleted_and_brought_back():
    device = Device()
    library = tab(device)
    first = counted(library)
    assert tab(device).entries() == tab(device).finished() == [first]
    assert tab(device).summaries() == []
    corrected = counted(library, (6, 5), first.save_id)
    assert (corrected.updated, corrected.winners()) == (first.updated, [0])
    library.delete(first.save_id)
    assert library.finished() == []
    bring_back(library, first.save_id)
    assert (tab(device).finished(), library.deleted()) == ([corrected], [])


# Recently deleted


def visits():
    device, clock = Device(), Clock()

    def visit(day):
        clock.days = 20_000 + day
        library = Library(Storage(device), clock)
        library.forget_old()
        return library

    return visit


def test_a_deleted_game_can_be_brought_back_for_thirty_days():
    visit = visits()
    wanted, unwanted = finished_games(library := visit(0), 2)
    library.delete(wanted.save_id)
    library.delete(unwanted.save_id)
    assert library.entries() == library.finished() == []
    library = visit(29)
    listed = [(each.entry, each.days_left) for each in library.deleted()]
    assert listed == [(unwanted.summary(), 1), (wanted.summary(), 1)]
    bring_back(library, wanted.save_id)
    bring_back(library, wanted.save_id)
    assert library.load(wanted.save_id) == wanted
    visit(30)
    assert (visit(31).deleted(), library.finished()) == ([], [wanted.summary()])


@pytest.mark.parametrize("wrong_day", [31, 4000, -4000])
def test_a_day_with_a_wrong_clock_empties_nothing(wrong_day):
    visit = visits()
    before, during = finished_games(visit(0), 2)
    visit(0).delete(before.save_id)
    visit(wrong_day)
    visit(wrong_day).delete(during.save_id)
    assert [len(visit(day).deleted()) for day in (1, 2, 3)] == [2, 2, 2]


def test_a_wrong_clock_that_passes_midnight_empties_nothing():
    visit = visits()
    visit(0).delete(visit(0).add(saved(GAME)).save_id)
    assert [len(visit(day).deleted()) for day in (39.75, 40.25, 1)] == [1, 1, 1]


def test_bringing_a_game_back_keeps_its_moves_even_if_a_stale_tab_saved_it_again():
    stale = sit(GAME)
    library = stale.library
    newest = library.store(replace(stale.save, record=advanced(GAME, 4)))
    library.delete(newest.save_id)
    move(stale)
    bring_back(library, newest.save_id)
    assert games_in(library) == [newest.record.moves]


@pytest.mark.parametrize("moves", [1, 3, 5])
def test_bringing_back_never_doubles_a_game_that_has_returned_meanwhile(moves):
    library, record = tab(), advanced(GAME, 2)
    deleted = library.add(saved(GAME, {1}))
    library.delete(deleted.save_id)
    library.add(replace(saved(record.rewound(moves)), seats=None))
    save = library.load(bring_back(library, deleted.save_id))
    assert (games_in(library), save.seats) == ([record.moves[: max(3, moves)]], {1})


@pytest.mark.parametrize("link", [GAME, advanced(GAME, 1), advanced(GAME.rewound(2), 1, pick=0)])
def test_a_link_to_a_deleted_game_leads_to_ones_own_seat(link):
    library = tab()
    library.delete(library.add(saved(GAME, {0})).save_id)
    arrival = receive(library, link)
    assert (arrival.save.seats, arrival.was_deleted, library.deleted()) == ({0}, True, [])


def test_on_a_full_device_a_deleted_game_gives_way_to_the_one_being_played():
    device = LocalStorage()
    library = tab(device)
    [old] = finished_games(library, 1)
    device.room = device.used
    session = sit(GAME, library=library)
    assert library.unsaved
    library.delete(old.save_id)
    assert games_in(tab(device)) == [session.save.record.moves]
    assert len(library.deleted()) == 1  # for as long as the page lives


@pytest.mark.parametrize("text", ["", "soon {}", "9" * 5000 + " {}"], ids=range(3))
def test_a_deleted_game_without_a_date_is_forgotten(text):
    library = tab()
    library.storage.set("deleted:x", text)
    assert library.deleted() == []
    library.forget_old()
    assert library.storage.keys("deleted:") == []


# Room


def test_clearing_old_games_makes_room_and_keeps_every_result():
    device = LocalStorage()
    library = tab(device)
    [unsent] = finished_games(library, 1, seats={0})
    [looked_at] = finished_games(library, 1)
    library.open_save = looked_at.save_id
    finished_games(library, 200 + KEPT_WHOLE, sent=99)
    results = [replace(summary, cleared=False) for summary in library.finished()]
    device.room = device.used + RESERVE + 100
    assert not library.is_short_of_room()
    session = sit(GAME, library=library)
    assert (library.is_short_of_room(), bool(library.unsaved)) == (True, False)
    device.room = device.used
    move(session)
    assert (bool(library.unsaved), library.crowding()) == (True, Crowding.OLD_GAMES)

    assert drained(library.clear_old_games()) == 200
    assert not library.unsaved
    assert device.used < device.room / 2
    later = tab(device)
    assert [replace(summary, cleared=False) for summary in later.finished()] == results
    assert {unsent.save_id, looked_at.save_id, session.save.save_id} < set(later.save_ids())
    assert library.crowding() is Crowding.GAMES


def test_the_cause_may_lie_elsewhere():
    device = Device()
    library = tab(device)
    finished_games(library, 1)
    device.texts["another app"] = "x" * 9999
    assert library.crowding() is Crowding.OTHER_APPS
    device.blocked = True
    assert library.crowding() is Crowding.BLOCKED
