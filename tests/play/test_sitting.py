"""The curtain, taking back, computers and play by message."""

import pytest
from devices import Device, advanced, cause_of, dealt, lift, move, reopened, secrets_in, sit, tab

from cardtable._bots import finish
from cardtable._play.arrivals import receive
from cardtable._play.lesson import SCRIPTS, Lesson, OffScript
from cardtable._play.review import Review
from cardtable._play.sitting import NotNow, Phase, Sitting


def state(sitting):
    return sitting.phase, secrets_in(sitting.view())


def test_the_curtain_covers_every_hand_between_turns():
    sitting = sit(dealt(players="Ann Bob Cy"))
    for seat in (0, 1, 2, 0):
        assert state(sitting) == (Phase.CURTAIN, set())
        assert sitting.waiting_for == seat
        assert cause_of(sitting.play, "star@0,0") is NotNow.NOT_YOUR_TURN
        assert cause_of(sitting.peek, seat) is NotNow.NOT_YOUR_TURN
        assert cause_of(sitting.hint) is NotNow.NOT_YOUR_TURN
        sitting.reveal()
        assert state(sitting) == (Phase.TURN, {seat})
        move(sitting)


def test_a_reload_finds_the_move_and_drops_the_curtain():
    device = Device()
    sitting = sit(dealt(), library=tab(device))
    move(sitting)
    sitting.reveal()
    again = reopened(sitting, device)
    assert again.record == sitting.record
    assert state(again) == (Phase.CURTAIN, set())
    assert not again.can_undo


def test_the_curtain_is_down_again_after_a_round_in_another_tab():
    device = Device()
    sitting = sit(dealt(), library=tab(device))
    sitting.reveal()
    other = reopened(sitting, device)
    move(other)
    move(other)
    sitting.follow()
    assert state(sitting) == (Phase.CURTAIN, set())


def test_no_hand_shows_while_a_computer_plays_between_two_people():
    sitting = sit(dealt(players="Ann easy Bob"))
    move(sitting)
    assert state(sitting) == (Phase.COMPUTER, set())


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_one_person_has_no_curtain_and_sees_only_their_own_secret(game):
    sitting = sit(dealt(game, "easy Ann"))
    while sitting.phase is not Phase.OVER:
        assert state(sitting) in [(Phase.TURN, {1}), (Phase.COMPUTER, {1})]
        move(sitting)


def test_each_family_is_shown_once_in_secret_and_can_be_peeked_at():
    sitting = sit(dealt("squelettos", "Ann easy Bob Cy"), seats={0, 1, 2})
    for seat in (0, 2):
        assert state(sitting) == (Phase.CURTAIN, set())
        sitting.reveal()
        assert state(sitting) == (Phase.FIRST_LOOK, {seat})
        sitting.reveal()
    assert state(sitting) == (Phase.TURN, set())
    assert secrets_in(sitting.peek(2)) == {2}
    assert cause_of(sitting.peek, 1) is cause_of(sitting.peek, 3) is NotNow.NOT_YOUR_TURN


def test_a_first_look_ends_when_another_tab_goes_past_it():
    device = Device()
    sitting = sit(dealt("squelettos"), library=tab(device))
    sitting.reveal()
    lift(reopened(sitting, device))
    sitting.follow()
    assert state(sitting) == (Phase.TURN, set())


def test_the_end_shows_every_family():
    assert state(sit(advanced(dealt("squelettos")), seats={0})) == (Phase.OVER, {0, 1})


def test_a_marshal_move_can_be_taken_back_until_the_next_curtain_lifts():
    sitting = sit(dealt(moves=2))
    before = sitting.record
    move(sitting)
    sitting.undo()
    assert sitting.record == before
    assert state(sitting) == (Phase.CURTAIN, set())
    assert cause_of(sitting.undo) is NotNow.NO_UNDO
    move(sitting)
    sitting.reveal()
    assert cause_of(sitting.undo) is NotNow.NO_UNDO


def test_a_keep_can_be_taken_back_until_the_next_flip_and_a_flip_never():
    sitting = sit(dealt("squelettos"))
    move(sitting)
    assert not sitting.can_undo
    move(sitting)
    sitting.undo()
    assert (sitting.record.moves, sitting.record.practice) == (("flip",), False)
    assert not sitting.can_undo
    move(sitting)
    move(sitting)
    assert not sitting.can_undo


def test_a_keep_stays_once_a_computer_has_flipped():
    sitting = sit(dealt("squelettos", "Ann easy Bob"))
    move(sitting)
    move(sitting)
    while sitting.phase is Phase.COMPUTER:
        move(sitting)
        assert not sitting.can_undo


def test_taking_back_a_computers_answer_is_practice():
    sitting = sit(dealt(players="Ann easy Bob"))
    move(sitting)
    move(sitting)
    sitting.undo()
    assert (sitting.record.moves, sitting.record.practice) == ((), True)


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_alone_every_move_can_be_taken_back_as_practice(game):
    sitting = sit(dealt(game, "Ann easy"))
    while sitting.phase is not Phase.OVER:
        move(sitting)
    assert not sitting.record.practice
    while sitting.can_undo:
        sitting.undo()
        assert sitting.phase is Phase.TURN
    assert (sitting.record.moves, sitting.record.practice) == ((), True)


def test_a_hint_is_practice_before_it_is_seen():
    sitting = sit(dealt(players="Ann easy"))
    search = sitting.hint()
    assert sitting.library.load(sitting.save.slot).record.practice
    assert finish(search).move in sitting.record.position.legal_moves()


def test_a_computers_move_lands_only_where_it_was_thought_out():
    sitting, other = (sit(dealt(players="Ann easy")) for _ in range(2))
    move(sitting)
    move(other)
    thought = finish(sitting.computer_move())
    assert cause_of(other.accept, thought) is NotNow.MOVED_ON
    sitting.undo()
    assert cause_of(sitting.accept, thought) is NotNow.MOVED_ON
    move(sitting, pick=0)
    assert cause_of(sitting.accept, thought) is NotNow.MOVED_ON
    assert len(sitting.record.moves) == 1


def test_a_reload_in_mid_thought_comes_to_the_same_move():
    device = Device()
    sitting = sit(dealt(players="easy Ann"), library=tab(device))
    assert finish(reopened(sitting, device).computer_move()) == finish(sitting.computer_move())


def test_a_seat_goes_to_a_computer_and_comes_back_as_practice():
    sitting = sit(dealt())
    sitting.hand_over(0, "easy")
    assert state(sitting) == (Phase.COMPUTER, {1})
    assert not sitting.only_computers_left
    sitting.hand_over(1, "easy")
    assert state(sitting) == (Phase.COMPUTER, set())
    assert sitting.only_computers_left
    assert not sitting.record.practice
    sitting.hand_over(0, None)
    assert (sitting.save.stand_ins, sitting.record.practice) == ({1}, True)


def test_by_message_the_drawn_card_stays_face_down_until_the_move_is_sent():
    sitting = sit(dealt(), seats={0})
    move(sitting)
    assert state(sitting) == (Phase.ELSEWHERE, {0})
    assert (len(sitting.view().hand), sitting.can_undo, sitting.send_to) == (4, True, [1])
    sitting.mark_sent()
    assert (len(sitting.view().hand), sitting.can_undo) == (5, False)
    assert cause_of(sitting.play, "star@0,1") is NotNow.NOT_YOUR_TURN


def test_by_message_the_drawn_card_is_face_down_also_while_a_computer_thinks():
    sitting = sit(dealt(players="Ann easy Bob"), seats={0, 1})
    move(sitting)
    assert (sitting.phase, len(sitting.view().hand), sitting.send_to) == (Phase.COMPUTER, 4, [])


def test_exporting_a_game_that_is_all_here_leaves_undo_open():
    sitting = sit(dealt())
    move(sitting)
    sitting.mark_sent()
    assert (sitting.can_undo, sitting.send_to) == (True, [])


def test_a_game_that_arrives_shows_no_secret_until_seats_are_chosen_and_then_replays():
    library = tab()
    sitting = Sitting(library, receive(library, dealt(players="Ann Bob Cy", moves=5)).save)
    assert state(sitting) == (Phase.SEATING, set())
    sitting.choose_seats([2])
    for shown in (3, 4):
        assert state(sitting) == (Phase.CATCHING_UP, {2})
        assert len(sitting.view().history) == shown
        sitting.catch_up()
    assert state(sitting) == (Phase.TURN, {2})


def test_someone_elses_seat_does_not_become_ours_by_way_of_a_computer():
    sitting = sit(dealt(players="Ann Bob Cy"), seats={0})
    sitting.hand_over(1, "easy")
    sitting.choose_seats([0])
    sitting.hand_over(1, None)
    assert sitting.here == [0]


@pytest.mark.parametrize("game", ["marshal", "squelettos"])
def test_a_whole_game_by_message_with_a_computer_between(game):
    sender = sit(dealt(game, "Ann easy Bob"), seats={0, 1})
    libraries = {0: sender.library, 2: tab()}
    while sender.phase is not Phase.OVER:
        if sender.phase is Phase.ELSEWHERE:
            [seat] = sender.send_to
            sender.mark_sent()
            sender = Sitting(libraries[seat], receive(libraries[seat], sender.record).save)
            if sender.phase is Phase.SEATING:
                sender.choose_seats([seat])
        assert secrets_in(sender.view()) <= set(sender.here)
        move(sender)
    assert sender.send_to == [2 - sender.here[0]]
    assert [len(library.slots()) for library in libraries.values()] == [1, 1]


@pytest.mark.parametrize("game", SCRIPTS)
def test_a_lesson_plays_through_and_the_pupil_wins(game):
    lesson = Lesson(game, "Fox", "Beep")
    for step in SCRIPTS[game].steps:
        if lesson.phase is Phase.COMPUTER:
            move(lesson)
            continue
        for other in set(lesson.record.position.legal_moves()) - {step.move}:
            assert cause_of(lesson.play, other) is OffScript.FOLLOW_THE_HAND
        lesson.play(step.move)
        assert not lesson.can_undo
    assert (lesson.phase, lesson.record.winners()) == (Phase.OVER, [0])


def test_a_review_opens_every_hand_and_ranks_a_seats_own_decisions():
    record = advanced(dealt())
    review = Review(record)
    assert secrets_in(review.view(0)) == {0, 1}
    assert (review.scores()[0], review.scores()[-1]) == ([0, 0], record.position.scores())
    decisions = finish(review.costliest(1))
    costs = [decision.cost for decision in decisions]
    assert 1 <= len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    for count, played, better, _cost in decisions:
        assert (count % 2, played) == (1, record.moves[count])
        assert better in set(record.rewound(count).position.legal_moves()) - {played}
