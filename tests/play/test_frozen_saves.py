"""What each release has stored is on people's devices. Never change a sample."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from devices import Device, tab
from households import DOCUMENTS
from shelves import drained

from cardtable._play.app.upkeep import stars_in
from cardtable._play.family.people import People
from cardtable._play.family.setup import Setup
from cardtable._play.family.stats import Scorebook
from cardtable._play.path.progress import PROGRESS
from cardtable._play.store import migrate
from cardtable._play.store.backup import Restoration, Restored, read_backup
from cardtable._play.store.save import Save, read_save, write_save
from cardtable._record import loads

SAMPLES = Path(__file__).parents[1] / "samples"
FILE = loads((SAMPLES / "game-v1-marshal.json").read_bytes())
# The saves say that the third seat was handed to the robot, and that someone had help.
_HELPED = replace(FILE, players=tuple(replace(player, helped=True) for player in FILE.players))
MARSHAL = _HELPED.with_player(2, replace(_HELPED.players[2], stand_in=True, relieved=0))
SQUELETTOS = loads((SAMPLES / "game-v1-squelettos.json").read_bytes())


def device_with(key, sample):
    device = Device()
    device.texts[key] = (SAMPLES / sample).read_text("utf-8")
    return device


def restore(library, sample):
    restoration = Restoration(library, DOCUMENTS)
    drained(restoration.take(read_backup((SAMPLES / sample).read_bytes())))
    return restoration.counts


def test_a_save():
    library = tab(device_with("cardtable:game:a1", "save-v1.json"))
    save = library.load("a1")
    assert save == Save(
        MARSHAL,
        received=3,
        seats={0, 2},
        helps={0},
        seen=4,
        sealed=3,
        created=1767225600000,
        updated=1767229200000,
        revision="5f1c0a9be2d47783",
        save_id="a1",
    )
    assert library.entries() == [save.summary()]
    assert json.loads(write_save(save)).keys() >= json.loads(library.text("a1")).keys()


def test_settings():
    library = tab(device_with("cardtable:settings", "settings-v1.json"))
    settings = library.settings
    assert (settings.language, settings.theme, settings.learned) == ("fa", "dark", ["marshal"])
    assert (settings.sound, settings.fast, settings.flat) == (False, True, True)
    setup = Setup("marshal", Scorebook(library, People(library)))
    save = setup.deal()
    players = [(player.name, player.token, player.bot) for player in save.record.players]
    assert players == [("Győző", 0, None), ("نیلوفر", 3, None), ("Bolt", None, "medium")]
    assert (save.away, save.helps, setup.deck) == ((0,), {1}, "short")
    assert save.record.rules == {"capture": "between", "pairs": True}


def test_a_backup():
    library = tab()
    assert restore(library, "backup-v1.json") == {Restored.ADDED: 2, Restored.JUNK: 1}
    saves = [library.load(summary.save_id) for summary in library.summaries()]
    assert [(save.record, save.seats, save.looked, save.updated) for save in saves] == [
        (SQUELETTOS, None, {0}, 1767315600000),
        (MARSHAL, {0, 2}, set(), 1767229200000),
    ]


def test_a_backup_with_documents_merges_on_a_device_that_has_its_own():
    library = tab()
    settings = library.settings
    people = People(library)
    people.rename(people.add().id, "Sara")
    settings.learned = ["squelettos"]
    library.documents.put(PROGRESS, PROGRESS.read({}))

    assert restore(library, "backup-with-documents.json") == {Restored.ADDED: 2}
    by_name = {person.name: person for person in people.everyone()}
    assert by_name.keys() == {"Sara", "نیلوفر", "Győző"}
    assert (settings.theme, settings.learned) == ("dark", ["squelettos", "marshal"])
    assert library.latest().id == "sample-unfinished"
    assert [(game.id, game.cleared) for game in library.finished()] == [("sample-cleared", True)]
    assert Scorebook(library, people).stats().standings(by_name["Győző"].id).keys() == {"marshal"}
    progress = migrate.document("progress", json.loads((SAMPLES / "progress-1.json").read_bytes()))
    assert library.documents.get(PROGRESS) == PROGRESS.read(progress) != PROGRESS.read({})


def test_a_backup_with_real_cards_a_sent_game_and_people_of_version_2():
    library = tab()
    assert restore(library, "backup-with-real-cards.json") == {Restored.ADDED: 2}
    [counted], save = library.finished(), library.load(library.latest().save_id)
    assert (counted.scores, counted.cards["piles"][1]["series"]) == ((5, 5), ["2-blue"])
    assert (save.sent, save.received, save.is_sent) == (3, 2, True)
    assert [person.name for person in People(library).everyone()] == ["Ann", "Bob"]


def device_of(release):
    device = Device()
    device.texts = json.loads((SAMPLES / f"device-{release}.json").read_bytes())
    return device


def names_in(library):
    people = People(library)
    people.meet_everyone()
    return [person.called(str) for person in people.everyone()]


@pytest.mark.parametrize("release", ["a7d356a", "5c12c7f"])
def test_every_game_of_a_release_opens_and_is_not_rewritten(release):
    device = device_of(release)
    games = {key: text for key, text in device.texts.items() if key.startswith("cardtable:game:")}
    library = tab(device)
    for key, text in games.items():
        save, stored = library.load(key.removeprefix("cardtable:game:")), json.loads(text)
        assert list(save.record.moves) == stored["game"]["moves"]
        assert (save.stand_ins, save.helps) == (set(stored["stand_ins"]), set(stored["helps"]))
        assert read_save(save.save_id, write_save(save)) == save
    assert device.texts.items() >= games.items()
    assert library.load(library.open_save).record.position.to_move is not None


def test_a_device_of_the_first_release():
    library = tab(device_of("a7d356a"))
    assert names_in(library) == [
        "Sara",
        "Fox",
        "Omid",
        "Beep",
        "Nagyi",
    ]  # Beep's is a stand-in's seat
    assert People(library).everyone()[0].helps
    over = {save_id: library.load(save_id).record.players for save_id in library.save_ids()}
    assert all(summary.players == over[summary.save_id] for summary in library.summaries())
    assert [player.helped for player in over["a707eccbbb1bb298"]] == [True, False]
    assert [player.relieved for player in over["5b65e6df4a5f1b4d"]] == [None, 0]
    setup = Setup("marshal", Scorebook(library, People(library)))
    assert ([person.name for person in setup.seated], list(setup.robots)) == (
        ["Sara", "Omid"],
        ["easy"],
    )


@pytest.mark.parametrize("by_backup", [False, True])
def test_a_device_of_the_second_release(by_backup):
    library = tab() if by_backup else tab(device_of("5c12c7f"))
    if by_backup:
        assert restore(library, "backup-5c12c7f.json") == {Restored.ADDED: 10}
    library.documents.tidy(DOCUMENTS)
    people = People(library)
    assert names_in(library) == ["Sara", "Omid", "Frog", "Nagyi", "Bob"]
    assert [person.name for person in people.removed()] == ["Guest"]
    assert people.ids_of("emm6ropq") == ["emm6ropq", "kfh9q7l7"]
    assert Scorebook(library, people).stats().standings("emm6ropq")["marshal"].results.won == 3
    assert (len(stars_in(library.documents.get(PROGRESS))), library.settings.theme) == (12, "dark")
    assert [summary.is_unsent for summary in library.unfinished()] == [False, True, False]
    assert sum(summary.cleared for summary in library.finished()) == 1
    assert len(library.deleted()) == (not by_backup)
    assert library.documents.texts().keys() == {"evenings", "people", "progress", "seen-deals"}
    assert all(library.documents.get(each) != each.read({}) for each in DOCUMENTS)
    assert not library.storage.keys("index", "digest")


def test_old_people_who_were_taken_for_one_can_be_told_apart_and_rings_of_merges_open():
    rows = {
        "ann": {"token": 0, "name": "Ann", "known_as": ["guest", "0:Ann"]},
        "bob": {"token": 1, "name": "Bob", "merged_into": "rob", "changed": 5},
        "rob": {"token": 2, "name": "Rob", "merged_into": "bob", "changed": 6},
    }
    library = tab()
    library.storage.set("doc:people", json.dumps(rows))
    people = People(library)
    assert people.get("guest") == people.get("0:Ann") == people.get("ann")
    assert names_in(library) == ["Ann", "Bob"]
    people.split_off("guest")
    assert people.get("guest") != people.get("ann")


def test_a_key_that_the_second_release_had_to_escape_is_ours_again():
    stored = json.loads((SAMPLES / "save-v1.json").read_bytes())
    stored["game"]["players"][0] |= {"helped": "by Dad", "helped_": True}
    player = read_save("", json.dumps(stored)).record.players[0]
    assert player.helped
    assert player.extras["x-helped"] == "by Dad"
