"""Sending and receiving games. The share sheet and the clipboard are stand-ins."""

import json
from urllib.parse import quote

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
from stand_ins import WAYS, take

import cardtable
from cardtable._record import from_link, loads

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
HAND_OVER = """([kind, text, name]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name));
  else data.setData("text/plain", text);
  const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, init));
}"""
DROP_FILES = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const name in files) dataTransfer.items.add(new File([files[name]], name));
  document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
}"""


@pytest.fixture
def new_page(new_context):
    def make(**options):
        context = new_context(**QUIET, **options)
        context.add_init_script(WAYS)
        return context.new_page()

    return make


def choose(page, way):
    if not action(page, way).count():
        action(page, "share").click()
    action(page, way).click()


def send(page, way):
    choose(page, way)
    shared = take(page, "shared")
    assert shared["items"] == 1
    line, _, link = (shared["text"] or "").partition("\n")
    return shared | {"line": line, "url": link}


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
    expect(sara.locator(".ways [data-action^=send]")).to_have_count(1)
    first = send(sara, "send-link")
    assert first["line"] == "Sara invites you to play Marshal!"
    expect(action(sara, "undo")).to_be_disabled()

    omid = visit(new_page(user_agent=IPHONE), first["url"])
    assert (omid.url, hand(omid)) == (url, [])
    expect(omid.locator("dialog h2")).to_have_text("Sara invites Omid to play Marshal")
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
    action(omid, "games").click()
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
    choose(page, "send-link")
    expect(undo).to_be_enabled()
    page.evaluate("refuse.share = 'NotAllowedError'")
    action(page, "send-link").click()
    assert from_link(take(page, "copied")).moves == moves
    expect(notices(page)).to_contain_text("copied")
    expect(undo).to_be_disabled()

    moves = after_a_move(share="NotAllowedError", copy="NotAllowedError")
    choose(page, "send-link")
    assert from_link(page.locator("dialog textarea").input_value()).moves == moves
    expect(undo).to_be_disabled()
    assert loads(downloaded(page, action(page, "send-file").click)[1]).moves == moves
    expect(page.locator("#notices")).to_contain_text("Add the file to a message.")

    after_a_move()
    choose(page, "send-qr")
    expect(page.locator("dialog img")).to_be_visible()
    expect(undo).to_be_disabled()

    moves = after_a_move(paste="NotAllowedError")
    go_home(page)
    action(page, "games").click()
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
    expect(action(page, "take-seats")).to_have_text("Play as {0} {name}")
    action(page, "someone-else").click()
    expect(page.locator("dialog bdi")).to_have_text(names)
    action(page, "play-here").click()
    from_menu(page, "share")
    shared = send(page, "send-file")
    assert shared["name"] == "marshal-imgsrcxonerroralert1-0name-x-نیلوفر-1.txt"

    before = page.evaluate("({...localStorage})")
    page.goto(url + "#g3=abc")
    expect(page.locator("[data-error]")).to_contain_text("update the app")
    illegal = json.dumps(json.loads(cardtable.dumps(game)) | {"moves": ["star@5,5"]})
    for content, cause in [
        ("", "empty"),
        ("A photo of the cat", "not a Cardtable game"),
        ("%PDF-1.7" + "x" * 2_000_000, "not a Cardtable game"),
        ("Your go! " + cardtable.dumps(game).replace('"marshal"', "“marshal”"), "Curly quotes"),
        (illegal, "Move 1 "),
        ("[" * 900_000, "nested deeper"),
        (cardtable.dumps(game) + " " * 1_000_000, "larger than 1 MB"),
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
    action(page, "games").click()
    expect(page.locator("[data-save]")).to_contain_text([names[0]] * 2)
    assert page.locator("img[src=x]").count() == 0


def test_a_game_is_found_in_whatever_is_opened_pasted_or_dropped(new_page, visit, url):
    games = [advanced(short_marshal(), moves) for moves in range(1, 6)]
    page = visit(new_page(), link_to(games[0], url).replace("g2=", "g2%253D"))
    wait_for_moves(page, 1)
    scanned = "https://scan.example/?u=" + quote(quote(link_to(games[1], url), safe=""))
    page.evaluate(HAND_OVER, ["paste", scanned, None])
    wait_for_moves(page, 2)
    page.evaluate(HAND_OVER, ["drop", f"Look: {cardtable.dumps(games[2])} Love, Granny", "mail"])
    wait_for_moves(page, 3)
    action(page, "play-here").click()
    go_home(page)
    pick_file(page, r"{\rtf1\ansi " + link_to(games[3], url) + "}", "game.rtf")
    wait_for_moves(page, 4)

    page.evaluate(DROP_FILES, {"cat.pdf": "%PDF-1.7", "game": cardtable.dumps(games[4])})
    wait_for_moves(page, 5)
    expect(page.locator("[data-error]")).to_have_text("cat.pdf: This is not a Cardtable game.")


def test_a_hand_over_is_told_and_no_name_is_blank_or_turns_words_round(new_page, visit, url):
    game = short_marshal(["\u2069\u202eSara", {"name": "\u3164", "token": 2}])
    page = visit(new_page(), link_to(game, url))
    expect(page.locator("dialog h2")).to_have_text("Frog invites Sara to play Marshal")
    action(page, "take-seats").click()
    assert "\u202e" not in page.locator("body").text_content()

    file = json.loads(cardtable.dumps(game)) | {"hand_overs": 1}
    file["players"][1] |= {"bot": "easy", "stand_in": True}
    page.evaluate(HAND_OVER, ["paste", json.dumps(file), None])
    expect(notices(page)).to_have_text("A robot now plays for Frog.")
