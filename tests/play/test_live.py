"""The conversation between a host and its phones."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from air import Room
from devices import advanced, cause_of, dealt, games_in, lift, phase

from cardtable._levels import LEVELS
from cardtable._play.live import messages, pairing
from cardtable._play.live.guest import Trouble
from cardtable._play.live.host import BURST, model_for
from cardtable._play.live.messages import Ask, Show, read_model, to_plain, write
from cardtable._play.path.teaching import PATIENCE
from cardtable._play.table.commands import AskForHint, HandOver, Play, PutDown, SetHelps
from cardtable._play.table.model import Offer, Phase, Pose
from cardtable._record import Player, deal, dumps
from oracles import secrets_in

SAMPLES = Path(__file__).parents[1] / "samples"
TABLES = [
    ("marshal", "Ann Bob", (0, 1)),
    ("marshal", "Ann Bob robot-1 Cy Di Ed", (0, 1, 3, 4)),
    ("squelettos", "Ann Bob Cy Di", (0, 1, 3)),
    ("squelettos", "robot-1 Ann", (1,)),
]


def room_for(game="marshal", players="Ann Bob Cy", on_phones=(0, 1), moves=0):
    return Room(dealt(game, players, moves), on_phones)


def first_move(room):
    record = room.record
    return Play(record.position.to_move, len(record.moves), record.position.legal_moves()[0])


def forged(room, seat, name, fields, in_deal=None):
    """Have the host hear a command that no screen would send, under the right number."""
    phone = room.phones[seat]
    ask = Ask(phone.answered + 1, in_deal or room.guests[seat].deal, name, fields)
    room.host.hear(phone, write(ask))
    room.wait(0)


def shows(room, seat):
    sent = (messages.read(text, 10**6) for text in room.phones[seat].channel.sent)
    return [message for message in sent if isinstance(message, Show)]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "players", "on_phones"), TABLES)
def test_over_a_bad_network_all_end_with_the_hosts_game(game, players, on_phones, seed):
    seated = [Player(name, name if name in LEVELS else None) for name in players.split()]
    room = Room(deal(game, seated, {}, rng=Random(seed)), on_phones, seed)
    room.faults = 0.15
    room.play_out()
    room.faults = 0
    room.wait(10)
    assert games_in(room.session.library) == [room.record.moves]
    for seat, guest in room.guests.items():
        assert guest.model._replace(pose=Pose.IDLE) == model_for(room.session.state, seat, None)
        assert guest.model.outcome == room.session.model().outcome
        assert room.record.moves in games_in(room.libraries[seat])
        for show in shows(room, seat):
            model = read_model(show.model)
            assert model.outcome or (secrets_in(model) <= {seat} and not show.finished)


def with_other_hidden_cards(record, seat):
    """Yield games that look the same from this seat: two unseen cards have changed places."""
    view = record.position.view(seat)
    for key, cards in record.deal.items():
        for at in range(0, len(cards) - 1, 1 + len(cards) // 12):
            swapped = list(cards)
            swapped[at], swapped[-1] = swapped[-1], swapped[at]
            try:
                other = replace(record, deal={**record.deal, key: tuple(swapped)})
                other = other.rewound(len(record.moves))
            except ValueError:
                continue
            if other.deal != record.deal and other.position.view(seat) == view:
                yield other


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_no_byte_that_a_phone_is_sent_depends_on_a_hidden_card(game):
    def heard(record):
        room = Room(record, [0, 1])
        room.wait(PATIENCE)
        assert room.guests[0].model.advice
        room.guests[0].send(SetHelps(0, on=True))
        room.guests[0].send(AskForHint())
        room.wait(2)
        assert room.guests[0].model.coach
        return room.phones[0].channel.sent

    record = dealt(game, "Ann Bob Cy", moves=3 if game == "marshal" else 0)
    others = list(with_other_hidden_cards(record, 0))
    assert len(others) > 1
    assert all(heard(other) == heard(record) for other in others)


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_a_table_without_a_seat_shows_no_secret_and_no_curtain(game):
    room = room_for(game, on_phones=(0, 1, 2))
    while room.record.position.to_move is not None:
        model = room.session.model()
        assert (secrets_in(model), model.curtain, model.phase) == (set(), None, Phase.NEARBY)
        assert all(secrets_in(guest.model) <= {seat} for seat, guest in room.guests.items())
        room.move()


def test_the_last_person_at_the_host_has_a_curtain_unless_the_screen_is_theirs():
    room = room_for(players="Ann Bob", on_phones=[1])
    room.move()
    assert secrets_in(room.session.model()) == set()
    room.host.toggle_private()
    lift(room.session)
    room.move()
    room.move()
    assert (phase(room.session), secrets_in(room.session.model())) == (Phase.NEARBY, {0})


def test_a_phone_says_when_its_turn_comes_and_offers_only_what_is_its_own():
    room = room_for()
    ann, bob = room.guests[0].model, room.guests[1].model
    assert (ann.prompt.text, bob.prompt.details) == ("Your turn", {"name": "Ann"})
    assert bob.offers == {Offer.HINT, Offer.PLAYERS, Offer.REVIEW}
    assert [seat.is_persons for seat in bob.seats] == [False, True, False]


def test_helps_and_hints_show_on_their_phone_alone():
    room = room_for()
    for command in (SetHelps(0, on=True), AskForHint(), PutDown()):
        room.guests[0].send(command)
    room.wait()
    assert room.guests[0].model.coach
    assert [guest.model.seats[0].helps for guest in room.guests.values()] == [True, False]
    assert (room.guests[1].model.coach, room.session.model().coach) == (None, None)
    assert [player.helped for player in room.record.players] == [True, False, False]
    room.move()
    assert room.guests[0].model.coach is None


def test_a_robot_can_stand_in_for_a_phone_which_cannot_move_for_it():
    room = room_for()
    room.guests[0].send(HandOver(0, "robot-1"))
    room.wait()
    forged(room, 0, "play", first_move(room))
    assert (room.record.moves, phase(room.session)) == ((), Phase.COMPUTER)
    room.wait(2)
    room.guests[0].send(HandOver(0, None))
    room.wait()
    assert room.guests[0].model.may_move


@pytest.mark.parametrize(
    ("seat", "name", "fields"),
    [
        (1, "play", lambda play: play),
        (1, "play", lambda play: replace(play, seat=1)),
        (0, "play", lambda play: replace(play, move_count=1)),
        (0, "play", lambda play: replace(play, move="dragon@9,9")),
        (0, "play", lambda play: [True, *to_plain(play)[1:]]),
        (0, "play", lambda _play: "flip"),
        (1, "hint", lambda _play: []),
        (1, "helps", lambda _play: [0, True]),
        (1, "hand-over", lambda _play: [0, "easy"]),
        (1, "hand-over", lambda _play: [1, "dragon"]),
        (1, "look", lambda _play: [0]),
        (0, "take-back", lambda _play: []),
    ],
)
def test_a_command_that_is_not_in_order_changes_nothing(seat, name, fields):
    room = room_for()
    before = room.session.save
    forged(room, seat, name, fields(first_move(room)))
    assert room.session.save is before
    assert secrets_in(room.guests[seat].model) == {seat}
    room.move()
    assert len(room.record.moves) == 1


def test_a_phone_cannot_change_a_game_that_is_over():
    room = room_for(players="Ann Bob")
    room.play_out()
    ended = room.session.save
    for level in ("easy", None):  # which would turn a lost game into practice
        forged(room, 0, "hand-over", HandOver(0, level))
    assert room.session.save is ended


def test_a_refused_move_is_explained_on_the_phone():
    room = room_for()
    room.guests[0].send(Play(0, 0, "nonsense"))
    room.wait()
    assert room.guests[0].model.coach.details == {"move": "nonsense"}


def test_a_double_tap_and_a_replayed_message_make_one_move():
    room = room_for("squelettos")
    for _ in range(2):
        room.guests[0].send(Play(0, 0, "flip"))
    room.wait(0)
    room.host.hear(room.phones[0], room.guests[0].channel.sent[-1])
    room.wait(2)
    assert (room.record.moves, room.phones[0].refusal) == (("flip",), None)


def test_a_command_that_skips_a_number_is_not_carried_out():
    room = room_for()
    room.host.hear(room.phones[0], write(Ask(2, room.guests[0].deal, "play", first_move(room))))
    assert room.record.moves == ()
    room.move()
    assert len(room.record.moves) == 1


def test_a_move_for_the_last_game_does_not_land_in_this_one():
    room = room_for("squelettos")
    old = room.guests[0].deal
    room.deal(dealt("squelettos", "Ann Bob Cy", seed=2))
    forged(room, 0, "play", Play(0, 0, "flip"), in_deal=old)
    assert room.record.moves == ()


JUNK = ["", "null", "{", "[]", '{"ask":1}', '{"ask":[],"bye":[]}', "[" * 900, '{"seen":[1e999]}']


def test_junk_and_a_long_message_are_refused_by_both_sides():
    room = room_for()
    before, shown = room.session.save, room.guests[0].model
    padded = write(Ask(1, room.guests[0].deal, "play", first_move(room))).ljust(1001)
    for text in [*JUNK, padded]:
        room.host.hear(room.phones[0], text)
    for text in [*JUNK, write(Show(99, 0, 1, None, "")).ljust(60_001)]:
        room.guests[0].hear(text)
    assert (room.session.save, room.guests[0].model) == (before, shown)
    room.host.hear(room.phones[0], padded[:1000])
    assert len(room.record.moves) == 1


def test_a_flood_is_not_read_and_the_others_play_on():
    room = room_for()
    for number in range(2000):
        forged(room, 1, "helps", [1, number % 2 == 0])
    assert room.phones[1].answered == BURST
    room.move()
    room.wait(2)
    room.move()
    assert len(room.record.moves) == 2


def test_a_phone_refuses_a_model_that_no_screen_could_draw():
    room = room_for()
    guest, shown = room.guests[0], room.guests[0].model
    unfinished = dumps(room.record)
    for model, finished in [(shown._replace(on=7), ""), ([1], ""), (shown, unfinished)]:
        guest.hear(write(Show(99, 0, guest.deal, model, finished)))
    assert (guest.model, guest.trouble) == (shown, Trouble.STRANGE)
    assert games_in(room.libraries[0]) == []


def test_a_quiet_phone_is_marked_within_five_seconds_and_catches_up_after_two_minutes():
    room = room_for(on_phones=(0, 1, 2))
    room.cut(1)
    room.wait(4)
    for model in (room.session.model(), room.guests[0].model):
        assert [seat.quiet for seat in model.seats] == [False, True, False]
    room.move()
    assert cause_of(room.guests[1].send, first_move(room)) is Trouble.QUIET
    room.wait(120)
    assert len(shows(room, 1)) <= 2  # nothing has piled up for it
    assert room.phones[1].channel.retries
    assert room.guests[1].channel.retries
    room.cut(1, is_cut=False)
    room.wait(1)
    assert (room.guests[1].model.may_move, room.guests[1].trouble) == (True, None)
    assert not room.session.state.quiet


def test_a_move_that_was_made_as_the_packets_stopped_arrives_later():
    room = room_for()
    room.cut(0)
    room.guests[0].send(first_move(room))
    room.wait(30)
    room.cut(0, is_cut=False)
    room.wait(3)
    assert len(room.record.moves) == 1


@pytest.mark.parametrize("by", ["host", "phone"])
def test_a_seat_comes_back_behind_the_curtain(by):
    room = room_for(players="Ann Bob", on_phones=[0, 1])
    move = first_move(room)
    room.host.take_back(0) if by == "host" else room.guests[0].leave()
    room.wait()
    forged(room, 0, "play", move)
    model = room.session.model()
    assert (model.curtain, secrets_in(model), model.move_count) == (0, set(), 0)
    assert (room.guests[0].has_left, room.guests[0].model) == (True, None)
    room.play_out()


def test_a_second_phone_for_a_seat_takes_the_place_of_the_first():
    room = room_for(moves=3)
    first, second = room.guests[0], room.join(0)
    assert (first.has_left, second.model.may_move) == (True, True)


def test_phones_follow_their_people_from_game_to_game():
    room = room_for(on_phones=(0, 2))
    room.play_out()
    room.deal(dealt("marshal", "Bob Cy Ann"))
    assert [guest.model.viewer for guest in room.guests.values()] == [2, 1]
    room.deal(dealt("squelettos", "Cy Di"))
    assert (room.guests[0].model, room.guests[2].model.viewer) == (None, 0)
    room.deal(dealt("squelettos", "Di Ann"))
    assert (room.guests[0].model.viewer, room.session.save.apart) == (1, {1})


def test_a_phone_that_missed_the_end_still_gets_the_game():
    room = room_for(players="Ann Bob")
    while advanced(room.record, 1).position.to_move is not None:
        room.move()
    other = 1 - room.record.position.to_move
    room.cut(other)
    room.play_out()
    ended = room.record
    room.deal(dealt(players="Bob Ann"))
    room.cut(other, is_cut=False)
    room.wait(5)
    assert room.guests[other].finished.record == ended
    assert shows(room, other)[-1].finished == ""


def test_phones_wait_while_the_game_is_put_away_and_get_no_old_one():
    room = room_for()
    room.host.put_away()
    forged(room, 0, "play", first_move(room))
    assert (room.guests[0].model, room.record.moves) == (None, ())
    room.deal(advanced(dealt(players="Ann Bob")))
    assert (room.guests[0].model, games_in(room.libraries[0])) == (None, [])


def test_the_longest_messages_fit():
    room = Room(dealt("squelettos", "Ann Bob Cy Di"), range(4))
    room.play_out()
    longest = max(len(json.dumps(text)) for text in room.phones[0].channel.sent)
    assert longest < messages.LONGEST_FROM_A_HOST / 4


def test_what_a_host_of_this_version_sent_is_still_read():
    """If this fails, two releases cannot talk: raise `pairing.VERSION`, and run air.py."""
    sample = json.loads((SAMPLES / f"phones-v{pairing.VERSION}.json").read_bytes())
    reply = pairing.read_reply(sample["reply"])
    assert pairing.read_invitation(sample["invitation"]) == reply.contact
    for text in sample["shows"]:
        show = messages.read(text, messages.LONGEST_FROM_A_HOST)
        assert to_plain(read_model(show.model)) == show.model
