"""A device that loses its latest changes, and a journal that may be slow or silent."""

import json
from random import Random

import pytest

from cardtable._play.store.device import MARK, Storage
from cardtable._play.store.documents import Document, Documents
from storages import BrowserStorage


class Machine(BrowserStorage):
    time = 1000

    def start(self, *, answers=True):
        return Storage(self.open(lambda: self.time, is_prompt=answers))


def contents(storage):
    return {key: storage.get(key) for key in storage.keys("") if key != "mark"}


@pytest.mark.parametrize("seed", range(50))
def test_whenever_the_power_goes_the_last_state_comes_back(seed):
    rng, machine, expected = Random(seed), Machine(), {}
    storage = machine.start()
    for _ in range(80):
        key, chance = rng.choice("abc"), rng.random()
        machine.time += rng.choice([0, 1, 50, -200 if machine.time > 200 else 0])
        if chance < 0.4:
            expected[key] = rng.choice("xy")  # so that a change is often undone
            storage.set(key, expected[key])
        elif chance < 0.6:
            expected.pop(key, None)
            storage.remove(key)
        elif chance < 0.7:
            machine.flush()
        elif chance < 0.8:  # a whole visit without the journal, which ends well
            machine.flush()
            expected[key] = "z"
            machine.start(answers=False).set(key, "z")
            machine.flush()
            storage = machine.start()
        else:
            machine.kill()
            storage = machine.start()
        assert contents(storage) == expected


@pytest.mark.parametrize("answers_in_the_same_visit", [True, False])
def test_a_late_journal_brings_back_all_but_what_has_changed_since(answers_in_the_same_visit):
    machine = Machine()
    storage = machine.start()
    for key in ("kept", "played on", "deleted"):
        storage.set(key, "old")
    machine.flush()
    for key in ("kept", "played on", "deleted"):
        storage.set(key, "lost")
    machine.kill()
    machine.time += 60_000

    storage = machine.start(answers=False)
    assert storage.get("kept") == "old"
    storage.set("played on", "new")
    storage.remove("deleted")
    if answers_in_the_same_visit:
        machine.journal.reply()
    else:
        storage = machine.start()
    assert contents(storage) == {"kept": "lost", "played on": "new"}
    machine.kill()
    assert contents(machine.start()) == {"kept": "lost", "played on": "new"}


def test_on_a_full_device_what_made_room_is_done_again_first():
    machine = Machine(room=180)
    storage = machine.start()
    storage.set("old", "x" * 100)
    machine.flush()
    storage.remove("old")
    storage.set("new", "y" * 100)
    storage.set("old", "z")  # the journal now knows only this, the latest change of all
    machine.kill()
    assert contents(machine.start()) == {"new": "y" * 100, "old": "z"}


def test_what_was_stored_before_there_was_a_journal_is_copied_into_it():
    machine = Machine()
    machine.local.texts = {"cardtable:game:old": "text", "another app": "theirs"}
    contents(machine.start())
    machine.local.texts.clear()
    assert contents(machine.start()) == {"game:old": "text"}
    assert "another app" not in machine.rows


@pytest.mark.parametrize("next_use", ["get", "set", "keys"])
def test_all_comes_back_if_local_storage_is_cleared_while_the_app_is_open(next_use):
    machine = Machine()
    storage = machine.start()
    storage.set("game:1", "one")
    storage.set("game:2", "two")
    machine.local.texts.clear()
    getattr(storage, next_use)(*["game:2", "two"][: 1 + (next_use == "set")])
    assert machine.local.texts["cardtable:game:1"] == "one"
    assert contents(machine.start()) == {"game:1": "one", "game:2": "two"}


def test_a_document_that_is_written_before_the_journal_answers_is_merged_with_the_lost_one():
    stars = Document("stars", set, dict.fromkeys, set.union)
    machine = Machine()
    Documents(machine.start()).put(stars, {"old"})
    machine.local.texts.clear()
    machine.time += 60_000
    documents = Documents(machine.start(answers=False))
    documents.put(stars, {"new"})
    machine.journal.reply()
    documents.tidy([stars])
    assert (documents.get(stars), list(documents.texts())) == ({"old", "new"}, ["stars"])


def test_a_journal_that_never_answers_costs_a_bounded_room():
    machine = Machine()
    storage = machine.start(answers=False)
    for number in range(1000):
        storage.set(f"game:{number}", "text")
    assert len(machine.local.texts[MARK]) < 3000


def test_what_changes_on_a_full_device_before_the_journal_answers_survives_a_kill():
    machine = Machine()
    storage = machine.start()
    machine.flush()
    storage.set("a", "old")
    storage.set("b", "old")
    storage = machine.start(answers=False)
    storage.set("a", "new")
    machine.local.room = machine.local.used  # none to note the next change in the mark
    storage.set("b", "new")
    machine.kill()
    assert contents(machine.start()) == {"a": "new", "b": "new"}


def test_neither_a_refused_write_nor_a_probe_is_journaled():
    machine = Machine()
    storage = machine.start()
    assert storage.has_room(10)
    machine.local.room = 0
    storage.set("game:1", "text", precious=True)
    assert (machine.rows, machine.local.texts) == ({}, {})


def test_a_row_about_the_mark_itself_does_not_move_it():
    machine = Machine()
    storage = machine.start()
    changes = [{"key": MARK, "text": "9", "stamp": 5000}]
    machine.journal.answer = json.dumps({"changes": changes, "keys": [MARK]})
    assert (contents(storage), machine.local.texts) == ({}, {})


@pytest.mark.parametrize("mark", ["", "x", "-1", "9" * 5000, "1 " + "[" * 9999, '1 {"a": "b"}'])
def test_a_damaged_mark_and_foreign_rows_do_no_harm(mark):
    machine = Machine()
    storage = machine.start()
    machine.local.texts[MARK] = mark
    rows = [{"key": "theirs", "text": "x"}, {"key": "cardtable:a", "text": 3}, {}]
    changes = [row | {"stamp": 5} for row in rows]
    machine.journal.answer = json.dumps({"changes": changes, "keys": [3, None]})
    storage.set("b", "text")
    assert machine.local.texts == {"cardtable:b": "text", MARK: "1000"}
