"""A host and its phones, used through their screens."""

import json
from functools import partial

import pytest

import cardtable
from cardtable._play.app.device import Sent
from cardtable._play.app.screens.pairing import NoCamera
from cardtable._play.live.pairing import VERSION
from cardtable._play.table.commands import Play
from tabs import Device, Tab
from wifi import Wifi, code_on, scan

FEW_CARDS = ["star", "moon", "owl", "cat", "bell"] * 3


def game_file(players=("Ann", "Bob"), game="marshal", seed=1):
    file = json.loads(cardtable.dumps(cardtable.new(game, list(players), seed=seed)))
    return json.dumps(file | ({"deck": FEW_CARDS} if game == "marshal" else {}))


class Table:
    """A host with a game open, and a phone for each of some seats."""

    def __init__(self, *seats, **game):
        self.wifi = Wifi()
        self.host = self.device()
        self.file = game_file(**game)
        self.open(self.file)
        self.phones = [self.wifi.pair(self.host, seat, self.device()) for seat in seats]
        if self.host.where == "phones-dialog":
            self.host.tap("phones-ready")

    def device(self):
        tab = Tab(Device(seed=len(self.wifi.tabs)))
        tab.device.reduces_motion = True
        return self.wifi.add(tab)

    def open(self, file):
        if self.host.paste(file).offers("play-here"):
            self.host.tap("play-here")

    def inviting(self, seat=0):
        return self.host.tap("menu").tap("phones").tap("invite", str(seat))

    def play_to_the_end(self):
        while self.host.where == "table":
            next((each for each in self.phones if each.moves()), self.host).play()
            self.wifi.wait()

    def viewers(self):
        return [each.model.viewer if each.where == "table" else None for each in self.phones]


def hide_and_show(tab):
    tab.do(tab.app.hide)
    assert tab.device.cameras.user is None
    return tab.do(tab.app.refresh)


# Playing


def test_a_newcomer_on_a_phone_gets_the_demonstration_and_the_finger():
    table = Table(0, 1, game="squelettos")
    ann, bob = table.phones
    assert ann.view.scenes
    assert ann.tap("reveal").view.model.advice.move == "flip"
    assert (ann.view.scenes, bob.model.advice, table.host.view.model.advice) == ((), None, None)
    for phone in ann, bob:
        while phone.model.may_move:
            phone.play(phone.model.advice.move)
            table.wifi.settle()
    assert (ann.model.may_move, ann.view.scenes, ann.model.advice) == (True, (), None)
    table.wifi.wait(10)
    assert ann.model.advice.move == "flip"


def test_cameras_seat_three_phones_one_after_the_other_and_are_then_let_go():
    table = Table(players=["Ann", "Bob", "Cy"])
    host = table.inviting()
    for seat, name in enumerate(["Ann", "Bob", "Cy"]):
        assert f"{name}: scan this" in host.text
        phone = scan(table.device().tap("join"), code_on(host))
        scan(host, code_on(phone))
        assert (phone.where, phone.model.viewer, phone.device.cameras.user) == ("table", seat, None)
    assert (host.where, host.model.viewer, host.device.cameras.user) == ("table", None, None)


def test_a_game_that_is_set_up_for_phones_begins_with_an_invitation_unless_they_are_there():
    table = Table()
    host = table.host.tap("menu").tap("home").tap("new-marshal").tap("own-phones").tap("start")
    phones = []
    while host.where == "phones-dialog":
        phones.append(table.device().paste(code_on(host)))
        host.type("pairing-text", code_on(phones[-1]))
    host.tap("menu").tap("home").tap("new-marshal").tap("start")
    assert {tab.where for tab in (host, *phones)} == {"table"}
    assert phones


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_at_the_end_each_phone_has_the_result_and_the_game(game):
    table = Table(0, 1, game=game)
    table.play_to_the_end()
    for phone in table.phones:
        assert (phone.where, phone.model.outcome) == ("result", table.host.model.outcome)
        assert not phone.offers("rematch")
        assert len(phone.app.library.finished()) == 1
    phone = table.phones[0].tap("review").back()
    table.host.tap("home")
    assert phone.tap("home").tap("to-table").where == "result"


@pytest.mark.parametrize("players", [("Ann", "Bob", "Cy"), ("Ann", "Ann", "Ann")])
def test_play_again_keeps_everyone_on_their_phone(players):
    table = Table(0, 2, players=players)
    for seats in ([2, 1], [1, 0]):
        table.play_to_the_end()
        table.host.tap("rematch")
        assert table.viewers() == seats


def test_a_phone_follows_its_person_through_a_renaming():
    table = Table(0)
    table.play_to_the_end()
    people = table.host.app.people
    people.rename(next(each.id for each in people.everyone() if each.name == "Ann"), "Annie")
    table.host.tap("rematch")
    [seen] = [phone.model for phone in table.phones]
    assert seen.seats[seen.viewer].name == "Annie"


def test_the_game_goes_on_behind_the_hosts_rules_and_waits_while_it_is_at_home():
    table = Table(0, 1)
    (ann, bob), host = table.phones, table.host.tap("menu").tap("rules")
    ann.play()
    screen = bob.app.screen
    assert (host.back().model.move_count, bob.app.screen) == (1, screen)
    host.tap("menu").tap("home")
    assert (ann.where, bob.where) == ("between-games", "between-games")
    host.tap("continue")
    assert bob.play().model.move_count == 2


def test_a_phone_keeps_its_seat_at_home_and_is_told_of_its_turn():
    ann, bob = Table(0, 1).phones
    assert "Back to the table" in bob.tap("menu").tap("home").text
    ann.play()
    assert "Your turn" in bob.text
    assert bob.tap("to-table").moves()


def test_a_seat_comes_back_behind_the_curtain_from_either_side():
    table = Table(0, 1)
    ann, bob = table.phones
    table.host.tap("menu").tap("phones").tap("seat-back", "0").back()
    assert (ann.where, ann.offers("to-table")) == ("home", [])
    assert "You play on the main screen again." in ann.text
    bob.tap("menu").tap("home").tap("leave-table")
    model = table.host.model
    assert (model.curtain, model.viewer, [seat.apart for seat in model.seats]) == (0, None, [0, 0])


def test_both_sides_say_when_the_other_is_quiet_also_if_a_clock_is_set_back():
    table = Table(0, 1)
    host, (ann, _bob) = table.host, table.phones
    host.device.time = ann.device.time = 0
    table.wifi.wait(5)
    assert "does not answer" not in host.text + ann.text
    table.wifi.cut(ann)
    table.wifi.wait(4)
    assert "Ann’s phone does not answer." in host.text
    assert "The main screen does not answer. Check the Wi-Fi, or scan again." in ann.text
    assert ann.play().model.move_count == 0
    table.wifi.mend(ann)
    table.wifi.wait()
    assert "does not answer" not in host.text + ann.play().text
    assert host.model.move_count == 1


def test_one_more_pairing_mends_a_reload_on_either_side():
    table = Table(0)
    host, [phone] = table.host, table.phones
    phone.reload()
    table.wifi.wait(4)
    table.wifi.pair(host.tap("phones"), 0, phone).play()
    host.reload()
    table.wifi.wait(4)
    assert (host.model.move_count, host.model.viewer) == (1, None)
    scan(phone.tap("join"), code_on(table.inviting()))
    scan(host, code_on(phone))
    assert (phone.model.move_count, phone.model.viewer) == (1, 0)


def test_an_update_reloads_neither_side_while_a_phone_is_seated():
    table = Table(0)
    tabs = [table.host.tap("menu").tap("home"), table.phones[0].back()]
    for tab in tabs:
        tab.device.is_update_waiting = True
    table.wifi.wait(2)
    assert [(tab.device.updates, tab.offers("update")) for tab in tabs] == [(0, [])] * 2
    table.phones[0].tap("leave-table")
    assert all(tab.device.updates for tab in tabs)


# Secrets


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_a_phone_reads_nothing_aloud_that_a_rival_could_use(game):
    table = Table(0, 1, game=game)
    phone = table.phones[0].tap("menu").tap("players").tap("helps", "0").back().tap("hint")
    assert phone.model.coach
    table.play_to_the_end()
    models = table.wifi.models_sent_to(phone)
    assert [model.may_speak for model in models] == [bool(model.outcome) for model in models]


def test_a_phone_reads_aloud_to_someone_who_plays_against_robots():
    [phone] = Table(0, players=["Ann", {"name": "R", "bot": "robot-1"}]).phones
    assert phone.model.may_speak


@pytest.mark.parametrize("seats", [(1,), (1, 0)])
def test_a_namesake_never_gets_the_others_hand(seats):
    table = Table(*seats, players=["Ann", "Ann"])
    table.host.tap("menu").tap("home").tap("continue")
    assert table.viewers() == list(seats)
    table.open(game_file(["Ann", "Ann"], seed=2))  # nobody can tell who is who in this one
    assert table.viewers() == [None] * len(seats)
    table.open(table.file)
    for phone, seat in zip(table.phones, seats, strict=True):
        assert phone.where == "table"
        assert {model.viewer for model in table.wifi.models_sent_to(phone)} == {seat}


def test_a_game_that_arrives_gives_no_phone_a_hand_until_someone_says_who_plays_here():
    table = Table(0)
    table.host.paste(game_file(["Ann", "Gran"], seed=2))
    assert (table.host.where, table.viewers()) == ("invitation", [None])
    table.host.tap("take-seats")
    assert (table.viewers(), table.host.model.viewer) == ([0], None)


def keeps_hand_in_view(table):
    """Whether the host shows the hand of its one person while it is a phone's turn."""
    if table.phones[0].moves():
        table.phones[0].play()
    return table.host.play().model.viewer is not None


def test_only_the_person_who_said_so_has_the_hosts_screen_to_themself():
    table = Table(1)
    assert not keeps_hand_in_view(table)
    assert "Only Ann sees this screen" in table.host.tap("menu").tap("phones").text
    table.host.tap("private").tap("phones-ready")
    assert keeps_hand_in_view(table)
    table.play_to_the_end()
    table.host.tap("rematch")
    assert keeps_hand_in_view(table)
    table.open(game_file(["Cy", "Bob"], seed=2))
    assert not keeps_hand_in_view(table)
    assert not table.host.tap("menu").tap("phones").view.is_private


def test_a_phone_cannot_move_for_another_seat():
    table = Table(0, 1)
    ann, bob = table.phones
    bob.do(partial(bob.app.screen.send, Play(0, 0, ann.moves()[0])))
    assert (table.host.model.move_count, "not your turn" in bob.text) == (0, True)


# Pairing


def test_a_wrong_code_is_named_and_the_right_one_still_works():
    table = Table()
    host, phone = table.inviting(), table.device().tap("join")
    withdrawn, invitation = code_on(host), code_on(host.tap("invite", "0"))
    newer = invitation.replace(f"#p{VERSION}", f"#p{VERSION + 1}")
    for code, said in [
        ("hello", "Wrong code"),
        (newer, "this one"),
        (invitation[:-9], "cut short"),
    ]:
        assert said in phone.type("pairing-text", code).text
    assert "another invitation" in scan(host, code_on(scan(phone, withdrawn))).text
    scan(host, code_on(scan(phone.tap("scan-again"), invitation)))
    assert phone.where == "table"


def test_of_two_phones_that_answer_one_invitation_the_first_has_the_seat():
    table = Table()
    host = table.inviting()
    first, second = (table.device().paste(code_on(host)) for _ in range(2))
    reply = code_on(first)
    assert "another" not in scan(host, reply).type("pairing-text", reply).text
    assert "another invitation" in scan(host, code_on(second)).text
    assert (first.where, second.where) == ("table", "join")


def test_the_host_says_when_a_scanned_reply_does_not_connect_and_invites_again():
    table = Table()
    host, phone = table.inviting(), table.device()
    table.wifi.cut(phone)
    assert "Connecting…" in scan(host, code_on(phone.paste(code_on(host)))).text
    table.wifi.wait(15)
    assert "not a guest network" in host.text
    table.wifi.mend(phone)
    scan(host, code_on(phone.paste(code_on(host))))
    assert phone.where == "table"


def test_a_phone_waits_for_its_reply_to_be_scanned_and_says_so():
    table = Table()
    host = table.inviting()
    phone, forgotten = (table.device().paste(code_on(host)) for _ in range(2))
    table.wifi.wait(600)
    assert "Waiting for the other device to scan it" in phone.text
    assert "cannot reach" not in phone.text
    scan(host, code_on(phone))
    table.wifi.wait(301)
    assert (phone.where, code_on(forgotten)) == ("table", None)
    assert "too old" in forgotten.text
    assert forgotten.offers("scan-again")


def test_a_device_without_a_network_says_so_and_can_try_again():
    table = Table()
    host, phone = table.host, table.device()
    host.device.has_network = phone.device.has_network = False
    assert "no Wi-Fi" in table.inviting().text
    host.device.has_network = True
    assert "no Wi-Fi" in phone.paste(code_on(host.tap("invite", "0"))).text
    phone.device.has_network = True
    assert code_on(scan(phone.tap("scan-again"), code_on(host)))


@pytest.mark.parametrize("leave", [Tab.back, lambda tab: tab.paste(game_file(seed=2))])
def test_leaving_a_pairing_lets_go_of_the_camera_and_the_connection(leave):
    table = Table()
    host = table.inviting()
    for tab in (table.device().tap("join"), table.device().paste(code_on(host)), host):
        assert leave(tab).device.cameras.user is None
    assert [each.is_closed for each in table.wifi.connections] == [True, True]


def test_a_code_that_cannot_be_copied_is_spelled_out():
    host = Table().inviting()
    assert host.tap("copy-code").device.clipboard == code_on(host)
    assert code_on(host) not in host.text
    host.device.copying = Sent.FAILED
    assert code_on(host) in host.tap("copy-code").text


def test_join_also_reads_a_games_own_code():
    table = Table()
    table.host.tap("menu").tap("share").tap("send-qr")
    phone = scan(table.device().tap("join"), table.host.device.sent[-1])
    assert (phone.where, phone.device.cameras.user) == ("invitation", None)


# Cameras


@pytest.fixture(params=["host", "phone"])
def scanning(request):
    table = Table()
    return table.inviting() if request.param == "host" else table.device().tap("join")


@pytest.mark.parametrize("cause", NoCamera)
def test_a_camera_that_fails_is_named_and_can_be_asked_for_again(scanning, cause):
    cameras = scanning.device.cameras
    assert cause.value in scanning.do(partial(cameras.user.failed, cause)).text
    assert (cameras.user, "Scan the code" in scanning.text) == (None, False)
    assert scanning.offers("pairing-text")
    assert cause.value not in scanning.tap("camera-again").text
    assert cameras.running


def test_the_camera_is_let_go_while_the_page_is_hidden_and_the_code_stays(scanning):
    code = code_on(scanning)
    assert hide_and_show(scanning).device.cameras.running
    assert code_on(scanning) == code


def test_a_busy_camera_is_asked_for_again_by_the_next_invitation_or_on_coming_back():
    table = Table()
    cameras = table.host.device.cameras
    cameras.refusal = NoCamera.STOPPED
    host = table.inviting()
    assert (cameras.asked, bool(code_on(host))) == (1, True)
    host.do(host.app.refresh)  # another tab has stored something
    host.tap("invite", "1")
    cameras.refusal = None
    hide_and_show(host)
    assert (cameras.asked, cameras.running) == (3, "front")


def test_an_invitation_waits_for_the_camera_but_not_for_ever():
    table = Table()
    cameras = table.host.device.cameras
    cameras.is_late = True
    host = table.inviting()
    assert code_on(host) is None
    table.wifi.wait(10)
    invitation = code_on(host)
    assert invitation
    assert code_on(host.do(cameras.answer)) == invitation


def test_the_button_for_another_camera_stays_while_that_one_starts():
    phone = Tab().tap("join")
    cameras = phone.device.cameras
    cameras.is_late = True
    phone.tap("switch-camera").tap("switch-camera").do(cameras.answer)
    assert cameras.running == "front"


def test_the_picture_is_mirrored_unless_the_camera_that_was_given_faces_away():
    phone = Tab().tap("join")
    cameras = phone.device.cameras
    assert (cameras.running, phone.view.reader.is_mirrored) == ("back", False)
    assert (phone.tap("switch-camera").view.reader.is_mirrored, cameras.running) == (True, "front")
    assert hide_and_show(phone).device.cameras.running == "front"
    cameras.facing = {"a laptop's": ""}
    assert phone.back().tap("join").view.reader.is_mirrored
    assert not phone.offers("switch-camera")
