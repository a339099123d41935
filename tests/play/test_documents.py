"""Documents that are damaged or newer, and devices that have exchanged backups."""

import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from devices import Device, advanced, dealt, saved, tab
from households import DOCUMENTS
from shelves import drained, spoilt

from cardtable._play.family.people import People
from cardtable._play.family.roster import PEOPLE
from cardtable._play.family.stats import Scorebook
from cardtable._play.store import migrate
from cardtable._play.store.backup import Restoration, back_up, read_backup
from cardtable._play.store.device import Storage
from cardtable._play.store.documents import Document
from cardtable._play.store.library import DAY, Library
from cardtable._record.parsing import typed

SAMPLE = read_backup((Path(__file__).parents[1] / "samples/backup-5c12c7f.json").read_bytes())


def stars_document(newest):
    def read(stored):
        return {
            who: typed(who, n, int) for who, n in typed("by", stored.get("by", {}), dict).items()
        }

    return Document("stars", read, lambda by: {"version": newest, "by": by}, lambda a, b: a | b)


STARS = stars_document(newest=1)


def holding(name, text):
    library = tab()
    library.storage.set(f"doc:{name}", text)
    return library.documents


@pytest.mark.parametrize(
    ("text", "readable"),
    [
        ('{"version":1,"by":{"ann":3,"bob":"?"}}', {"ann": 3}),
        ('{"version":1,"by":{"ann":3', {}),
        ('{"version":2,"by":{"ann":3}}', {}),
    ],
)
def test_what_cannot_be_read_is_put_aside_and_never_overwritten(text, readable):
    documents = holding("stars", text)
    assert documents.get(STARS) == readable
    documents.put(STARS, readable | {"cy": 1})
    documents.tidy([STARS])
    assert documents.get(STARS) == readable | {"cy": 1}
    assert (list(documents.texts().values()).count(text), documents.has_put_aside) == (1, True)


def test_a_newer_document_travels_and_is_merged_by_the_release_that_can_read_it():
    here = holding("stars", '{"version":2,"by":{"ann":3}}')
    here.put(STARS, {"cy": 1})
    there = tab().documents
    there.take_in(here.texts(), [STARS])
    there.tidy([updated := stars_document(newest=2)])
    assert (there.get(updated), list(there.texts())) == ({"ann": 3, "cy": 1}, ["stars"])


def test_a_readers_own_bug_is_not_taken_for_damage():
    documents = holding("stars", '{"by":{}}')
    with pytest.raises(KeyError):
        documents.get(replace(STARS, read=lambda stored: stored and stored["misspelt"]))


def as_written_today(document):
    return json.loads(json.dumps(document.write(holding_sample(document).get(document))))


def holding_sample(document):
    return holding(document.name, SAMPLE.documents.get(document.name, "{}"))


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda document: document.name)
def test_no_odd_value_in_a_document_stops_the_app(document):
    good = holding_sample(document).get(document)
    old = json.loads(SAMPLE.documents.get(document.name, "{}"))
    if document is PEOPLE:  # two are enough, one of them merged
        old = {who: old[who] for who in ("emm6ropq", "kfh9q7l7")}
    for sound in (old, json.loads(json.dumps(migrate.document(document.name, old)))):
        for odd in spoilt(sound):
            documents = holding(document.name, json.dumps(odd))
            documents.put(document, document.merge(good, documents.get(document)))


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda document: document.name)
def test_every_document_of_a_newer_release_is_kept(document):
    text = json.dumps(as_written_today(document) | {"version": 99, "new": 1})
    documents = holding(document.name, text)
    documents.put(document, documents.get(document))
    assert text in documents.texts().values()


def test_one_damaged_person_costs_no_other_and_no_merge():
    stored = as_written_today(PEOPLE)
    stored["people"]["wcyxzoo3"]["token"] = "?"
    roster = holding("people", json.dumps(stored)).get(PEOPLE)
    assert roster.entries.keys() == stored["people"].keys() - {"wcyxzoo3"}
    assert roster.get("kfh9q7l7").name == "Sara"


# Devices that exchange backups


def restore(library, *backups):
    for backup in backups:
        drained(Restoration(library, DOCUMENTS).take(backup))
    return library


def backup_of(library):
    [file] = back_up(library, "today")
    return read_backup(file.text)


def contents(library):
    """All that two devices must agree on. Who plays on which device is their own affair."""
    saves = filter(None, map(library.load_if_readable, library.save_ids()))
    over = [replace(each, save_id="", here=(), is_unsent=False) for each in library.finished()]
    return (
        sorted(repr(replace(save.record, position=None)) for save in saves),
        sorted(map(repr, over)),
        [library.documents.get(document) for document in DOCUMENTS],
    )


GAMES = [dealt(seed=seed, moves=2) for seed in range(3)]
VERSIONS = [
    advanced(game, moves, pick) for game in GAMES for moves in (0, 2, 99) for pick in (0, -1)
]


def lived(rng, *, hints=False):
    """A device whose clock may be wrong, with copies of some games, and documents of its own."""
    start = 20_000 * DAY + rng.choice([0, 40, -40]) * DAY + rng.randrange(DAY)
    library = Library(Storage(Device()), iter(range(start, start + 10**6)).__next__, rng)
    library.documents.take_in(SAMPLE.documents, DOCUMENTS)
    for game in GAMES:
        record = rng.choice([each for each in VERSIONS if each.id == game.id])
        if rng.random() < 0.3 and (hints or record.position.to_move is None):
            helped = replace(record.players[0], helped=True)
            record = replace(record.with_player(0, helped), practice=True)
        library.add(saved(record, rng.choice([{0}, {1}, {0, 1}])))
    for _ in range(rng.randrange(3)):
        library.store_counted(
            game="marshal",
            players=GAMES[0].players,
            scores=(rng.randrange(9), 4),
            head_start=(),
            deck_size=8,
            cards={},
            save_id=rng.choice(["c1", "c2"]),
        )
    people = People(library)
    people.rename(rng.choice(people.everyone()).id, rng.choice(["Ann", "Bob", "Cy"]))
    people.add()
    return library


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_backups_and_restoring_twice_change_nothing(seed):
    rng = Random(seed)
    a, b, c = backups = [backup_of(lived(rng)) for _ in range(3)]
    expected = contents(restore(tab(), a, b, c))
    for order in permutations(backups):
        assert contents(restore(tab(), *order)) == expected
    assert contents(restore(tab(), a, backup_of(restore(tab(), b, c)), b, a)) == expected


@pytest.mark.parametrize("seed", range(8))
def test_two_devices_that_have_exchanged_backups_count_the_same_games(seed):
    rng = Random(seed)
    one, two = lived(rng, hints=True), lived(rng, hints=True)
    ones, twos = backup_of(one), backup_of(two)
    assert contents(restore(one, twos)) == contents(restore(two, ones))
    first, second = (
        [game._replace(save_id="") for game in Scorebook(each, People(each)).stats().games]
        for each in (one, two)
    )
    assert first == second
