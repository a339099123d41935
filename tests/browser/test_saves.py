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
    pick_file,
    play,
    short_marshal,
    visit_another_app,
    wait_for_moves,
)
from playwright.sync_api import expect

import cardtable

SAMPLES = Path(__file__).parents[1] / "samples"
FILL_STORAGE = """() => {
  localStorage.removeItem("cardtable:open"); // or going home would make room
  let text = "";
  for (let step = 1 << 23; step; step >>= 1) {
    try {
      localStorage.setItem("ballast", text + "x".repeat(step));
      text += "x".repeat(step);
    } catch (full) {}
  }
}"""
SET_HIDDEN = """value => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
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


def wait_until_stored(page, game):
    """Another tab's change reaches this one a moment later."""
    moves = json.dumps(moves_of(game), separators=(",", ":"))
    script = "moves => Object.values(localStorage).some(text => text.includes(moves))"
    page.wait_for_function(script, arg=f'"moves":{moves}')


def rows(page):
    return page.locator("[data-save]")


def test_with_storage_full_play_goes_on_and_is_saved_once_there_is_room(device, visit, url):
    page, older, game = visit(device.new_page()), advanced(short_marshal(), 1), short_marshal()
    open_game(page, older)
    go_home(page)
    open_game(page, game)
    page.evaluate(FILL_STORAGE)
    game = play(page, play(page, game))

    warning = page.locator("#notices [data-error]")
    expect(warning).to_contain_text("not saving")
    _name, file = downloaded(page, warning.get_by_role("button").click)
    assert moves_of(cardtable.loads(file)) == moves_of(game)
    assert stored_moves(page) == [[], moves_of(older)]

    go_home(page)
    expect(rows(page)).to_have_count(2)
    _name, backup = downloaded(page, warning.get_by_role("button").click)
    assert moves_of(game) in [
        json.loads(save)["game"]["moves"] for save in json.loads(backup)["saves"]
    ]

    visit_another_app(device.new_page(), url).evaluate("localStorage.removeItem('ballast')")
    expect(warning).to_have_count(0)
    assert stored_moves(page) == sorted([moves_of(older), moves_of(game)])


def test_with_site_data_blocked_play_goes_on_with_a_warning(new_context, visit, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    page, game = visit(new_context(profile=tmp_path, **QUIET).new_page()), short_marshal()
    open_game(page, game)
    game = play(page, play(page, game))
    _name, file = downloaded(page, page.locator("#notices [data-error] button").click)
    assert moves_of(cardtable.loads(file)) == moves_of(game)
    go_home(page)
    action(page, "continue").click()
    wait_for_moves(page, 2)


def test_unreadable_saves_and_other_apps_keys_are_left_as_they_are(device, visit, url):
    good = (SAMPLES / "save-v1.json").read_text("utf-8")
    newer = good.replace('"version":1', '"version":2', 1)
    unreadable = {"cut": good[:200], "deep": "[" * 200_000, "newer": newer}
    untouchable = {f"cardtable:game:{slot}": text for slot, text in unreadable.items()}
    untouchable |= {"settings": "theirs", "open": "good", "game:1": good}
    ours = {"cardtable:game:good": good, "cardtable:open": "cut", "cardtable:settings": "{"}
    page = visit_another_app(device.new_page(), url)
    page.evaluate("keys => Object.assign(localStorage, keys) && null", untouchable | ours)

    visit(page)
    expect(page.locator("[data-error]")).to_contain_text("damaged")
    expect(rows(page)).to_have_count(4)
    expect(page.locator("[data-save=newer]")).to_contain_text("newer release")
    for slot, text in unreadable.items():
        button = page.locator(f"[data-save={slot}] [data-action=download]")
        assert downloaded(page, button.click)[1].decode() == text
    action(page, "continue").click()
    wait_for_moves(page, 9)
    go_home(page)
    page.click("[data-save=good] [data-action=delete]")
    assert stored(page) == untouchable | {"cardtable:settings": "{"}


def test_two_tabs_follow_each_other_and_a_stale_one_does_no_harm(device, visit):
    device.add_init_script(MISS_STORAGE_EVENTS)
    one, game = visit(device.new_page()), short_marshal()
    open_game(one, game)
    game = play(one, game)
    two = visit(device.new_page())
    game = play(two, game)
    two.evaluate(SET_HIDDEN, True)
    undone = play(one, game)
    wait_until_stored(two, undone)
    wait_for_moves(two, 2)
    two.evaluate(SET_HIDDEN, False)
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
    action(one, "delete").click()
    two.wait_for_function("!Object.keys(localStorage).some(key => key.includes('game:'))")
    game = play(two, game)
    wait_until_stored(one, game)
    action(one, "bring-back").click()
    expect(rows(one)).to_have_count(1)
    assert stored_moves(one) == [moves_of(game)]


def test_a_move_outlives_a_tab_that_is_killed_during_the_tap(device, visit):
    page, game = visit(device.new_page()), cardtable.new("squelettos", ["Sara", "Omid"])
    open_game(page, game)
    lift_curtain(page)
    # The page gets no further than this: no later task, no frame, no farewell event.
    page.evaluate("addEventListener('click', () => { console.log('tapped'); for (;;); })")
    flip = page.locator("[data-move=flip]")
    expect(flip).to_be_enabled()
    with page.expect_console_message(lambda message: message.text == "tapped"):
        flip.evaluate("button => setTimeout(() => button.click())")
    page.close()
    wait_for_moves(visit(device.new_page()), 1)


def test_games_are_listed_deleted_brought_back_and_restored_elsewhere(device, new_context, visit):
    page = visit(device.new_page())
    page.evaluate("() => { navigator.storage.persist = async () => (window.persisted = true) }")
    games = [short_marshal(), advanced(short_marshal(), 3), advanced(short_marshal(), 10)]
    for game in games:
        open_game(page, game)
        go_home(page)
    expect(rows(page)).to_contain_text(["Omid’s turn", "Sara’s turn", "Won by"])
    assert page.evaluate("window.persisted")

    before = stored(page)
    for _ in games[:2]:
        action(page, "delete").click()
    assert stored_moves(page) == [moves_of(games[2])]
    for _ in games[:2]:
        action(page, "bring-back").click()
    assert stored(page) == before

    action(page, "settings").click()
    _name, backup = downloaded(page, action(page, "backup").click)
    reordered = json.dumps(dict(reversed(json.loads(backup).items()))).encode("utf-16")
    elsewhere = visit(new_context(**QUIET).new_page())
    for report in ("3 games restored", "Already here: 3"):
        pick_file(elsewhere, reordered)
        expect(elsewhere.locator("#notices")).to_contain_text(report)
    expect(rows(elsewhere)).to_have_text(rows(page).all_text_contents())
