"""What the boards are told to show: helps, moods, and the coach's marks."""

from collections import Counter
from random import Random

import pytest
from devices import advanced, dealt, lift, move, saved, sit, tab

from cardtable._play import marshal, squelettos
from cardtable._play.marshal import Place, lines_in, whereabouts
from cardtable._play.protocol import Mood, Viewpoint
from cardtable._play.table.commands import HandOver
from cardtable._play.table.session import GameSession
from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import Onlooker
from cardtable._rules.squelettos import DECK, FAMILIES

BOTH = frozenset({0, 1})


def positions(game, seed, **deal):
    """Every position of a random game but its last."""
    rules, chance = RULEBOOKS[game], Random(seed)
    position = rules.start(2, {**rules.shuffle(2, chance), **deal}, {})
    while position.to_move is not None:
        yield position
        position = position.play(chance.choice(position.legal_moves()))


def helped(view, **viewpoint):
    return Viewpoint(view, BOTH, BOTH, may_move=True, helps=True, **viewpoint)


def test_the_deck_accounts_for_every_copy_and_only_with_helps():
    for position in positions("marshal", 1):
        view = position.view(position.to_move)
        places = whereabouts(marshal.arrange(helped(view)))
        assert {design: len(copies) for design, copies in places.items()} == view.dots
        where = {p: Counter(d for d in places for at in places[d] if at is p) for p in Place}
        assert where[Place.TABLE] == Counter(view.table.values())
        assert where[Place.HAND] == Counter(view.hand)
        assert where[Place.UNSEEN] == view.unseen()
        assert where[Place.WON].total() == sum(view.scores)
        assert not any(whereabouts(marshal.arrange(Viewpoint(view, BOTH, may_move=True))).values())


def test_with_all_cards_open_the_hand_is_that_of_whoever_may_move():
    position = dealt(moves=3).position
    view = position.view(Onlooker.ALL_OPEN)
    hand = marshal.arrange(Viewpoint(view, BOTH, may_move=True)).hand
    assert tuple(card.design for card in hand) == position.view(1).hand
    assert marshal.arrange(Viewpoint(view, BOTH)).hand == ()


def test_a_capture_gladdens_the_winner_and_saddens_the_rival():
    seen = set()
    for position in (each for seed in range(3) for each in list(positions("marshal", seed))[1:]):
        cards = marshal.arrange(Viewpoint(position.view(Onlooker.TABLE), BOTH))
        last = cards.recent[-1]
        moods = cards.holdings[last.seat].mood, cards.holdings[1 - last.seat].mood
        seen.add((bool(last.won), moods))
    assert seen == {(True, (Mood.GLAD, Mood.SAD)), (False, (Mood.CALM, Mood.CALM))}


def test_marks_join_into_lines():
    row, column = {(0, 0), (1, 0), (2, 0)}, {(2, -1), (2, 0), (2, 1)}
    lines = [((0, 0), (2, 0)), ((2, -1), (2, 1)), ((5, 5), (5, 5))]
    assert lines_in(row | column | {(5, 5)}) == lines


def test_points_and_score_are_true_where_the_family_is_in_view():
    for position in positions("squelettos", 3):
        seat = position.to_move
        cards = squelettos.arrange(helped(position.view(seat)))
        assert cards.score == (position.scores()[seat], True)
        for each in cards.flipped:
            earned = None if cards.bust else position.play(each.move).scores()[seat]
            assert each.points == (None if cards.bust else earned - cards.score.points)
        assert (cards.piles[seat].mood is Mood.SAD) or not cards.bust


@pytest.mark.parametrize("glimpse", [False, True])
def test_no_help_that_others_see_depends_on_a_family(glimpse):
    games = (positions("squelettos", 4, families=(family, family)) for family in FAMILIES)
    for alike in zip(*games, strict=True):
        viewer = alike[0].to_move if glimpse else Onlooker.TABLE
        scenes = (helped(position.view(viewer), glimpse=glimpse) for position in alike)
        one, *others = (
            squelettos.arrange(viewpoint)._replace(glimpsed=None) for viewpoint in scenes
        )
        assert others == [one, one]


def after(cards, moves):
    """A game of Squelettos whose deck starts with these cards. `keep` takes the last flipped."""
    deck = tuple(dict.fromkeys([*cards.split(), *map(str, DECK)]))
    position = RULEBOOKS["squelettos"].start(2, {"deck": deck, "families": ("red", "blue")}, {})
    for verb in moves.split():
        last = position.view(0).flipped[-1:]
        position = position.play("flip" if verb == "flip" else f"{verb}:{last[0]}")
    return position


def arranged(position):
    return squelettos.arrange(helped(position.view(position.to_move)))


def test_the_staircase_shows_where_a_card_lands_what_it_burns_and_what_falls():
    kept = "3-red-teal 5-yellow-teal 2-red-purple 7-yellow-green"
    cards = f"{kept} 5-blue-purple 2-yellow-green 9-blue-pink"
    turns = "flip keep " * 4
    steps, top, fallen, falling = squelettos.staircase(arranged(after(cards, turns + "flip " * 3)))

    def where(field):
        return [step.value for step in steps if getattr(step, field)]

    assert (where("card"), where("is_top"), where("is_burnt"), top) == ([1, 3], [3], [2], 3)
    assert (where("landing"), where("would_burn")) == ([5, 9], [4, 5, 6, 7, 8])
    assert (list(map(str, fallen)), falling) == (["2-red-purple"], None)
    too_low = squelettos.staircase(arranged(after(cards, turns + "flip flip")))
    assert str(too_low.falling) == "2-yellow-green"
    assert not any(step.would_burn for step in too_low.steps)


@pytest.mark.parametrize(
    ("cards", "leaps", "invites_a_flip"),
    [
        ("", [], True),
        ("5-blue-purple", [5], True),
        ("12-red-purple", [], True),
        ("9-blue-pink 4-red-orange", [9], False),
        ("7-yellow-green 8-yellow-pink 9-yellow-purple 10-yellow-teal 11-yellow-orange", [], False),
    ],
)
def test_the_deck_is_offered_until_a_small_step_or_a_sure_bust(cards, leaps, invites_a_flip):
    table = arranged(after(cards, "flip " * len(cards.split())))
    assert [card.value for card in squelettos.leaps(table)] == leaps
    assert squelettos.invites_a_flip(table) == invites_a_flip


def test_without_helps_there_is_no_staircase_and_no_way_is_shown():
    view = after("8-red-teal 12-blue-orange 3-red-teal", "flip keep flip keep flip").view(0)
    cards = squelettos.arrange(Viewpoint(view, BOTH, BOTH, may_move=True))
    assert (squelettos.staircase(cards), cards.plays_alone, cards.remark) == (None, False, None)


@pytest.mark.parametrize("seed", range(20))
def test_a_child_alone_who_follows_the_coach_never_loses_a_point_and_finishes(seed):
    position = after("8-red-teal 12-blue-orange", "flip keep flip keep")
    chance = Random(seed)
    for _ in range(400):
        cards, score = arranged(position), position.scores()[0]
        assert cards.plays_alone
        line, moves = cards.remark.text, _not_warned_of(cards)
        if line.startswith("Keep the 12"):
            moves = [move for move in moves if move.startswith("keep:12")]
        position = position.play(chance.choice(moves))
        assert position.scores()[0] >= score
        if position.to_move is None:
            return
    pytest.fail("The game does not end.")


def _not_warned_of(cards):
    choices = squelettos.Choice.KEEP, squelettos.Choice.PUT_OUT
    return ["flip"] * cards.may_flip + [
        each.move for each in cards.flipped if each.choice in choices
    ]


def test_the_skulls_are_explained_at_a_players_first_flip_only():
    explained = [
        (position.to_move, len(cards.flipped))
        for position in positions("squelettos", 3)
        if (cards := arranged(position)).explains_chance
    ]
    assert explained == [(0, 1), (1, 1)]


def test_a_rival_reacts_to_both_sides_luck():
    def moods(cards, moves):
        return [pile.mood for pile in arranged(after(cards, moves)).piles]

    assert moods("2-yellow-green 10-red-green", "flip flip") == [Mood.SAD, Mood.GLAD]
    assert moods("2-yellow-green", "flip keep") == [Mood.GLAD, Mood.SAD]
    assert moods("9-blue-pink", "flip keep") == [Mood.GLAD, Mood.CALM]
    assert moods("9-blue-pink 2-yellow-green", "flip keep flip") == [Mood.CALM, Mood.CALM]


def test_a_marshal_pile_shows_the_last_line_that_its_player_won():
    lines = [(), ()]
    for position in list(positions("marshal", 1))[1:]:
        cards = marshal.arrange(Viewpoint(position.view(Onlooker.TABLE), BOTH))
        last = cards.recent[-1]
        lines[last.seat] = tuple(sorted(last.won.values())) or lines[last.seat]
        assert [tuple(sorted(holding.line)) for holding in cards.holdings] == lines
    assert any(lines)


def test_looking_back_turns_every_pile_up_but_no_other_family():
    view = advanced(dealt("squelettos"), 12).position.view(0)
    piles = squelettos.arrange(Viewpoint(view, BOTH, BOTH, looking_back=True)).piles
    assert [pile.cards[1:] for pile in piles] == list(view.piles)
    assert [pile.cards[0] is None for pile in piles] == [False, True]


@pytest.mark.parametrize("helps", [frozenset(), frozenset({0})])
def test_the_last_move_leaves_the_table_as_it_was_and_the_rivals_pile_for_the_count(helps):
    library = tab()
    save = saved(advanced(dealt("squelettos", "Ann easy")), [0], helps=helps)
    cards = GameSession(library, library.add(save)).model().arrangement
    assert save.record.position.to_move is None
    assert (cards.own, cards.shows_own, cards.piles_are_open) == (0, bool(helps), False)
    assert set(cards.piles[1].cards[1:]) == {None}


def test_only_certainty_is_drawn_as_all_or_nothing():
    assert [squelettos.skulls(chance) for chance in (0, 0.01, 0.33, 0.99, 1)] == [0, 1, 3, 9, 10]


def test_lying_flat_everyone_keeps_their_side_when_one_leaves():
    session = sit(dealt("squelettos", "Ann Bob Cem Dan"))
    lift(session)
    sides = [seat.side for seat in session.model().seats]
    for seat in (0, 2):
        session.send(HandOver(seat, "easy"))
        move(session)
        assert [seat.side for seat in session.model().seats] == sides
    assert sorted(sides) == [0, 90, 180, 270]
