"""Backups: what they hold, how they merge, what is counted, and when one is suggested."""

import json
from dataclasses import replace

import pytest
from devices import Device, advanced, cause_of, dealt, games_in, saved, sit, tab
from shelves import OVER, Clock, drained, finished_games

from cardtable._play.store import backup as backups
from cardtable._play.store.backup import (
    BACKUP_LIMIT,
    Backup,
    Restoration,
    Restored,
    back_up,
    is_reminder_due,
    put_off_reminder,
    read_backup,
)
from cardtable._play.store.device import Storage
from cardtable._play.store.documents import Document, Settings
from cardtable._play.store.library import KEPT_WHOLE, Library
from cardtable._play.store.save import write_save
from cardtable._record import BadFile, Record, dumps
from cardtable._record.parsing import typed
from storages import LocalStorage

GAME = dealt(moves=3)
NEWER = '{"format": "cardtable-save", "version": 2}'
STARS = Document[set[int]](
    "stars",
    lambda kept: set(typed("won", kept.get("won", []), list)),
    lambda won: {"won": sorted(won)},
    set.union,
)


def restore(library, backup):
    restoration = Restoration(library, [STARS])
    drained(restoration.take(backup))
    return {kind.name.lower(): count for kind, count in restoration.counts.items()}


def backup_of(library):
    [file] = back_up(library, "today")
    return read_backup(file.text)


def texts_of(*records):
    return [write_save(saved(record, revision=str(n))) for n, record in enumerate(records)]


def saves_in(library):
    saves = (library.load(summary.save_id) for summary in library.summaries())
    return [replace(save, save_id="", revision="") for save in saves]


def reversed_keys(text):
    return json.dumps(dict(reversed(json.loads(text).items())))


@pytest.mark.parametrize(
    "passed_on",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: reversed_keys(text).encode(),
        lambda text: f"Here are our games:\n{text}\nLove, Sara",
        lambda text: f"```json\n{text}\n```".encode(),
    ],
)
def test_a_backup_restores_everything_once(passed_on):
    old, new = tab(), tab()
    old.add(saved(GAME, {1}, helps=frozenset({1})))
    old.add(saved(advanced(dealt("squelettos", "نیلوفر hard"))))
    old.put_text("x", NEWER)
    backup = read_backup(passed_on(back_up(old, "today")[0].text))
    assert restore(new, backup) == {"added": 2, "newer": 1}
    assert restore(new, backup) == {"already_here": 3}
    assert saves_in(new) == saves_in(old)
    assert NEWER in map(new.text, new.save_ids())
    assert len(new.save_ids()) == 3


def test_restoring_merges_and_never_deletes():
    behind, ahead, only_here = GAME, dealt(moves=6, seed=2), dealt(moves=1, seed=3)
    library = tab()
    for record in (behind, ahead, only_here):
        library.add(saved(record))
    diverged = advanced(ahead.rewound(4), 1, pick=0)
    texts = texts_of(advanced(behind, 1), ahead.rewound(2), diverged, diverged)
    counts = restore(library, Backup([*texts, "?", "?"]))
    assert counts == {"added": 1, "continued": 1, "already_here": 3, "junk": 1}
    assert sorted(map(len, games_in(library))) == [1, 4, 5, 6]


def test_documents_and_settings_merge_with_those_that_are_here():
    old, new = tab(), tab()
    for library, stars, game in ((old, {1, 2}, "marshal"), (new, {2, 3}, "squelettos")):
        library.documents.put(STARS, stars)
        settings = Settings(library.storage)
        settings.learned, settings.setups = [game], {game: 1, "both": game}
    Settings(old.storage).theme, Settings(old.storage).language = "dark", "fa"
    Settings(new.storage).theme = "light"
    old.storage.set("doc:unknown", '{"a":1}')

    for _ in range(2):
        restore(new, backup_of(old))
        assert new.documents.get(STARS) == {1, 2, 3}
        assert new.documents.texts()["unknown"] == '{"a":1}'
        assert Settings(new.storage).stored() == {
            "version": 1,
            "theme": "light",
            "language": "fa",
            "learned": ["squelettos", "marshal"],
            "setups": {"marshal": 1, "squelettos": 1, "both": "squelettos"},
        }


@pytest.mark.parametrize("junk", [None, 3, "[" * 9999, [3], {"stars": 3}, {"stars": '{"won":3}'}])
def test_junk_beside_the_saves_does_no_harm(junk):
    library = tab()
    library.documents.put(STARS, {1})
    file = {"format": "cardtable-backup", "version": 1, "saves": texts_of(GAME)}
    file |= dict.fromkeys(["cleared", "documents", "settings"], junk)
    assert restore(library, read_backup(json.dumps(file))) == {"added": 1}
    assert library.documents.get(STARS) == {1}


def test_the_results_of_cleared_games_travel_and_count_once():
    old, new = tab(), tab()
    finished_games(old, 53)
    before = backup_of(old)
    drained(old.clear_old_games())
    assert restore(old, before) == {"already_here": 53}
    assert restore(new, backup_of(old)) == {"added": 53}
    assert restore(new, backup_of(old)) == {"already_here": 53}
    assert (len(new.save_ids()), len(new.finished())) == (50, 53)
    assert restore(new, before) == {"already_here": 50, "continued": 3}
    assert (len(new.save_ids()), len(new.finished())) == (53, 53)


@pytest.mark.parametrize(
    "difference",
    [
        {"seen_deal": True, "practice": True},
        {"players": (replace(OVER.players[0], helped=True), *OVER.players[1:]), "practice": True},
        {"players": (replace(OVER.players[0], person="another"), *OVER.players[1:])},
    ],
)
def test_a_cleared_game_and_a_copy_that_counts_otherwise_reach_both_devices(difference):
    one, other = tab(), tab()
    one.add(saved(OVER, updated=1))
    finished_games(one, KEPT_WHOLE)
    drained(one.clear_old_games())
    other.add(saved(replace(OVER, **difference)))
    restore(one, backup_of(other))
    restore(other, backup_of(one))
    for library in (one, other):
        assert sorted(it.cleared for it in library.finished() if it.id == OVER.id) == [False, True]


def test_only_what_fits_is_counted_and_the_oldest_games_stay_out():
    old, device = tab(), LocalStorage(12_000)
    unfinished = old.add(saved(GAME))
    games = finished_games(old, 30)
    new = tab(device)
    counts = restore(new, backup_of(old)._replace(cleared=["?"]))
    stored = tab(device).summaries()
    assert counts == {"added": len(stored), "no_room": 31 - len(stored)}
    assert 5 < len(stored) < 15
    newest = [unfinished, *reversed(games)][: len(stored)]
    assert [summary.id for summary in stored] == [save.record.id for save in newest]
    assert (new.unsaved, new.summaries()) == ([], stored)


def test_what_was_left_out_is_restored_once_there_is_room():
    device, backup = LocalStorage(0), Backup(texts_of(GAME))
    restoration = Restoration(tab(device))
    drained(restoration.take(backup))
    device.room = 10_000
    drained(restoration.take(backup))
    assert restoration.counts == {Restored.NO_ROOM: 1, Restored.ADDED: 1}


def test_a_game_that_has_no_room_to_go_on_stays_as_it_was():
    device = Device()
    library = tab(device)
    library.add(saved(GAME))
    device.full = True
    assert restore(library, Backup(texts_of(advanced(GAME, 5)))) == {"no_room": 1}
    assert (games_in(library), library.unsaved) == ([GAME.moves], [])


def test_diverged_copies_cost_a_few_replays_and_comparisons_each(monkeypatch):
    start = dealt(moves=4)
    firsts = [start.play(move) for move in start.position.legal_moves()[:10]]
    copies = [each.play(move) for each in firsts for move in each.position.legal_moves()[:10]]
    calls = []

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.append(name) or real(*given))

    for owner, name in ((backups, "read_save"), (Library, "load"), (Record, "continues")):
        count(owner, name)
    library, backup = tab(), Backup(texts_of(*firsts, *copies, start))
    assert restore(library, backup) == {"added": 100, "continued": 10, "already_here": 1}
    assert restore(library, backup) == {"already_here": 111}
    assert len(calls) < 111 * 10
    assert games_in(library) == sorted(copy.moves for copy in copies)


def test_progress_only_grows_and_takes_a_step_for_each_game():
    old = tab()
    finished_games(old, 20)
    shares = list(Restoration(tab()).take(backup_of(old)))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 20


def test_a_backups_junk_is_removed_in_one_step_and_nothing_else_is():
    library = tab()
    library.put_text("ours", "{")
    [good] = texts_of(GAME)
    illegal = write_save(saved(dealt(moves=1, seed=2))).replace("@0,0", "@9,9")
    restoration = Restoration(library)
    drained(restoration.take(Backup(["", "?", illegal, NEWER, good])))
    assert restoration.counts == {Restored.JUNK: 3, Restored.NEWER: 1, Restored.ADDED: 1}
    assert len(library.summaries()) == 1
    restoration.remove_junk()
    assert (len(library.save_ids()), library.text("ours")) == (3, "{")


def test_a_backup_holds_the_games_that_the_device_refused():
    device = Device()
    device.full = True
    session = sit(GAME, library=tab(device))
    assert backup_of(session.library).saves == [write_save(session.save)]


@pytest.mark.parametrize("limit", range(3000, 5000, 97))
def test_a_library_too_large_for_one_backup_gets_several(limit):
    library = tab()
    library.documents.put(STARS, set(range(100)))
    for _ in range(9):
        library.add(saved(dealt(players='نیلوفر "B\\"')))
    files = back_up(library, "today", limit)
    assert max(len(file.text.encode()) for file in files) <= limit
    assert len({file.stem for file in files}) == len(files)
    texts = [text for file in files for text in read_backup(file.text).saves]
    assert texts == list(map(library.text, library.save_ids()))


def test_a_single_save_is_a_backup_and_a_game_file_is_not():
    save = saved(GAME)
    [text] = read_backup(reversed_keys(write_save(save)).encode()).saves
    assert json.loads(text) == json.loads(write_save(save))
    for record in (GAME, replace(GAME, extras={"x-from": {"format": "cardtable-backup"}})):
        assert read_backup(dumps(record).encode()) is None


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ('"version": 2}', BadFile.NEWER_VERSION),
        ('"version": 1, "saves": ["", 1]}', BadFile.WRONG_TYPE),
        ('"version": 1, "saves": ["', BadFile.DAMAGED),
        ('"saves": ' + "[" * 30, BadFile.TOO_DEEP),
        (" " * BACKUP_LIMIT, BadFile.TOO_BIG),
    ],
    ids=range(5),
)
def test_a_bad_backup_is_refused_whole(rest, cause):
    assert cause_of(read_backup, b'{"format": "cardtable-backup", ' + rest.encode()) is cause


def test_a_backup_is_suggested_after_five_games_and_at_most_once_in_thirty_days():
    clock = Clock()
    library = Library(Storage(Device()), clock)
    finished_games(library, 4)
    assert not is_reminder_due(library)
    finished_games(library, 1)
    assert is_reminder_due(library)
    put_off_reminder(library)
    clock.days += 90
    assert not is_reminder_due(library)  # nothing new is at risk
    put_off_reminder(library)
    clock.days += 29
    finished_games(library, 5)
    assert not is_reminder_due(library)
    clock.days += 1
    assert is_reminder_due(library)
