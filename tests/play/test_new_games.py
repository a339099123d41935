"""Set-up, rematches, and playing on from an earlier position."""

from dataclasses import replace

import pytest
from devices import (
    Device,
    advanced,
    can_take_back,
    cause_of,
    dealt,
    phase,
    saved,
    sit,
)

from cardtable._play.family import rematches
from cardtable._play.family.setup import Chair, Setup
from cardtable._play.store.settings import Settings
from cardtable._play.store.storage import Storage
from cardtable._play.table.commands import (
    HandOver,
)
from cardtable._play.table.dealer import Dealer
from cardtable._play.table.model import Phase
from cardtable._record import BadFile, Player, dumps, loads


@pytest.fixture
def settings():
    return Settings(Storage(Device()))


def of_people(game, count):
    return Setup(game, [Chair(token) for token in range(count)])


def names(save):
    return [player.name for player in save.record.players]


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_the_first_setup_is_one_person_with_helps_against_easy(game, settings):
    save = Setup.recall(game, settings).deal(["Fox", "Beep"])
    assert [player.bot for player in save.record.players] == [None, "easy"]
    assert (save.helps, save.seats) == ({0}, {0, 1})


def test_the_youngest_starts_and_the_choices_move_with_the_players():
    setup = of_people("marshal", 3)
    setup.youngest, setup.chairs[0].helps, setup.rules["pairs"] = 2, True, True
    setup.place(1, here=False)
    save = setup.deal(["Ann", "Bob", "Cy"])
    assert (names(save), save.helps, save.seats) == (["Cy", "Ann", "Bob"], {1}, {0, 1})
    assert (len(save.record.deal["deck"]), save.record.rules["pairs"]) == (24, True)


def test_the_only_person_plays_here():
    assert Setup("marshal", [Chair(0, here=False), Chair(1, bot="easy")]).deal("AB").seats == {0, 1}


def test_adding_and_removing_chairs_keeps_the_setup_playable():
    setup = of_people("marshal", 4)
    setup.deck, setup.youngest = "short", 2
    setup.remove_chair(0)
    assert setup.chairs[setup.youngest].token == 2
    for _ in range(3):
        setup.add_chair()
    setup.next_picture(0)
    assert len({chair.token for chair in setup.chairs}) == 6
    assert len(setup.deal("ABCDEF").record.deal["deck"]) == 54


def test_a_name_that_no_file_could_hold_is_refused():
    assert cause_of(of_people("marshal", 2).deal, ["Ann", "x" * 41]) is BadFile.BAD_NAME


def test_setup_is_remembered_and_lends_its_players_to_the_other_game(settings):
    setup = replace(of_people("marshal", 5), youngest=4, rules={"capture": "between"})
    setup.remember(settings)
    assert Setup.recall("marshal", settings) == setup
    assert Setup.recall("squelettos", settings) == of_people("squelettos", 4)


@pytest.mark.parametrize("junk", [None, True, 1.0, 99, "x", [], [[]], {}, {"pairs": []}])
@pytest.mark.parametrize("key", ["chairs", "youngest", "deck", "rules"])
def test_a_damaged_setup_still_deals(key, junk, settings):
    of_people("marshal", 2).remember(settings)
    settings.setups = {"marshal": settings.setups["marshal"] | {key: junk}}
    assert names(Setup.recall("marshal", settings).deal("AB")) == ["A", "B"]


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_a_rematch_rotates_the_starter_and_is_a_new_game(game):
    record = replace(advanced(dealt(game, "Ann Bob Cy")), practice=True)
    old = saved(record, {0}, helps=frozenset({1}), looked=frozenset({0}), sealed=9)
    same, fresh = rematches.same_deal(old), rematches.rematch(old)
    for new in (same, fresh):
        assert (names(new), new.seats, new.helps) == (["Bob", "Cy", "Ann"], {2}, {0})
        assert (new.record.moves, new.record.practice) == ((), False)
        assert (new.looked, new.seen, new.sealed) == (set(), 0, 0)
        assert loads(dumps(new.record)) == new.record
    assert len({record.id, same.record.id, fresh.record.id}) == 3
    assert same.record.deal == record.deal != fresh.record.deal
    assert sorted(fresh.record.deal["deck"]) == sorted(record.deal["deck"])


def test_a_rematch_gives_a_person_their_seat_back():
    dealer = sit(dealt(players="Ann easy Bob"))
    dealer.send(HandOver(0, "hard"))
    players = rematches.rematch(dealer.save).record.players
    assert players == (Player("easy", "easy"), Player("Bob"), Player("Ann"))


def test_the_next_level_raises_and_renames_the_weaker_computers():
    robots = {"easy": "easy", "medium": "Bolt", "hard": "Professor"}
    save = rematches.rematch_at(saved(dealt(players="Ann easy hard")), "medium", robots)
    assert save.record.players == (Player("Bolt", "medium"), Player("hard", "hard"), Player("Ann"))


def test_playing_on_is_a_new_practice_game_on_this_device():
    old = sit(advanced(dealt()), {0})
    new = Dealer(old.library, old.library.add(rematches.play_on(old.save, 5)))
    assert (new.save.record.moves, new.save.record.practice) == (old.save.record.moves[:5], True)
    assert (phase(new), new.save.here, can_take_back(new)) == (Phase.CURTAIN, (0, 1), False)
    assert new.save.record.id != old.save.record.id
    assert old.library.load(old.save.save_id) == old.save
