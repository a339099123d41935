"""Settings, backups, and what the player is told about storage."""

import json
from pathlib import Path

import pytest
from devices import dealt, saved
from shelves import finished_games

from cardtable._play.app.device import Sent
from cardtable._play.app.upkeep import stars_in
from cardtable._play.path.progress import PROGRESS
from cardtable._play.store.library import DAY, KEPT_WHOLE
from cardtable._record import dumps
from storages import BrowserStorage, LocalStorage
from tabs import Device, Tab

SAMPLES = Path(__file__).parents[1] / "samples"
FAMILY = (SAMPLES / "backup-5c12c7f.json").read_bytes()  # six people and twelve stars


def backup_of(tab):
    return tab.tap("settings").tap("backup").device.sent[-1]


def restore(tab, *files):
    return tab.tap("settings").pick(*files, action="restore")


def said(tab):
    return " ".join(map(tab.app.words.worded, tab.app.message.texts))


def with_games(count, device=None):
    tab = Tab(device)
    finished_games(tab.app.library, count)
    return tab.reload()


def test_settings_show_the_version_and_keep_the_language():
    tab = Tab().tap("settings").tap("language", "hu")
    assert "Version 1.2.3" in tab.text
    assert (tab.device.language, tab.reload().app.settings.language) == ("hu", "hu")
    assert tab.tap("settings").tap("install").where == "install-dialog"


def test_a_language_that_cannot_be_loaded_is_not_kept():
    tab = Tab()
    tab.device.switch_language = lambda _tag, done: done(Sent.FAILED)
    tab.tap("settings").tap("language", "hu")
    assert (said(tab), tab.app.settings.language) == (
        "That needs the internet, just this once.",
        "",
    )


@pytest.mark.parametrize(
    ("outcome", "words"), [(Sent.DONE, "backup is saved"), (Sent.FAILED, "could not be saved")]
)
def test_back_up_says_whether_it_worked(outcome, words):
    tab = Tab()
    tab.device.save_files = lambda _files, done: done(outcome)
    assert words in said(tab.tap("settings").tap("backup"))


def test_a_restore_says_what_it_did_for_games_people_and_stars():
    tab = restore(Tab(), FAMILY)
    assert said(tab) == "The backup is restored. New games: 10. New people: 5. New stars: 12."
    assert said(restore(tab, FAMILY)) == "The backup is restored. Games already here: 10."
    without_games = json.dumps(json.loads(FAMILY) | {"saves": [], "cleared": []})
    assert said(restore(Tab(), without_games)) == (
        "The backup is restored. New people: 5. New stars: 12."
    )


def test_a_backups_language_and_colours_hold_where_none_were_chosen():
    old = Tab().tap("settings").tap("language", "hu").tap("theme", "dark").back()
    new = restore(Tab().tap("settings").tap("theme", "light").back(), backup_of(old))
    assert (new.device.language, new.app.settings.theme) == ("hu", "light")


def test_a_restore_shows_its_progress_and_holds_an_update_back():
    tab = restore(Tab(patient=False), FAMILY)
    tab.device.is_update_waiting = True
    assert "Restoring the backup…" in tab.do(lambda: None).text
    assert tab.device.updates == 0
    assert tab.settle().device.updates


def test_several_files_get_one_report_and_their_junk_goes_in_one_tap():
    junk = json.dumps({"format": "cardtable-backup", "version": 1, "saves": ["?", "??"]})
    tab = restore(Tab(), backup_of(with_games(2)), junk)
    assert "New games: 2." in said(tab)
    assert "Kept, but not readable: 2." in said(tab)
    assert len(tab.tap("remove-junk").app.library.entries()) == 2
    assert not tab.offers("remove-junk")


def test_a_backup_of_660000_empty_saves_is_refused_before_any_is_read():
    file = json.dumps({"format": "cardtable-backup", "version": 1, "saves": [""] * 660_000})
    tab = restore(Tab(patient=False), file)
    assert said(tab) == "A backup cannot hold more than 50000 games."
    assert "Restoring" not in tab.text


def test_a_restore_counts_what_fits_and_clearing_makes_room_for_the_rest():
    backup = backup_of(source := with_games(KEPT_WHOLE + 20))
    size = len(source.app.library.text(source.app.library.save_ids()[0]))
    tab = restore(Tab(Device(storage=LocalStorage(size * (KEPT_WHOLE + 18)))), backup)
    fit = len(Tab(tab.device).app.library.finished())
    assert f"New games: {fit}." in said(tab)
    assert f"no room: {KEPT_WHOLE + 20 - fit}." in said(tab)
    assert "little room for more games. Old games fill it." in tab.text
    assert said(tab.tap("clear-old")) == f"{fit - KEPT_WHOLE} old games are cleared."
    assert len(restore(tab, backup).reload().app.library.finished()) == KEPT_WHOLE + 20


def test_the_warning_of_little_room_is_for_home_and_can_be_closed():
    tab = with_games(1, Device(storage=LocalStorage(50_000)))
    assert "little room" in tab.text
    assert "little room" not in tab.tap("games").text
    assert "little room" not in tab.back().tap("dismiss").tap("games").back().text


@pytest.mark.parametrize(
    "earn",
    [
        lambda tab: tab.do(tab.app.people.add),
        lambda tab: tab.pick(dumps(dealt(players="Ann easy"))).back().do(tab.app.refresh),
        lambda tab: restore(tab, json.dumps(json.loads(FAMILY) | {"saves": [], "cleared": []})),
    ],
    ids=["a person", "a game", "stars"],
)
def test_on_a_full_device_the_player_is_told_until_there_is_room(earn):
    def holdings(tab):
        library = tab.app.library
        return (
            tab.app.people.everyone(),
            stars_in(library.documents.get(PROGRESS)),
            len(library.entries()),
        )

    storage = LocalStorage(100_000)
    storage.texts["another app"] = "x" * 100_000
    tab = earn(Tab(Device(storage=storage)))
    earned = holdings(tab)
    assert earned != holdings(Tab())
    assert "not saving your games, people and stars. Other pages" in tab.tap("games").text
    rescued = holdings(restore(Tab(), tab.tap("rescue").device.sent[-1]))
    assert rescued[1:] == earned[1:]
    assert set(earned[0]) <= set(rescued[0])
    del storage.texts["another app"]
    assert "not saving" not in tab.do(tab.app.refresh).text
    assert holdings(tab.reload()) == earned


def test_a_damaged_document_is_kept_and_the_player_is_told_once():
    tab = restore(Tab(), FAMILY)
    texts = tab.device.storage.texts
    texts["cardtable:doc:progress"] = damaged = texts["cardtable:doc:progress"][:-9]
    assert "Some people or stars are damaged" in tab.reload().tap("games").text
    assert "are damaged" not in tab.tap("dismiss").text
    assert "are damaged" not in tab.reload().tap("games").text
    assert damaged in json.loads(backup_of(tab.back()))["documents"].values()


def test_the_family_is_still_there_after_local_storage_is_cleared_under_the_app():
    browser, device = BrowserStorage(), Device()
    device.storage = browser.open(device.now)
    tab = restore(Tab(device), FAMILY)
    before = backup_of(tab)
    browser.local.texts.clear()
    tab.tap("games").back()
    device.storage = browser.open(device.now)
    assert backup_of(tab.reload()) == before


@pytest.mark.parametrize("may_lose_storage", [True, False])
def test_a_backup_is_suggested_once_where_the_browser_may_clear(may_lose_storage):
    device = Device()
    device.may_lose_storage = may_lose_storage
    tab = with_games(5, device)
    assert bool(tab.offers("back-up-now")) == may_lose_storage
    if may_lose_storage:
        assert len(json.loads(tab.tap("back-up-now").device.sent[-1])["saves"]) == 5
    assert not tab.offers("back-up-now")
    device.time += 90 * DAY
    assert not tab.reload().offers("back-up-now")


def test_stars_that_someone_has_under_another_id_are_not_new():
    ours = restore(Tab(), FAMILY)
    who = min(who for who, *_star in stars_in(ours.app.library.documents.get(PROGRESS)))
    theirs = restore(Tab(Device(1)), FAMILY.replace(who.encode(), b"otherone"))
    restore(theirs, FAMILY).app.people.merge("otherone", into=who)
    assert "New stars" not in said(restore(ours, backup_of(theirs)))


@pytest.mark.parametrize("seeds", [(1, 2), (2, 1)])  # either id may be the one that is kept
def test_someone_who_is_here_under_another_id_is_not_new(seeds):
    tablet, phone = (Tab(Device(seed)) for seed in seeds)
    for tab in (tablet, phone):
        tab.tap("records").tap("add").type("name", "Mia").tap("done").back()
    phone.pick(backup_of(tablet)).tap("same-person")
    assert said(restore(tablet.reload(), backup_of(phone))) == "The backup is restored."


def test_a_game_that_a_backup_continues_is_not_new():
    ours, theirs, game = Tab(), Tab(Device(1)), dealt(moves=3)
    ours.app.library.add(saved(game.rewound(1)))
    theirs.app.library.add(saved(game))
    told = said(restore(ours, backup_of(theirs)))
    assert "up to date: 1" in told
    assert "New games" not in told
