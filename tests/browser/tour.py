"""A walk through every screen and dialog. Each part starts and ends at home.

A part is a generator that yields the name of each stop while the page shows it.
"""

from itertools import count
from pathlib import Path

from driver import (
    action,
    advanced,
    from_menu,
    go_home,
    lift_curtain,
    moves_of,
    open_game,
    pick_file,
    play,
    short_marshal,
    wait_for_home,
)
from playwright.sync_api import expect

import cardtable

CASES = Path(__file__).parents[1] / "cases"
LONGEST_NAME = "Maximiliana Wilhelmina von Hohenzollern!"
NAMES = (LONGEST_NAME, "نیلوفر", "Győző", "Sara", "Omid", "Bence")
# Without them, the app falls back on dialogs of its own.
NO_SHARING = "delete Navigator.prototype.share; delete Navigator.prototype.clipboard"


def case(name):
    return cardtable.loads((CASES / f"{name}.json").read_bytes())


def flipped(game):
    """The flipped cards that can be chosen."""
    return [move.partition(":")[2] for move in game.legal_moves() if move != "flip"]


def is_bust(game):
    return any(move.startswith("discard") for move in game.legal_moves())


def squelettos_where(wanted, players=NAMES[:4], after=30):
    """The first position that is wanted, in games where everyone takes the lowest card."""
    for seed in count():
        game = cardtable.new("squelettos", players, seed=seed)
        for played in count():
            if game.to_move is None:
                break
            if played >= after and wanted(game):
                return game
            legal = game.legal_moves()
            lowest = min(flipped(game), key=lambda card: int(card.split("-")[0]), default=None)
            if is_bust(game):
                game = game.play(f"discard:{lowest}")
            elif "flip" in legal and len(flipped(game)) <= (played + seed) % 6:
                game = game.play("flip")
            else:
                game = game.play(f"keep:{lowest}")
    raise AssertionError


def bust_with_a_twelve(game):
    flips = len(moves_of(game)) - max(i for i, m in enumerate(moves_of(game)) if m != "flip") - 1
    return is_bust(game) and flips > len(flipped(game)) >= 3


def switch_helps_on(page):
    action(page, "menu").click()
    for box in page.locator("[data-action=helps]").all():
        box.check()
    action(page, "close").click()


def dialog(page, control, name):
    action(page, control).click()
    page.wait_for_selector("dialog[open]")
    yield name
    action(page, "close").click()


def front_pages(page):
    yield "home"
    yield from dialog(page, "settings", "settings")
    yield from dialog(page, "install", "install")
    yield from dialog(page, "paste", "paste")
    for game in ("marshal", "squelettos"):
        page.click(f"[data-action=rules][data-game={game}]")
        yield f"rules of {game}"
        action(page, "back").click()
    action(page, "new-marshal").click()
    yield "set-up"
    while action(page, "add").count() and action(page, "add").is_enabled():
        action(page, "add").click()
    page.click("summary")
    yield "set-up for six"
    action(page, "back").click()
    page.click("[data-action=learn][data-game=marshal]")
    yield "lesson"
    go_home(page)


def marshal(page):
    game = advanced(cardtable.new("marshal", NAMES, seed=1), 30)
    open_game(page, game)
    yield "curtain"
    switch_helps_on(page)
    lift_curtain(page)
    page.locator("[data-hand]").first.click()
    yield "Marshal"
    yield from dialog(page, "menu", "menu")
    go_home(page)


def by_message(page):
    game = advanced(short_marshal(NAMES[:2]), 4)
    pick_file(page, cardtable.dumps(game))
    page.wait_for_selector("[data-action=take-seats]")
    yield "who plays here"
    action(page, "take-seats").click()
    play(page, game)
    yield "waiting for a reply"
    action(page, "send-qr").click()
    page.wait_for_selector(".qr:visible")
    yield "QR code"
    action(page, "close").click()
    yield from dialog(page, "send-link", "link to copy")
    from_menu(page, "share")
    yield "send"
    action(page, "close").click()
    go_home(page)


def squelettos(page):
    open_game(page, squelettos_where(lambda game: len(flipped(game)) == 4 and not is_bust(game)))
    if page.locator("[data-phase=curtain]").count():
        action(page, "reveal").click()
        yield "secret family"
    lift_curtain(page)
    switch_helps_on(page)
    yield "Squelettos"
    go_home(page)
    open_game(page, squelettos_where(bust_with_a_twelve, after=70))
    lift_curtain(page)
    yield "bust"
    go_home(page)


def endings(page):
    for name, game in (
        ("Marshal", advanced(short_marshal(NAMES[:2]), 10)),
        ("Squelettos", case("squelettos-2-players")),
    ):
        open_game(page, game)
        page.wait_for_selector("[data-celebrating]")
        yield f"result of {name}"
        action(page, "review").click()
        expect(page.locator(".decisions progress")).to_have_count(0)
        page.fill("input[type=range]", str(len(moves_of(game)) // 2))
        yield f"review of {name}"
        action(page, "back").click()
        go_home(page)
    action(page, "records").click()
    yield "records"
    page.evaluate("localStorage['cardtable:game:0123456789abcdef'] = 'damaged'")
    action(page, "back").click()
    wait_for_home(page)
    action(page, "delete").click()
    pick_file(page, "not a game")
    page.wait_for_selector("[data-error]")
    yield "home with saves and a notice"
    action(page, "dismiss").click()


def full_storage(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException(); }; }")
    open_game(page, short_marshal())
    page.wait_for_selector("[data-action=rescue]")
    yield "game that is not saved"
    go_home(page)


def tour(page):
    for part in (front_pages, marshal, by_message, squelettos, endings, full_storage):
        yield from part(page)
