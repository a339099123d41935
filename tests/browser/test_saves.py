"""The faults that cost players their games, in a real browser's storage."""

import json
from pathlib import Path

import pytest
from driver import (
    QUIET,
    action,
    advanced,
    downloaded,
    export,
    go_home,
    lift_curtain,
    moves_of,
    open_game,
    play,
    reload,
    set_hidden,
    short_marshal,
    visit_another_app,
    wait_for_moves,
)
from playwright.sync_api import expect
from saves import backup_of, finished_saves
from stand_ins import SITE_DATA_BLOCKED

import cardtable

SAMPLES = Path(__file__).parents[1] / "samples"
FILL_STORAGE = """(spare) => {
  localStorage.removeItem("cardtable:open"); // or going home would make room
  let text = "";
  for (let step = 1 << 23; step; step >>= 1) {
    try {
      localStorage.setItem("ballast", text + "x".repeat(step));
      text += "x".repeat(step);
    } catch (full) {}
  }
  if (spare) localStorage.setItem("ballast", text.slice(spare));
}"""
DROP = """texts => {
  const dataTransfer = new DataTransfer();
  for (const text of texts) dataTransfer.items.add(new File([text], "backup.json"));
  document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
WATCH_PROGRESS = """() => {
  window.shares = new Set();
  (function look() {
    shares.add(document.querySelector("#notices progress")?.value);
    setTimeout(look);
  })();
}"""
MISS_STORAGE_EVENTS = """addEventListener("storage", (event) => {
  if (window.deaf) event.stopImmediatePropagation();
})"""


@pytest.fixture
def device(new_context):
    return new_context(**QUIET)


def stored(page):
    return page.evaluate("({...localStorage})")


def stored_moves(page):
    saves = (text for key, text in stored(page).items() if key.startswith("cardtable:game:"))
    return sorted(json.loads(text)["game"]["moves"] for text in saves)


def rescued_moves(page):
    _name, backup = downloaded(page, action(page, "rescue").click)
    return [json.loads(save)["game"]["moves"] for save in json.loads(backup)["saves"]]


def wait_until_stored(page, game):
    """Another tab's change reaches this one a moment later."""
    moves = json.dumps(moves_of(game), separators=(",", ":"))
    script = "moves => Object.values(localStorage).some(text => text.includes(moves))"
    page.wait_for_function(script, arg=f'"moves":{moves}')


def rows(page):
    return page.locator("[data-save]")


def show_games(page):
    action(page, "games").click()
    page.wait_for_selector("main.games")


def put(page, url, keys):
    """Store texts before the app is opened, and so without the journal."""
    visit_another_app(page, url).evaluate("keys => Object.assign(localStorage, keys) && null", keys)
    return page


def test_with_storage_full_play_goes_on_and_is_saved_once_there_is_room(device, visit, url):
    page, older, game = visit(device.new_page()), advanced(short_marshal(), 1), short_marshal()
    open_game(page, older)
    go_home(page)
    open_game(page, game)
    page.evaluate(FILL_STORAGE)
    game = play(page, play(page, game))

    warning = page.locator("#notices [data-error]")
    expect(warning).to_contain_text("Other pages of this website fill it")
    assert moves_of(game) in rescued_moves(page)
    assert stored_moves(page) == [[], moves_of(older)]

    visit_another_app(device.new_page(), url).evaluate("localStorage.removeItem('ballast')")
    expect(warning).to_have_count(0)
    assert stored_moves(page) == sorted([moves_of(older), moves_of(game)])


def test_with_site_data_blocked_play_goes_on_with_a_warning(new_context, visit, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    device = new_context(profile=tmp_path, **QUIET)
    device.add_init_script(SITE_DATA_BLOCKED)
    page, game = visit(device.new_page()), short_marshal()
    assert page.evaluate("() => { try { localStorage } catch (e) { return e.name } }") == (
        "SecurityError"
    )
    open_game(page, game)
    game = play(page, play(page, game))
    expect(page.locator("#notices [data-error]")).to_contain_text("browser’s settings")
    assert rescued_moves(page) == [moves_of(game)]
    go_home(page)
    show_games(page)
    action(page, "continue").click()
    wait_for_moves(page, 2)


def test_no_stored_value_stops_the_start_and_none_is_overwritten(device, visit, url):
    """The browser's stack is small, and the loader reads the settings before Python does."""
    good = (SAMPLES / "save-v1.json").read_text("utf-8")
    deep = '{"language":' + "[" * 50_000 + "]" * 50_000 + "}"
    unreadable = {"cut": good[:200], "deep": deep, "newer": good.replace(":1,", ":2,", 1)}
    untouchable = {f"cardtable:game:{save_id}": text for save_id, text in unreadable.items()}
    untouchable |= {"settings": "theirs", "open": "good", "game:1": good}
    names = "settings mark damaged days reminder doc:people cleared:x counted:x deleted:x"
    ours = {f"cardtable:{name}": deep for name in names.split()}
    ours |= {"cardtable:game:good": good, "cardtable:open": "cut"}
    page = visit(put(device.new_page(), url, untouchable | ours))
    expect(page.locator("[data-error]").first).to_contain_text("damaged")
    page.evaluate(
        """localStorage["cardtable:settings"] = '{"language":{"toString":1},"theme":[]}'"""
    )
    reload(page)
    show_games(page)
    expect(rows(page)).to_contain_text(["turn", "cannot be opened", "update the app"])
    assert stored(page).items() >= untouchable.items()


def test_two_tabs_follow_each_other_and_a_stale_one_does_no_harm(device, visit):
    device.add_init_script(MISS_STORAGE_EVENTS)
    one, game = visit(device.new_page()), short_marshal()
    open_game(one, game)
    game = play(one, game)
    two = visit(device.new_page())
    game = play(two, game)
    set_hidden(two, is_hidden=True)
    undone = play(one, game)
    wait_until_stored(two, undone)
    wait_for_moves(two, 2)
    set_hidden(two, is_hidden=False)
    wait_for_moves(two, 3)

    # The same number of moves as the stale tab has, but not the same moves.
    two.evaluate("window.deaf = true")
    action(one, "undo").click()
    game = play(one, game, game.legal_moves()[0])
    assert moves_of(game) != moves_of(undone)
    wait_until_stored(two, game)
    action(two, "reveal").click()
    expect(two.locator("[data-error]")).to_contain_text("another tab")
    expect(two.locator("[data-hand]")).to_have_count(0)
    assert moves_of(export(two)) == moves_of(game)
    assert stored_moves(two) == [moves_of(game)]

    # Deleted in one tab and played on in the other, the game is there once, with every move.
    go_home(one)
    show_games(one)
    action(one, "more").click()
    action(one, "delete").click()
    two.wait_for_function("!Object.keys(localStorage).some(key => key.includes('game:'))")
    game = play(two, game)
    wait_until_stored(one, game)
    expect(action(one, "continue")).to_be_visible()
    action(one, "deleted").click()
    action(one, "bring-back").click()
    expect(rows(one)).to_have_count(1)
    assert stored_moves(one) == [moves_of(game)]


def test_a_move_outlives_a_tab_that_is_killed_during_the_tap(device, visit):
    page, game = visit(device.new_page()), cardtable.new("squelettos", ["Sara", "Omid"])
    page.evaluate("() => { navigator.storage.persist = async () => (window.persisted = true) }")
    open_game(page, game)
    page.wait_for_function("window.persisted")  # the browser is asked to keep what is stored
    lift_curtain(page)
    # The page gets no further than this: no later task, no frame, no farewell event.
    page.evaluate("addEventListener('click', () => { console.log('tapped'); for (;;); })")
    flip = page.locator("[data-move=flip]")
    expect(flip).to_be_enabled()
    with page.expect_console_message(lambda message: message.text == "tapped"):
        flip.evaluate("button => setTimeout(() => button.click())")
    page.close()
    wait_for_moves(visit(device.new_page()), 1)


def test_backups_are_dropped_pasted_and_downloaded_and_only_what_fits_is_counted(
    device, visit, url
):
    device.add_init_script("if (navigator.storage) navigator.storage.persisted = async () => false")
    saves = finished_saves(160)
    texts, first = list(saves.values()), dict(list(saves.items())[:5])
    page = visit(put(device.new_page(), url, first))
    name, backup = downloaded(page, action(page, "back-up-now").click)
    assert (name[:17], json.loads(backup)["saves"]) == ("cardtable-backup-", texts[:5])

    page.evaluate(FILL_STORAGE, 115 * len(texts[0]))
    page.evaluate(WATCH_PROGRESS)
    page.evaluate(DROP, [backup_of(texts[:80]), backup_of(texts[80:])])
    notices = page.locator("#notices")
    expect(notices).to_contain_text("New games")
    fit = len(stored_moves(page))
    assert 100 < fit < 120
    expect(notices).to_contain_text(f"New games: {fit - 5}.")
    expect(notices).to_contain_text(f"no room: {160 - fit}.")
    assert page.evaluate("shares.size") > 3  # so the page has had its turns

    action(page, "clear-old").click()
    expect(notices).to_contain_text("old games are cleared")
    page.evaluate(PASTE, f"Our games: {backup_of(texts)}")
    expect(notices).to_contain_text(f"New games: {160 - fit}. Games already here: {fit}.")
