"""Sending and receiving games. The share sheet and the clipboard are stand-ins."""

import json

import pytest
from driver import (
    QUIET,
    action,
    advanced,
    downloaded,
    final_scores,
    from_menu,
    go_home,
    lift_curtain,
    link_to,
    moves_of,
    open_game,
    pick_file,
    play,
    short_marshal,
    wait_for_moves,
)
from playwright.sync_api import expect

import cardtable
from cardtable._record import from_link, loads

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
# `refuse.share = "AbortError"` makes that way fail with that error.
WAYS = """
  window.refuse = {};
  const answer = (way, act) => async (content) => {
    if (refuse[way]) throw new DOMException("", refuse[way]);
    return act(content);
  };
  navigator.share = answer("share", async ({ text, url, files: [file] = [] }) => {
    window.shared = { text, url, name: file?.name, type: file?.type, file: await file?.text() };
  });
  const writeText = answer("copy", (text) => { window.copied = text; });
  const readText = answer("paste", () => window.copied);
  Object.defineProperty(navigator, "clipboard", { value: { writeText, readText } });
"""
HAND_OVER = """([kind, text, name]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name));
  else data.setData("text/plain", text);
  const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, init));
}"""


@pytest.fixture
def new_page(new_context):
    def make(**options):
        context = new_context(**QUIET, **options)
        context.add_init_script(WAYS)
        return context.new_page()

    return make


def take(page, name):
    """Wait for what the page has shared or copied, and take it away."""
    value = page.wait_for_function(f"window.{name}").json_value()
    page.evaluate(f"window.{name} = null")
    return value


def send(page, way):
    action(page, way).click()
    return take(page, "shared")


def hand(page):
    return page.locator("[data-hand]").evaluate_all("cards => cards.map(c => c.dataset.hand)")


def notices(page):
    return page.locator("#notices")


def test_a_game_between_two_devices_by_links_and_files(new_page, visit, url):
    sara, game = visit(new_page()), short_marshal()
    pick_file(sara, cardtable.dumps(game))
    action(sara, "take-seats").click()
    game = play(sara, game)
    expect(sara.locator(".ways button").first).to_have_attribute("data-action", "send-file")
    expect(sara.locator(".ways button").first).to_have_text("Send to Omid")
    first = send(sara, "send-link")
    assert first["text"] == "Marshal, move 2: Omid is on."
    expect(action(sara, "undo")).to_be_disabled()

    omid = visit(new_page(user_agent=IPHONE), first["url"])
    assert (omid.url, hand(omid)) == (url, [])
    action(omid, "take-seats").click()
    action(omid, "copy-for-app").click()
    assert take(omid, "copied") == first["url"]
    lift_curtain(omid)
    assert sorted(hand(omid)) == ["bell", "cat", "kite", "moon", "moon"]

    def by_file(sender, receiver):
        shared = send(sender, "send-file")
        assert (shared["name"][-4:], shared["type"]) == (".txt", "text/plain")
        go_home(receiver)
        pick_file(receiver, shared["file"].replace("\n", "\r\n").encode("utf-16"), "DOC-0001")

    def by_link(sender, receiver):
        action(receiver, "menu").click()
        receiver.goto(send(sender, "send-link")["url"])

    def by_paste_button(sender, receiver):
        message = f"Your go! {send(sender, 'send-link')['url']} Love, Granny"
        receiver.evaluate("text => { window.copied = text }", message)
        action(receiver, "paste").click()

    def by_drop(sender, receiver):
        receiver.evaluate(HAND_OVER, ["drop", send(sender, "send-file")["file"], "game"])

    def by_paste(sender, receiver):
        receiver.evaluate(HAND_OVER, ["paste", send(sender, "send-link")["url"], None])

    sender, receiver = omid, sara
    for way in [by_file, by_link, by_paste_button, by_drop, by_paste, by_link, by_drop, by_link]:
        game = play(sender, game)
        way(sender, receiver)
        wait_for_moves(receiver, len(moves_of(game)))
        assert (receiver.url, receiver.locator("dialog").count()) == (url, 0)
        sender, receiver = receiver, sender
    game = play(omid, game)
    assert final_scores(omid) == game.scores()
    expect(omid.locator(".ways button").first).to_have_text("Send to Sara")
    by_file(omid, sara)
    assert final_scores(sara) == game.scores()

    # The offer to copy a game ends when that game is left.
    omid.goto(first["url"])
    expect(notices(omid)).to_contain_text("older copy")
    expect(action(omid, "copy-for-app")).to_be_visible()
    go_home(omid)
    expect(notices(omid)).to_be_empty()
    expect(omid.locator("[data-save]")).to_have_count(1)


def test_where_one_way_fails_the_next_is_offered_and_only_sending_ends_undo(new_page, visit):
    page = visit(new_page())
    undo = action(page, "undo")

    def after_a_move(**refusals):
        page.evaluate("refusals => { window.refuse = refusals }", refusals)
        game = short_marshal()
        page.evaluate(HAND_OVER, ["paste", cardtable.dumps(game), None])
        action(page, "take-seats").click()
        return tuple(moves_of(play(page, game)))

    moves = after_a_move(share="AbortError")
    action(page, "send-link").click()
    expect(undo).to_be_enabled()
    page.evaluate("refuse.share = 'NotAllowedError'")
    action(page, "send-link").click()
    assert from_link(take(page, "copied")).moves == moves
    expect(notices(page)).to_contain_text("copied")
    expect(undo).to_be_disabled()

    moves = after_a_move(share="NotAllowedError", copy="NotAllowedError")
    action(page, "send-link").click()
    assert from_link(page.locator("dialog textarea").input_value()).moves == moves
    expect(undo).to_be_disabled()
    assert loads(downloaded(page, action(page, "send-file").click)[1]).moves == moves
    expect(page.locator("#notices")).to_contain_text("Add the file to a message.")

    after_a_move()
    action(page, "send-qr").click()
    expect(page.locator("dialog img")).to_be_visible()
    expect(undo).to_be_disabled()

    moves = after_a_move(paste="NotAllowedError")
    go_home(page)
    assert loads(downloaded(page, action(page, "download").click)[1]).moves == moves
    action(page, "continue").click()
    expect(page.locator(".ways button").first).to_be_enabled()
    expect(undo).to_be_disabled()

    action(page, "paste").click()
    page.locator("dialog textarea").fill(link_to(advanced(short_marshal(), 4), page.url))
    action(page, "open-text").click()
    wait_for_moves(page, 4)


def test_bad_input_changes_nothing_and_names_stay_text(new_page, visit, url):
    names = ["<img src=x onerror=alert(1)>", "{0} {name}", "../x", "نیلوفر"]
    game = advanced(cardtable.new("marshal", names), 1)
    page = visit(new_page(), link_to(game, url)[:-30])
    expect(page.locator("[data-error]")).to_contain_text("cut short")
    assert page.url == url

    pick_file(page, cardtable.dumps(game))
    expect(page.locator("dialog bdi")).to_have_text(names[1:] + names[:1])
    action(page, "play-here").click()
    from_menu(page, "share")
    shared = send(page, "send-file")
    assert shared["text"] == "Marshal, move 2: {0} {name} is on."
    assert shared["name"] == "marshal-imgsrcxonerroralert1-0name-x-نیلوفر-1.txt"

    before = page.evaluate("({...localStorage})")
    page.goto(url + "#g3=abc")
    expect(page.locator("[data-error]")).to_contain_text("update the app")
    illegal = json.dumps(json.loads(cardtable.dumps(game)) | {"moves": ["star@5,5"]})
    for content, cause in [
        ("", "empty"),
        ("A photo of the cat", "not a Cardtable game"),
        (illegal, "Move 1 "),
        ("[" * 900_000, "nested deeper"),
        (" " * 1_000_001, "larger than 1 MB"),
    ]:
        page.evaluate(HAND_OVER, ["drop", content, "file"])
        expect(page.locator("[data-error]")).to_contain_text(cause)
    wait_for_moves(page, 1)
    assert page.evaluate("({...localStorage})") == before

    go_home(page)
    open_game(page, advanced(game, 1))
    page.goto(link_to(game.play(game.legal_moves()[0]), url))
    expect(notices(page)).to_contain_text("both are kept")
    action(page, "play-here").click()
    go_home(page)
    expect(page.locator("[data-save]")).to_contain_text([names[0]] * 2)
    assert page.locator("img[src=x]").count() == 0
