"""A host and its phones over real WebRTC connections, in a network that no packet can leave."""

import os
import time
from itertools import count

import pytest
from driver import (
    QUIET,
    TEN_CARDS,
    action,
    advanced,
    final_scores,
    from_menu,
    go_home,
    lift_curtain,
    moves_of,
    open_game,
    play,
    reload,
    short_marshal,
    wait_for_home,
    wait_for_moves,
)
from pairing import PHONE, FakeCamera, answer, close_dialog, code_on, invite, pair, paste
from playwright.sync_api import expect

import cardtable
from cardtable._play.live.codes import read_reply
from network import NoNetwork, home_network

NAMES = ["Sara", "<img src=x onerror=y>", "نیلوفر"]
# Chromium gives a connection up as failed after 15 s or so.
OUTAGE = int(os.environ.get("CARDTABLE_OUTAGE", "20"))
REFUSE_THE_CAMERA = """navigator.mediaDevices.getUserMedia =
    () => Promise.reject(new DOMException("", "NotAllowedError"))"""
NOTE_CAMERAS = """() => {
    const devices = navigator.mediaDevices, open = devices.getUserMedia.bind(devices);
    window.cameras = [];
    devices.getUserMedia = async (wanted) => cameras[cameras.push(await open(wanted)) - 1];
}"""


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    try:
        with home_network(tmp_path_factory.mktemp("network")) as made:
            yield made
    except NoNetwork as why:
        pytest.skip(str(why))


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return FakeCamera(tmp_path_factory.mktemp("camera") / "view.y4m")


@pytest.fixture(scope="module")
def browser(playwright, network, camera):
    with playwright.chromium.launch(**network.launch_options(playwright, *camera.flags)) as running:
        yield running


@pytest.fixture
def url(network):
    return network.url


@pytest.fixture
def is_sealed_off():
    return True


@pytest.fixture
def device(new_context):
    """Makes a blank page that may not use the camera."""

    def make(**options):
        context = new_context(**QUIET, **options)
        context.add_init_script(f"if (navigator.mediaDevices) {REFUSE_THE_CAMERA}")
        return context.new_page()

    return make


def hand(page):
    return sorted(card.get_attribute("data-hand") for card in page.locator("[data-hand]").all())


def quickest_move(game):
    """In Squelettos, a 12 ends a series."""
    legal = game.legal_moves()
    return next((move for move in legal if move.startswith("keep:12")), legal[0])


def short_squelettos():
    for seed in count():
        end = game = cardtable.new("squelettos", NAMES, seed=seed)
        while end.to_move is not None:
            end = end.play(quickest_move(end))
        if len(moves_of(end)) <= 16:
            return game
    raise AssertionError


def play_out(host, phones, game):
    while game.to_move is not None:
        expect(host.locator("[data-hand], [data-action=reveal]")).to_have_count(0)
        game = play(phones[game.to_move], game, quickest_move(game))
    for page in (host, *phones):
        assert final_scores(page) == game.scores()
    return game


def test_a_host_and_three_phones_play_both_games_and_a_rematch(device, visit):
    host = visit(device())
    phones = [device(viewport=PHONE, locale=locale) for locale in ("en", "en", "fa")]
    game = short_marshal(NAMES, deck=[*TEN_CARDS, "owl", "cat", "bell", "kite", "drum"])
    open_game(host, game)
    invite(host, 0)
    expect(host.get_by_text("The camera is not allowed.")).to_be_visible()
    for phone in phones:  # the host moves on from seat to seat by itself
        invitation = code_on(host)
        reply = answer(phone, invitation)
        assert max(len(invitation.partition("#")[2]), len(reply)) < 250
        paste(host, reply)
        wait_for_moves(phone, 0)
    expect(host.locator("dialog")).to_have_count(0)

    expect(phones[0].locator("h1")).to_have_text("Your turn!")
    expect(phones[2].locator("h1")).to_contain_text("نوبت")
    expect(phones[0].locator(".seat .name")).to_have_text(NAMES)
    assert set(hand(phones[0])) == {move.partition("@")[0] for move in game.legal_moves()}
    unhinted = phones[0].locator(".coach").text_content()
    action(phones[0], "hint").click()
    expect(phones[0].locator(".coach")).not_to_have_text(unhinted)
    game = play_out(host, phones, game)

    assert not phones[1].locator("[data-action=rematch], [data-action=same-deal]").count()
    action(phones[1], "review").click()
    action(phones[1], "back").click()
    assert final_scores(phones[1]) == game.scores()
    action(host, "rematch").click()
    expect(phones[1].locator("h1")).to_have_text("Your turn!")

    go_home(host)
    expect(phones[0].locator("h1")).to_have_text("Waiting for the cards…")
    open_game(host, game := short_squelettos())
    play_out(host, phones, game)
    go_home(phones[0])
    action(phones[0], "games").click()
    expect(phones[0].locator(".saved-game")).to_have_count(2)
    action(phones[0], "to-table").click()
    final_scores(phones[0])


@pytest.fixture
def offline(new_context, visit, network):
    """Two devices that have the app, on a Wi-Fi with no way to its site."""
    pages = [new_context(reduced_motion="reduce").new_page() for _ in range(2)]
    for page in pages:
        visit(page).evaluate("navigator.serviceWorker.ready.then(() => true)")
        page.wait_for_function("navigator.serviceWorker.controller")
        page.evaluate(NOTE_CAMERAS)
    with network.dropping("tcp"):
        yield pages


def test_cameras_pair_a_phone_offline_and_read_a_games_code(offline, camera):
    host, phone = offline
    open_game(host, game := advanced(short_marshal(), 2))

    from_menu(host, "share")
    action(host, "send-qr").click()
    host.locator(".qr:visible").wait_for()
    camera.point_at(host.locator(".qr"))
    action(phone, "games").click()
    action(phone, "scan").click()
    wait_for_moves(phone, 2)
    camera.cover()
    close_dialog(host)

    close_dialog(phone)
    go_home(phone)
    action(phone, "join").click()
    invite(host, 0)
    camera.point_at(host.locator("[data-pairing-code] img"))
    code_on(phone)
    camera.point_at(phone.locator("[data-pairing-code] img"))
    game = play(phone, game)
    wait_for_moves(host, 3)
    close_dialog(host)
    for page in offline:
        page.wait_for_function("cameras.length && cameras.every((camera) => !camera.active)")


def test_two_phones_outlast_dropped_packets_and_a_reload_on_either_side(device, visit, network):
    host, phone = visit(device(viewport=PHONE)), device(viewport=PHONE)
    open_game(host, game := short_marshal())
    [address] = read_reply(pair(host, 1, phone)).contact.addresses[:1]
    action(host, "private").check()
    action(host, "phones-ready").click()
    lift_curtain(host)

    with network.dropping("udp", address.port):
        until = time.monotonic() + OUTAGE
        game = play(host, game)
        expect(host.locator(".seat[data-quiet]")).to_contain_text("Omid")
        expect(phone.get_by_role("alert")).to_contain_text("The main screen does not answer.")
        assert hand(host)
        wait_for_moves(phone, 0)
        host.wait_for_timeout(max(0, until - time.monotonic()) * 1000)
    game = play(phone, game)
    expect(host.locator(".seat[data-quiet]")).to_have_count(0)

    reload(phone)
    expect(host.locator(".seat[data-quiet]")).to_have_count(1)
    pair(host, 1, phone)
    close_dialog(host)
    game = play(phone, play(host, game))

    wait_for_moves(host, 4)
    reload(host)
    wait_for_moves(host, 4)
    assert not hand(host)
    action(phone, "join").click()  # in the notice that the table does not answer
    paste(phone, invite(host, 1))
    paste(host, code_on(phone))
    wait_for_moves(phone, 4)
    close_dialog(host)
    game = play(host, game)

    from_menu(host, "phones")
    action(host, "seat-back").click()
    close_dialog(host)
    wait_for_home(phone)
    expect(host.locator(".curtain")).to_contain_text("Omid")
    assert not hand(host)
    play(host, game)


def test_what_goes_wrong_in_a_pairing_is_said(device, visit, network):
    host, phone = visit(device()), visit(device(viewport=PHONE))
    action(host, "new-marshal").click()
    host.locator("details:has([data-action=own-phones]) summary").click()
    action(host, "own-phones").check()
    action(host, "start").click()
    withdrawn = code_on(host)
    close_dialog(host)
    go_home(host)

    open_game(host, short_marshal())
    invitation = invite(host, 0)
    action(phone, "join").click()
    expect(phone.get_by_text("The camera is not allowed.")).to_be_visible()
    expect(phone.get_by_text("Point the camera")).to_be_hidden()
    for code, said in [("hello", "wrong code"), (invitation.replace("#p1", "#p2"), "this one")]:
        paste(phone, code)
        expect(phone.get_by_role("alert")).to_contain_text(said)

    paste(phone, withdrawn)
    paste(host, code_on(phone))
    expect(host.get_by_role("alert")).to_contain_text("another invitation")
    action(phone, "scan-again").click()

    with network.dropping("udp"):  # as a guest network does
        paste(phone, invitation)
        paste(host, code_on(phone))
        expect(host.get_by_role("alert")).to_contain_text("A guest network", timeout=60_000)

    # Two phones answer one invitation. The first to show its reply has the seat.
    invitation, other = code_on(host), device(viewport=PHONE)
    action(phone, "scan-again").click()
    paste(phone, invitation)
    late = answer(other, invitation)
    paste(host, code_on(phone))
    wait_for_moves(phone, 0)
    code_on(host)
    paste(host, late)
    expect(host.get_by_role("alert")).to_contain_text("another invitation")
    assert not other.locator("[data-move-count]").count()
