"""The state machine that turns pointer events into pick, lay, pan and pinch."""

import pytest

from cardtable._web.games.marshal.gestures import IDLE, Touch, step


def intents(*touches):
    """Each is named, since two intents may hold the same values."""
    gesture, found = IDLE, []
    for touch in touches:
        gesture, new = step(gesture, Touch(*touch))
        found += [(type(intent).__name__, *intent) for intent in new]
    assert gesture == IDLE
    return found


def test_a_tap_may_wobble_and_means_where_it_came_down():
    wobble = ("move", 1, (13, 12)), ("up", 1, (13, 12))
    assert intents(("down", 1, (10, 10), 3), *wobble) == [("Pick", 3)]
    assert intents(("down", 1, (10, 10), "table", 30), *wobble) == [("Lay", (10, 10), 30)]


@pytest.mark.parametrize(("end", "at"), [("up", (10, 90)), ("cancel", None)])
def test_a_card_is_carried_and_dropped(end, at):
    touches = ("down", 1, (10, 10), 0, 20), ("move", 1, (10, 80)), (end, 1, (10, 90))
    assert intents(*touches) == [("Carry", 0, (10, 80), 20), ("Drop", at, 20)]


def test_a_second_finger_on_the_table_breaks_a_drag_off():
    carry = ("down", 1, (10, 10), 0), ("move", 1, (10, 80))
    rest = ("down", 2, (200, 200), "table"), ("up", 2, (200, 200)), ("up", 1, (10, 80))
    assert intents(*carry, *rest)[1:] == [("Drop", None, 0)]


def test_panning_never_lays_a_card_even_if_it_ends_where_it_began():
    touches = ("down", 1, (0, 0), "table"), ("move", 1, (30, 0)), ("move", 1, (0, 0))
    assert intents(*touches, ("up", 1, (0, 0))) == [("Pan", (30, 0)), ("Pan", (-30, 0))]


def test_two_fingers_pinch_about_their_middle():
    down = ("down", 1, (0, 0), "table"), ("down", 2, (100, 0), "table")
    up = ("up", 2, (200, 0)), ("up", 1, (0, 0))
    assert intents(*down, *up) == []
    assert intents(*down, ("move", 2, (200, 0)), *up) == [("Pan", (50, 0)), ("Pinch", 2, (100, 0))]


def test_a_finger_that_rests_elsewhere_blocks_nothing():
    tap = ("down", 2, (50, 50), 1), ("move", 1, (0, 99)), ("up", 2, (50, 50))
    assert intents(("down", 1, (0, 0)), *tap, ("up", 1, (0, 99))) == [("Pick", 1)]


def test_a_mouse_that_was_released_outside_the_page_starts_afresh():
    lost = ("down", 1, (0, 0), "table"), ("move", 1, (50, 0))
    assert intents(*lost, ("down", 1, (9, 9), "table"), ("up", 1, (9, 9)))[1:] == [
        ("Lay", (9, 9), 0)
    ]


def test_a_finger_that_rests_on_the_table_at_the_screens_edge_blocks_nothing():
    rest, lift = ("down", 1, (2, 300), "table", 30, True), ("up", 1, (2, 300))
    down, up = ("down", 2, (50, 50), "table", 30), ("up", 2, (50, 50))
    for touches in ((rest, down, up, lift), (down, rest, up, lift)):
        assert intents(*touches) == [("Lay", (50, 50), 30)]
