"""Using the page as a person does, through its public hooks.

A `game` is a `cardtable.Game`: the test's own copy of what the page should hold.
"""

import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import TimeoutError as TookTooLong
from playwright.sync_api import expect

import cardtable
from cardtable._record import loads, to_link

TEN_CARDS = ("star", "star", "drum", "drum", "owl", "cat", "bell", "kite", "moon", "moon")
# For `new_context`, where a test is about neither motion nor playing offline.
QUIET = {"reduced_motion": "reduce", "service_workers": "block"}


def short_marshal(players=("Sara", "Omid"), **entries):
    """A whole game in ten moves. `entries` replace those of its file."""
    file = json.loads(cardtable.dumps(cardtable.new("marshal", list(players))))
    return cardtable.loads(json.dumps(file | {"deck": TEN_CARDS} | entries))


def advanced(game, moves):
    """The game so many moves later, without the page."""
    for _ in range(moves):
        game = game.play(game.legal_moves()[-1])
    return game


def moves_of(game):
    return json.loads(cardtable.dumps(game))["moves"]


def link_to(game, url):
    return to_link(url, loads(cardtable.dumps(game)))


def visit_another_app(page, url):
    """Go to an empty page on the app's host."""
    empty = '<link rel="icon" href="data:,">'
    page.route("**/another-app", lambda route: route.fulfill(body=empty, content_type="text/html"))
    page.goto(urljoin(url, "/another-app"))
    return page


def action(page, name):
    """The control that a person would use: a dialog covers those behind it."""
    within = "dialog[open] " if page.locator("dialog[open]").count() else ""
    return page.locator(f"{within}[data-action={name}]:visible").first


def wait_until_ready(page):
    page.locator("html[data-ready]").first.wait_for(state="attached")


def reload(page):
    page.reload()
    wait_until_ready(page)


def set_hidden(page, *, is_hidden):
    """Take the page out of view, or bring it back."""
    tell = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(tell, is_hidden)


def set_painted(page, *, is_painted):
    """Only a test that looks at pixels needs them."""
    page.evaluate("(is) => document.documentElement.classList.toggle('painted', is)", is_painted)


def pick_file(page, content, name="game.json"):
    """Give the home screen's picker this text or these bytes."""
    data = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.set_input_files("input[type=file][data-action=import]", file)


def open_game(page, game):
    """From the home screen, open a game whose people all play on this device."""
    pick_file(page, cardtable.dumps(game))
    wait_for_moves(page, len(moves_of(game)))
    if page.locator("[data-action=play-here]").count():
        action(page, "play-here").click()
    skip_demonstration(page)


def skip_demonstration(page):
    page.locator("[data-move-count]").wait_for()
    if page.locator("[data-watching]").count():
        action(page, "reveal").click()
        page.locator("[data-watching]").wait_for(state="detached")


def wait_for_moves(page, count):
    expect(page.locator("[data-move-count]")).to_have_attribute("data-move-count", str(count))


def wait_until_drawn(page):
    """A move is saved and drawn after the frame that answers its tap."""
    page.locator("[data-unfinished]").wait_for(state="detached")


def lift_curtain(page):
    """Dismiss all that waits between two turns, if anything does."""
    reveal = page.locator("[data-action=reveal]")
    while reveal.count():
        with suppress(TookTooLong):  # a replay takes its button away when it ends
            reveal.click(timeout=2000)
    wait_until_drawn(page)


def tap_move(page, move):
    design, is_laid, cell = move.partition("@")
    if is_laid:
        page.locator(f'[data-hand="{design}"]').first.click()
        page.locator(f'[data-cell="{cell}"]').click()
    else:
        page.locator(f'[data-move="{move}"]').click()


def play(page, game, move=None):
    """Play a person's move, by default the last legal one, and return the game after it."""
    move = move or game.legal_moves()[-1]
    before = len(moves_of(game))
    wait_for_moves(page, before)
    lift_curtain(page)
    tap_move(page, move)
    # Not the next count exactly: a computer may have answered already.
    page.locator(f'[data-move-count]:not([data-move-count="{before}"])').first.wait_for()
    wait_until_drawn(page)
    return game.play(move)


def from_menu(page, name):
    """Use a control that is either on the screen or in its menu."""
    if not action(page, name).count():
        action(page, "menu").click()
    action(page, name).click()


def go_home(page):
    from_menu(page, "home")
    wait_for_home(page)


def wait_for_home(page):
    page.locator("[data-action=new-marshal]").first.wait_for()


def downloaded(page, tap):
    """Return the name and the bytes of the file that `tap()` downloads."""
    with page.expect_download() as download:
        tap()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def export(page):
    """Download the open game, and return it."""
    _name, content = downloaded(page, lambda: from_menu(page, "export"))
    return cardtable.loads(content)


def final_scores(page):
    page.locator("[data-final-score]").first.wait_for()
    count = page.locator("[data-final-score]").count()
    scores = (page.locator(f'[data-final-score="{seat}"]') for seat in range(count))
    return [int(score.get_attribute("data-value")) for score in scores]
