"""What only a browser shows of phones: real WebRTC, cameras and QR codes.

They run in a network that no packet can leave. The flows are in tests/app/test_phones_screens.py.
"""

import os
import time

import pytest
from driver import (
    QUIET,
    action,
    advanced,
    final_scores,
    from_menu,
    go_home,
    lift_curtain,
    open_game,
    play,
    set_hidden,
    short_marshal,
    wait_for_home,
    wait_for_moves,
)
from pairing import PHONE, FakeCamera, close_dialog, code_on, invite, pair, paste
from playwright.sync_api import expect

from cardtable._play.live.pairing import read_invitation, read_reply
from chromium import SHORT_LIVED
from network import WIFI, NoNetwork, home_network

NAMES = ["<img src=x onerror=y>", "نیلوفر"]
# Chromium gives a connection up as failed after 15 s or so.
OUTAGE = int(os.environ.get("CARDTABLE_OUTAGE", "20"))
# Keeps each stream in `cameras`. While `refusal` names an error, a camera fails with it.
WATCH_CAMERAS = """() => {
    const devices = navigator.mediaDevices, open = devices.getUserMedia.bind(devices);
    window.cameras = [];
    devices.getUserMedia = async (wanted) => {
        if (window.refusal) throw new DOMException("", refusal);
        return cameras[cameras.push(await open(wanted)) - 1];
    };
}"""
IS_FILMING = "document.querySelector('video')?.videoWidth"
ALL_LET_GO = "cameras.length && cameras.every((camera) => !camera.active)"


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    try:
        with home_network(tmp_path_factory.mktemp("network")) as made:
            yield made
    except NoNetwork as why:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(why))


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return FakeCamera(tmp_path_factory.mktemp("camera") / "view.y4m")


@pytest.fixture(scope="module")
def browser(playwright, network, camera):
    options = network.launch_options(playwright, SHORT_LIVED, *camera.flags)
    with playwright.chromium.launch(**options) as running:
        yield running


@pytest.fixture
def url(network):
    return network.url


@pytest.fixture
def is_sealed_off():
    return True


@pytest.fixture
def device(new_context, visit):
    """Opens the app on a new device. With a `refusal`, its camera fails with that error."""

    def make(refusal=None, **options):
        page = visit(new_context(**QUIET, **options).new_page())
        page.evaluate(WATCH_CAMERAS)
        page.evaluate("(name) => { window.refusal = name }", refusal)
        return page

    return make


@pytest.fixture
def offline(new_context, visit, network):
    """Two devices that have the app, on a Wi-Fi with no way to its site."""
    pages = [new_context(reduced_motion="reduce").new_page() for _ in range(2)]
    for page in pages:
        visit(page).evaluate("navigator.serviceWorker.ready.then(() => true)")
        page.wait_for_function("navigator.serviceWorker.controller")
        page.evaluate(WATCH_CAMERAS)
    with network.dropping("tcp"):
        yield pages


def test_cameras_pair_a_phone_offline_and_read_a_games_code(offline, camera):
    host, phone = offline
    open_game(host, game := advanced(short_marshal(NAMES), 2))

    from_menu(host, "share")
    action(host, "send-qr").click()
    host.locator(".qr:visible").wait_for()
    camera.point_at(host.locator(".qr"))
    action(phone, "join").click()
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
        page.wait_for_function(ALL_LET_GO)
    assert sorted(phone.locator(".seat .name").all_text_contents()) == NAMES
    while game.to_move is not None:
        game = play((phone, host)[game.to_move], game)
    assert final_scores(phone) == final_scores(host) == game.scores()


def test_two_phones_without_cameras_pair_and_outlast_dropped_packets(device, network):
    host, phone = (device("NotAllowedError", viewport=PHONE) for _ in range(2))
    open_game(host, game := short_marshal())
    [address] = read_reply(pair(host, 1, phone)).contact.addresses[:1]
    action(host, "private").click()
    action(host, "phones-ready").click()
    lift_curtain(host)
    for page in (host, phone):
        page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++buzzes }")

    with network.dropping("udp", address.port):
        until = time.monotonic() + OUTAGE
        game = play(host, game)
        expect(host.locator(".seat[data-quiet]")).to_contain_text("Omid")
        expect(phone.get_by_role("alert")).to_contain_text(
            "The main screen does not answer. Check the Wi-Fi, or scan again."
        )
        phone.get_by_role("alert").locator("p").click()  # only a page that was tapped may buzz
        wait_for_moves(phone, 0)
        host.wait_for_timeout(max(0, until - time.monotonic()) * 1000)
    play(phone, game)
    expect(host.locator(".seat[data-quiet]")).to_have_count(0)
    assert [page.evaluate("buzzes") for page in (host, phone)] == [0, 1]

    from_menu(host, "phones")
    action(host, "seat-back").click()
    wait_for_home(phone)  # the last message gets out before the connection closes


def test_a_camera_that_is_refused_busy_or_taken_away_is_named_and_asked_for_again(device):
    phone = device("NotAllowedError", viewport=PHONE)
    action(phone, "join").click()
    expect(phone.get_by_text("Allow the camera")).to_be_visible()
    paste(phone, "hello")
    expect(phone.get_by_role("alert")).to_contain_text("Wrong code")
    expect(action(phone, "pairing-text")).to_have_value("")

    phone.evaluate("refusal = 'NotReadableError'")
    action(phone, "camera-again").click()
    expect(phone.get_by_text("The camera stopped.")).to_be_visible()
    phone.evaluate("refusal = null")
    for take_away in ("track.stop()", "Object.defineProperty(track, 'muted', { value: true })"):
        action(phone, "camera-again").click()
        phone.wait_for_function(IS_FILMING)
        phone.evaluate(f"() => {{ const [track] = cameras.at(-1).getTracks(); {take_away} }}")
        expect(phone.get_by_text("The camera stopped.")).to_be_visible()
    action(phone, "camera-again").click()
    phone.wait_for_function(IS_FILMING)
    # Like a laptop's, this camera does not tell which way it faces.
    expect(phone.locator("video")).to_have_css("scale", "-1 1")

    set_hidden(phone, is_hidden=True)
    phone.wait_for_function(ALL_LET_GO)
    set_hidden(phone, is_hidden=False)
    phone.wait_for_function(IS_FILMING)


def test_an_invitation_has_the_wifis_address_before_those_of_virtual_adapters(device, network):
    with network.virtual_adapters(5):
        host = device(permissions=["camera"])  # or the browser would hide them all
        open_game(host, short_marshal())
        addresses = read_invitation(invite(host, 0)).addresses
    assert (addresses[0].host, len(addresses)) == (WIFI, 6)
