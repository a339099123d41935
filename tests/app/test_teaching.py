"""A first game teaches: the demonstration, the finger, the kind deal and the offer of the voice."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile
from random import Random

import pytest

import cardtable
from cardtable._play.path.ideas import IDEAS
from cardtable._play.path.progress import TAUGHT, Learner, Skill
from cardtable._play.path.stations import stations_of
from cardtable._rules import marshal, squelettos
from tabs import Device, Tab

GAMES = ["marshal", "squelettos"]


def dealt(game="marshal", device=None):
    return Tab(device, patient=False).tap(f"new-{game}").tap("start")


def after_the_first_line():
    """With the full deck, so that many more lines come."""
    tab = Tab(patient=False).tap("new-marshal").tap("deck").tap("start")
    return play(play(tab.tap("reveal")))


def play(tab, move=None):
    """Make a move, by default the finger's, and let the robot answer. Nobody sits idle."""
    tab.play(move or tab.view.model.advice.move)
    while tab.model.phase == "computer":
        tab.run_job(tab.app.jobs()[0])
    return tab


def wait(tab):
    tab.run_job(tab.app.jobs()[0])
    return tab


def learner(tab, game="marshal"):
    return Learner(tab.app.library, tab.app.people, tab.app.people.everyone()[0], game)


def record(tab):
    return tab.app.screen.session.save.record


def shows_demonstration(tab):
    return any("data-demonstration" in each for panel in tab.drawn() for each in panel.elements)


def wins(tab):
    hand = tab.model.arrangement.hand
    return [marshal.write_move(card.design, cell) for card in hand for cell in card.wins]


def miss(tab):
    return play(tab, next(move for move in tab.moves() if move not in wins(tab)))


def until_a_line(tab):
    while not wins(tab):
        play(tab, tab.moves()[0])
    return tab


@pytest.mark.parametrize("game", GAMES)
def test_the_demonstration_runs_once_and_ends_by_a_tap_or_by_itself(game):
    tab = dealt(game)
    assert shows_demonstration(tab.reload())
    assert not shows_demonstration(tab.tap("reveal"))
    assert not shows_demonstration(tab.tap("menu").tap("home").tap(f"new-{game}").tap("start"))
    assert not shows_demonstration(wait(dealt(game)))


def test_still_pictures_wait_for_a_tap():
    device = Device()
    device.reduces_motion = True
    assert shows_demonstration(dealt(device=device).settle())


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_and_an_invitation_have_the_demonstration(game):
    assert shows_demonstration(Tab().tap("rules", game))
    sent = cardtable.new(game, ["Ann", "Bob"], seed=1)
    while sent.to_move == 0:
        sent = sent.play(sent.legal_moves()[-1])
    tab = Tab(patient=False).paste(cardtable.dumps(sent))
    assert (tab.where, shows_demonstration(tab)) == ("invitation", True)
    tab.tap("take-seats").tap("reveal")
    assert not shows_demonstration(tab)
    assert tab.app.screen.teacher.has_newcomer


@pytest.mark.parametrize("seed", range(5))
def test_whichever_card_is_laid_first_its_twin_wins_a_line_next(seed):
    tab = dealt(device=Device(seed)).tap("reveal")
    assert tab.view.teaches == Skill.TURN
    advice = play(tab, tab.moves()[seed % 3]).view.model.advice
    assert (tab.view.teaches, len(advice.marks)) == (Skill.LINE, 3)
    assert record(play(tab)).position.scores()[0] == 3
    assert (record(tab).practice, record(tab).players[0].helped) == (False, False)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_first_deal_has_the_same_cards(seats):
    for rules, reorder in (marshal, marshal.deal_twins), (squelettos, squelettos.deal_low_cards):
        for deck, seed in ((deck, seed) for deck in rules.DECKS for seed in range(20)):
            deal = rules.shuffle(seats, Random(seed), deck)
            assert sorted(reorder(deal, seats)["deck"]) == sorted(deal["deck"])


def test_the_finger_comes_again_after_two_misses_or_a_pause():
    tab = after_the_first_line()
    for _ in range(2):
        assert until_a_line(tab).view.teaches is None
        miss(tab)
    assert until_a_line(tab).view.teaches == Skill.LINE
    assert until_a_line(tab.reload()).view.teaches is None
    assert wait(tab).view.model.advice.move in wins(tab)


def test_an_idea_that_was_found_unaided_is_never_shown_again():
    tab = until_a_line(after_the_first_line())
    assert Skill.LINE not in learner(tab).skills()
    play(tab, wins(tab)[0])
    assert Skill.LINE in learner(tab).skills()
    tab.tap("menu").tap("home").tap("new-marshal").tap("start")
    for _ in range(3):
        assert until_a_line(tab).settle().view.teaches is None
        miss(tab)


def test_one_line_after_a_miss_may_be_luck():
    tab = until_a_line(miss(until_a_line(after_the_first_line())))
    assert Skill.LINE not in learner(play(tab, wins(tab)[0])).skills()


def view_of(laid, hand):
    """What the first of two players sees, once these cards lie in a row."""
    deck = tuple(Counter(marshal.COPIES).elements())
    view = marshal.start(2, {"deck": deck}, {}).view(0)
    table = {(x, 0): design for x, design in enumerate(laid.split())}
    history = tuple((marshal.Laid(1, design, cell),) for cell, design in table.items())
    return replace(view, table=table, history=history, hands=(tuple(hand.split()), ()))


def test_a_line_is_blocked_beyond_its_twin_and_the_dots_are_shown_as_copies():
    block, dots = IDEAS["marshal"](view_of("star cat", "owl moon"))
    assert (block.shows.move, block.shows.could_follow) == ("owl@-1,0", "star@2,0")
    assert [(row.dots, len(row.faces)) for row in dots.legend] == [(4, 4), (1, 1)]


@pytest.mark.parametrize(("rivals", "is_a_miss"), [("3-red-teal", True), ("12-red-purple", False)])
def test_flipping_past_the_next_number_is_no_miss_for_someone_left_alone(rivals, is_a_miss):
    cards = squelettos.CARDS_BY_NAME
    view = record(dealt("squelettos")).position.view(0)
    view = replace(view, piles=((), (cards[rivals],)), flipped=(cards["2-red-purple"],))
    assert any("flip" in idea.wrong for idea in IDEAS["squelettos"](view)) == is_a_miss


def test_a_hint_comes_before_the_finger_and_proves_nothing():
    tab = wait(until_a_line(after_the_first_line()).tap("hint"))
    assert tab.view.model == tab.model
    assert Skill.LINE not in learner(play(tab, wins(tab)[0])).skills()


def test_each_taught_skill_has_its_lesson():
    assert set(TAUGHT) <= {station.id for game in GAMES for station in stations_of(game)}


@pytest.mark.parametrize(
    ("game", "ideas"),
    [
        ("marshal", {"turn", "line", "open-line", "dots"}),
        ("squelettos", {"turn", "bust", "family", "too-low", "twelve"}),
    ],
)
def test_every_idea_comes_up_and_points_at_a_move_on_offer(game, ideas):
    seen = set()
    for seed in takewhile(lambda _seed: not ideas <= seen, range(20)):
        tab, dice = dealt(game, Device(seed)).tap("reveal"), Random(seed)
        while moves := tab.moves():
            advice = tab.view.model.advice
            assert advice is None or advice.move in moves
            seen.add(tab.view.teaches)
            play(tab, None if advice else dice.choice(moves))
    assert seen - {None} == ideas


def test_where_others_watch_the_finger_knows_no_family():
    tab = Tab(patient=False).tap("new-squelettos").tap("add").tap("done").tap("start")
    assert len(tab.offers("reveal")) == 1
    while tab.offers("reveal"):
        tab.tap("reveal")
    seen = set()
    while tab.moves():
        seen.add(wait(tab).view.teaches if tab.app.jobs() else tab.view.teaches)
        play(tab, None if tab.view.teaches else tab.moves()[-1])
    assert Skill.TWELVE in seen
    assert Skill.FAMILY not in seen


def test_a_newcomer_is_offered_the_voice_if_there_is_one():
    assert not dealt().tap("reveal").offers("aloud")
    device = Device()
    device.has_voice = True
    tab = dealt(device=device).tap("reveal").tap("aloud")
    assert (tab.app.settings.aloud, tab.offers("aloud")) == (True, [])
