"""Games by message: the outbox, the inbox, and the invitation between them."""

import json
from urllib.parse import quote

import pytest

import cardtable
from cardtable._play.app.device import Sent
from cardtable._record import REACTIONS, find_game, from_link, loads, to_link
from tabs import ADDRESS, Device, Tab

TEN_CARDS = ["star", "cat", "drum", "owl", "star", "bell", "cat", "kite", "moon", "moon"]


def short_game(players=("Sara", "Omid"), moves=0):
    file = json.loads(cardtable.dumps(cardtable.new("marshal", list(players))))
    game = cardtable.loads(json.dumps(file | {"deck": TEN_CARDS}))
    for _ in range(moves):
        game = game.play(game.legal_moves()[-1])
    return game


def link_to(game):
    return to_link(ADDRESS, loads(cardtable.dumps(game)))


def after_a_move(**device):
    """Sara has moved, and Omid is far away."""
    tab = Tab().pick(cardtable.dumps(short_game())).tap("take-seats").play()
    vars(tab.device).update(device)
    return tab


def send(tab, way="send-link"):
    if not tab.offers(way):
        tab.tap("share")
    return tab.tap(way).device.sent[-1]


def is_sealed(tab):
    return tab.tap("undo").model.move_count == 1


def reactions(tab):
    return [seat.reaction for seat in tab.model.seats]


def test_a_whole_game_by_links_and_files():
    sara = after_a_move()
    line, link = send(sara).split("\n")
    assert line == "Sara invites you to play Marshal!"
    omid = Tab(Device(seed=1), link=link)
    assert "Sara invites Omid to play Marshal" in omid.text
    assert omid.model.viewer is None
    omid.tap("take-seats")

    def by_file(sender, receiver):
        file = send(sender, "send-file").replace("\n", "\r\n").encode("utf-16")
        receiver.tap("menu").tap("home").pick(file)

    def by_paste_button(sender, receiver):
        receiver.device.clipboard = f"Your go! {send(sender)} Love, Granny"
        receiver.tap("paste")

    def by_qr_code(sender, receiver):
        receiver.paste(send(sender, "send-qr"))
        sender.back()

    sender, receiver = omid, sara
    for count, way in enumerate([by_file, by_paste_button, by_qr_code] * 2 + [by_file] * 2, 2):
        way(sender.play(), receiver)
        assert (receiver.where, receiver.model.move_count) == ("table", count)
        sender, receiver = receiver, sender
    sara.paste(send(omid.play().tap("send")))
    assert (sara.where, omid.where) == ("result", "result")
    assert sara.model.outcome == omid.model.outcome

    assert "older copy" in omid.paste(link).text
    assert len(omid.app.library.summaries()) == 1


@pytest.mark.parametrize("sharing", [Sent.DONE, Sent.FAILED])
def test_a_sent_file_is_one_sentence_and_the_link_and_an_export_is_json(sharing):
    tab = after_a_move(sharing=sharing)
    line, link = send(tab, "send-file").splitlines()
    assert line == "Sara invites you to play Marshal!"
    assert link.startswith(f"{ADDRESS}#g2=")
    sent = cardtable.loads(tab.device.sent[-1])
    exported = tab.tap("menu").tap("export").device.sent[-1]
    assert json.loads(exported) == json.loads(cardtable.dumps(sent))


def test_at_an_address_that_opens_nowhere_else_a_file_comes_first():
    tab = after_a_move(address="http://192.168.1.7:8642/")
    assert (tab.offers("send-file"), tab.offers("send-link")) == ([""], [])


def test_a_sheet_that_is_closed_has_sent_nothing():
    tab = after_a_move(sharing=Sent.CANCELLED).tap("send-link")
    assert "Now send the game to Omid." in tab.text
    assert not tab.device.sent
    assert not is_sealed(tab)


def test_where_one_way_fails_the_next_is_offered():
    tab = after_a_move(sharing=Sent.FAILED).tap("send-link")
    assert len(from_link(tab.device.clipboard).moves) == 1
    assert "Copied." in tab.text
    assert is_sealed(tab)

    tab = after_a_move(sharing=Sent.FAILED, copying=Sent.FAILED).tap("send-link")
    assert len(from_link(tab.view.message).moves) == 1
    assert "Add the file to a message." in tab.tap("send-file").text
    assert is_sealed(tab)


def test_a_game_too_long_for_a_qr_code_goes_another_way():
    tab = after_a_move()
    tab.device.draw_qr = lambda _text, done: done(None)
    assert "No QR code" in tab.tap("share").tap("send-qr").text
    assert "Sent!" in tab.tap("send-link").text


def test_sent_is_said_only_of_what_the_share_sheet_has_taken():
    tab = after_a_move()
    for change in [
        lambda: tab.tap("menu").tap("players").tap("seats").tap("take-seats"),
        lambda: tab.tap("menu").tap("players").tap("choose-robot", "0").tap("hand-over"),
        lambda: tab.tap("menu").tap("players").tap("come-back", "0"),
    ]:
        assert "Now send the game to Omid." in change().text
        assert "Sent!" not in tab.text
    assert "Sent!" in tab.tap("send-link").text
    tab.tap("menu").tap("players").tap("choose-robot", "0").tap("hand-over")
    assert "Now send the game to Omid." in tab.text
    assert "Sent!" not in tab.text


@pytest.mark.parametrize("way", ["send-link", "send-file", "send-qr"])
@pytest.mark.parametrize("copying", [Sent.DONE, Sent.FAILED])
def test_what_is_only_copied_saved_or_shown_is_not_called_sent(way, copying):
    tab = after_a_move(sharing=Sent.FAILED, copying=copying).tap("share").tap(way)
    assert "Sent!" not in tab.text
    assert "Sent!" not in tab.do(tab.app.close).tap("menu").tap("export").text


@pytest.mark.parametrize("picture", REACTIONS)
def test_a_reaction_shows_on_the_senders_face_until_the_answer(picture):
    sara = after_a_move().tap("share").tap("react", "wow").tap("react", "wow").tap("react", picture)
    omid = Tab(Device(seed=1), link=send(sara), patient=False).tap("take-seats")
    assert omid.view.is_catching_up
    assert reactions(omid) == [picture, ""]
    assert reactions(omid.settle().play()) == ["", ""]

    omid.tap("share").tap("react", "oops")
    assert reactions(sara.paste(send(omid, "send-file"))) == ["", "oops"]
    assert find_game(send(sara.play())).reaction is None


def test_a_reaction_can_be_taken_off_and_stays_with_its_move():
    tab = after_a_move(sharing=Sent.FAILED).tap("share").tap("react", "heart").back().tap("undo")
    tab.play(tab.moves()[0])
    assert find_game(send(tab)).reaction is None
    assert (
        find_game(send(tab.tap("share").tap("react", "wow").tap("react", "wow"))).reaction is None
    )


def test_a_game_at_one_table_has_nobody_to_react_to():
    tab = Tab().pick(cardtable.dumps(short_game())).tap("play-here")
    assert not tab.tap("menu").tap("share").offers("react")


def test_a_newcomer_may_learn_first_and_then_accepts_with_one_tap():
    tab = Tab(link=link_to(short_game(moves=1))).tap("learn-first")
    assert tab.app.dialog is None
    assert tab.back().where == "invitation"
    assert tab.tap("take-seats").play().model.move_count == 2


def test_a_challenge_says_who_dares_and_shows_no_card_before_it_is_taken():
    game = short_game(["Sara", {"name": "Beep", "bot": "easy"}], moves=10)
    sara = Tab().pick(cardtable.dumps(game))
    if not sara.offers("send-challenge"):
        sara.tap("menu")
    assert not sara.tap("send-challenge").offers("react")
    line, link = send(sara).split("\n")
    assert line.startswith(f"Sara scored {game.scores()[0]} point")

    omid = Tab(Device(seed=1), link=link)
    assert "Sara challenges you to Marshal" in omid.text
    assert f"beat {game.scores()[0]} point" in omid.text
    assert omid.app.screen.session is None
    assert omid.tap("take-seats").moves()


def test_beside_an_installed_app_the_link_can_be_copied_until_the_game_is_left():
    device, link = Device(), link_to(short_game(moves=1))
    device.has_separate_app, device.copying = True, Sent.FAILED
    tab = Tab(device, link=link).tap("take-seats")
    assert "could not be copied" in tab.tap("copy-for-app").text
    device.copying = Sent.DONE
    assert "Copied." in tab.tap("copy-for-app").text
    assert device.clipboard == link
    assert not Tab(device, link=link).tap("menu").tap("home").offers("copy-for-app")


def test_a_clipboard_that_cannot_be_read_gets_a_field():
    tab = after_a_move().tap("paste")
    assert not tab.offers("open-text")
    tab.type("text", link_to(short_game(moves=4))).tap("open-text")
    assert tab.model.move_count == 4


GAME = cardtable.dumps(short_game(moves=1))
BAD_INPUT = {
    "empty": "",
    "not a Cardtable game": "%PDF-1.7" + "x" * 2_000_000,
    "Curly quotes": "Your go! " + GAME.replace('"marshal"', "“marshal”"),
    "formatted text": r"{\rtf1\ansi " + GAME,
    "Move 1 ": json.dumps(json.loads(GAME) | {"moves": ["star@5,5"]}),
    "nested deeper": '{"a":' + "[" * 900_000,
    "larger than 1 MB": GAME + " " * 1_000_000,
    "cut short": link_to(short_game(moves=1))[:-30],
    "update the app": f"{ADDRESS}#g3=abc",
}


@pytest.mark.parametrize("cause", BAD_INPUT)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(cause):
    tab = after_a_move()
    before = dict(tab.device.storage.texts)
    assert cause in tab.paste(BAD_INPUT[cause]).text
    assert (tab.where, tab.device.storage.texts) == ("table", before)
    assert cause in Tab().pick(BAD_INPUT[cause]).text


@pytest.mark.parametrize(
    "text",
    [
        link_to(short_game(moves=3)).replace("g2=", "g2%253D"),
        "https://scan.example/?u=" + quote(quote(link_to(short_game(moves=3)), safe="")),
        r"{\rtf1\ansi " + link_to(short_game(moves=3)) + "}",
        f"Look: {cardtable.dumps(short_game(moves=3))} Love, Granny",
    ],
    ids=["escaped", "scanned", "formatted", "among words"],
)
def test_a_game_is_found_in_whatever_is_opened_or_pasted(text):
    assert Tab().paste(text).model.move_count == Tab().pick(text).model.move_count == 3


def test_one_bad_file_does_not_hold_up_the_others():
    tab = Tab().pick("%PDF-1.7", GAME)
    assert tab.model.move_count == 1
    assert "file-0: This is not a Cardtable game." in tab.text


def test_refused_files_beyond_the_third_are_counted():
    assert "Other files" not in Tab().pick(*["%PDF-1.7"] * 3, GAME).text
    told = Tab().pick(*["%PDF-1.7"] * 5, GAME).text
    assert "file-2: This is not a Cardtable game. Other files not opened: 2." in told


def test_copies_that_went_differently_are_both_kept():
    game = short_game()
    first, *_, last = (link_to(game.play(move)) for move in game.legal_moves())
    tab = Tab(link=first).tap("take-seats")
    assert "both are kept" in tab.paste(last).text
    assert len(tab.app.library.summaries()) == 2


def test_names_stay_text_also_in_a_files_name():
    names = ["<img src=x onerror=alert(1)>", "{0} {name}", "../x", "نیلوفر"]
    tab = Tab().pick(cardtable.dumps(cardtable.new("marshal", names)))
    tab.tap("someone-else")
    assert [name for name in names if name not in tab.text] == []
    assert "<img" not in "".join(panel.markup for panel in tab.drawn())
    files = []
    tab.device.share_file = lambda file, _done: files.append(file.stem + file.suffix)
    tab.tap("play-here").tap("menu").tap("share").tap("send-file")
    assert files == ["marshal-imgsrcxonerroralert1-0name-x-نیلوفر-0.txt"]


def test_a_hand_over_is_told_and_no_name_is_blank_or_turns_words_round():
    game = short_game(["\u2069\u202eSara", {"name": "\u3164", "token": 2}])
    tab = Tab(link=link_to(game))
    assert "Frog invites Sara to play Marshal" in tab.text
    assert "\u202e" not in tab.tap("take-seats").text

    file = json.loads(cardtable.dumps(game)) | {"hand_overs": 1}
    file["players"][1] |= {"bot": "easy", "stand_in": True}
    assert "A robot now plays for Frog." in tab.paste(json.dumps(file)).text
