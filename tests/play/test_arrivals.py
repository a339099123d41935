"""Games that come from elsewhere or go there: files, links and backups."""

import json
from dataclasses import replace

import pytest
from devices import (
    Device,
    advanced,
    can_take_back,
    cause_of,
    dealt,
    games_in,
    move,
    phase,
    saved,
    sit,
    tab,
)

from cardtable._play.store.arrivals import Fate, receive
from cardtable._play.store.backup import (
    BACKUP_LIMIT,
    bring_back,
    read_backup,
    restore,
    write_backups,
)
from cardtable._play.store.save import write_save
from cardtable._play.store.sending import file_name, link_travels
from cardtable._play.table.dealer import Dealer
from cardtable._play.table.model import Phase
from cardtable._record import BadFile, Player, dumps

GAME = dealt(moves=3)


@pytest.mark.parametrize(
    ("arriving", "outcome", "kept"),
    [
        (GAME, Fate.SAME, [3]),
        (GAME.rewound(1), Fate.OLDER, [3]),
        (advanced(GAME, 2), Fate.CONTINUED, [5]),
        (advanced(GAME.rewound(2), 3, pick=0), Fate.DIVERGED, [3, 5]),
        (replace(dealt(seed=2), id=GAME.id), Fate.DIVERGED, [0, 3]),
        (replace(GAME, rules={**GAME.rules, "pairs": True}).rewound(0), Fate.DIVERGED, [0, 3]),
        (replace(GAME, id="another"), Fate.NEW, [3, 3]),
    ],
)
def test_the_longer_copy_is_the_game_and_diverged_ones_are_both_kept(arriving, outcome, kept):
    library = sit(GAME).library
    arrival = receive(library, arriving)
    assert arrival.fate is outcome
    assert arrival.save.record == (GAME if outcome is Fate.OLDER else arriving)
    receive(library, arriving)  # a second time changes nothing
    assert sorted(map(len, games_in(library))) == kept


def test_each_of_two_diverged_copies_is_continued_by_its_own_reply():
    library, branch = sit(GAME).library, advanced(GAME.rewound(2), 1, pick=0)
    replies = [advanced(GAME, 1), advanced(branch, 2)]
    for record in (branch, *replies):
        receive(library, record)
    assert games_in(library) == sorted(reply.moves for reply in replies)


def test_a_copy_from_before_two_diverged_opens_the_one_that_went_furthest():
    library = sit(GAME).library
    furthest = receive(library, advanced(GAME.rewound(2), 3, pick=0)).save
    assert receive(library, GAME.rewound(1)) == (furthest, Fate.OLDER)


def test_a_reply_keeps_this_devices_choices_and_is_replayed():
    library = tab()
    library.add(saved(replace(GAME, practice=True), {0}, helps=frozenset({0})))
    dealer = Dealer(library, receive(library, advanced(GAME, 1)).save)
    assert (dealer.save.here, dealer.save.helps, dealer.save.record.practice) == ((0,), {0}, True)
    assert (phase(dealer), can_take_back(dealer)) == (Phase.CATCHING_UP, False)


def test_a_move_that_arrives_cannot_be_taken_back():
    library = sit(GAME).library
    assert not can_take_back(Dealer(library, receive(library, advanced(GAME, 1)).save))


@pytest.mark.parametrize(
    ("record", "expected"),
    [(GAME, Phase.SEATING), (dealt(players="Ann easy"), Phase.TURN), (advanced(GAME), Phase.OVER)],
)
def test_seats_are_asked_for_only_where_there_is_a_choice(record, expected):
    library = tab()
    assert phase(Dealer(library, receive(library, record).save)) is expected


def test_seats_are_asked_for_again_when_a_computer_turns_out_to_be_a_person():
    library = tab()
    receive(library, replace(GAME, players=(Player("Ann", "easy"), Player("Bob"))))
    assert phase(Dealer(library, receive(library, advanced(GAME, 2)).save)) is Phase.SEATING


def test_a_seat_handed_over_elsewhere_is_known_as_a_stand_in():
    library = sit(GAME, {0}).library
    reply = replace(advanced(GAME, 1), players=(Player("Ann"), Player("Bob", "hard")))
    assert receive(library, reply).save.stand_ins == {1}


def test_an_unreadable_copy_is_left_alone():
    library = tab()
    damaged = write_save(saved(GAME)).replace(GAME.moves[0], "flip")
    library.put_text("x", damaged)
    assert receive(library, advanced(GAME, 1)).fate is Fate.NEW
    assert library.text("x") == damaged


def filled_library():
    library = tab()
    library.add(saved(GAME, {1}, helps=frozenset({1})))
    library.add(saved(advanced(dealt("squelettos", "نیلوفر hard"))))
    library.put_text("x", '{"format": "cardtable-save", "version": 2}')
    return library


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
    ],
)
def test_a_backup_restores_everything_once(passed_on):
    old, new = filled_library(), tab()
    [backup] = write_backups(old)
    texts = read_backup(passed_on(backup))
    assert restore(new, texts) == (2, 0, 1)
    assert restore(new, texts) == (0, 3, 0)
    assert saves_in(new) == saves_in(old)
    assert old.text("x") in map(new.text, new.save_ids())
    assert len(new.save_ids()) == 3


def test_restoring_merges_and_never_deletes():
    behind, ahead, only_here = GAME, dealt(moves=6, seed=2), dealt(moves=1, seed=3)
    library = tab()
    for record in (behind, ahead, only_here):
        library.add(saved(record))
    diverged = advanced(ahead.rewound(4), 1, pick=0)
    backed_up = (advanced(behind, 1), ahead.rewound(2), diverged, diverged)
    texts = [write_save(saved(record, revision=str(n))) for n, record in enumerate(backed_up)]
    assert restore(library, [*texts, "?", "?"]) == (2, 3, 1)
    assert sorted(map(len, games_in(library))) == [1, 4, 5, 6]


def test_a_backup_holds_the_games_that_the_device_refused():
    device = Device()
    device.full = True
    dealer = sit(GAME, library=tab(device))
    [backup] = write_backups(dealer.library)
    assert read_backup(backup.encode()) == [write_save(dealer.save)]


@pytest.mark.parametrize("limit", range(3000, 5000, 97))
def test_a_library_too_large_for_one_backup_gets_several(limit):
    library = tab()
    for _ in range(9):
        library.add(saved(dealt(players='نیلوفر "B\\"')))
    parts = [backup.encode() for backup in write_backups(library, limit)]
    assert max(map(len, parts)) <= limit
    texts = [text for part in parts for text in read_backup(part)]
    assert texts == list(map(library.text, library.save_ids()))


def test_a_single_save_is_a_backup_and_a_game_file_is_not():
    save = saved(GAME)
    [text] = read_backup(reversed_keys(write_save(save)).encode())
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


def test_bringing_back_a_deleted_game_keeps_its_moves_even_if_a_stale_tab_saved_it_again():
    stale = sit(GAME)
    library, save_id = stale.library, stale.save.save_id
    newest = library.store(replace(stale.save, record=advanced(GAME, 4)))
    text = library.text(save_id)
    library.delete(save_id)
    bring_back(library, save_id, text)
    assert library.load(save_id) == newest
    library.delete(save_id)
    move(stale)
    bring_back(library, save_id, text)
    assert games_in(library) == [newest.record.moves]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("../x", "marshal-x-Bob-3"),
        ("<img src=x onerror=alert(1)>", "marshal-imgsrcxonerroralert1-Bob-3"),
        ("{0}", "marshal-0-Bob-3"),
        ("نیلوفر\u202e", "marshal-نیلوفر-Bob-3"),
        ('\\:*?"|🙂', "marshal-Bob-3"),
    ],
)
def test_a_file_name_takes_only_the_letters_of_a_name(name, expected):
    assert file_name(replace(GAME, players=(Player(name), Player("Bob")))) == expected


def test_the_longest_file_name_fits_a_file_system():
    record = replace(GAME, players=(Player("𠀀" * 40),) * 6)
    assert len(f"{file_name(record)} (1).json".encode()) <= 255


def test_a_link_travels_only_from_a_public_address():
    local = "localhost 127.0.0.1 [::1] 192.168.1.4 10.0.0.2 172.16.0.9 169.254.1.1 pi pi.local"
    public = "example.org 10.example.org local.example 172.32.0.1 203.0.113.7"
    assert list(filter(link_travels, f"{local} {public}".split())) == public.split()
