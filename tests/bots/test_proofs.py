"""The provers, against the plain method and on positions small enough to check by eye."""

from collections import Counter
from random import Random

import pytest

import plain_proofs as plain
from cardtable._bots import finish
from cardtable._bots.marshal import proof as marshal
from cardtable._bots.proofs import Kind, Task, Unsolvable
from cardtable._bots.squelettos import proof as squelettos
from cardtable._rules import RULEBOOKS
from cardtable._rules.marshal import Capture, MarshalPosition
from cardtable._rules.refusal import IllegalMove
from cardtable._rules.squelettos import DECK, SquelettosPosition, the_one

DESIGNS = {"d": "drum", "s": "star", "c": "cat", "o": "owl", "k": "kite", "b": "bell", "f": "fish"}
CARDS = {f"{card.value}{card.family[0]}": card for card in DECK}
CAPTURES = [Capture(ends, fewest) for ends in (True, False) for fewest in (1, 0)]
SAFE = Task(Kind.SAFE, 0)


def laid_out(rows, hand, rival, pile="", won=(0, 0), capture=CAPTURES[0]):
    """Set up Marshal from letters. The dots leave out the table, which no history has laid."""
    table = {
        (x, y): DESIGNS[letter]
        for y, row in enumerate(rows.split())
        for x, letter in enumerate(row)
        if letter != "."
    }
    own, other, rest = (tuple(map(DESIGNS.get, cards)) for cards in (hand, rival, pile))
    return MarshalPosition(capture, Counter(own + other + rest), (own, other), rest, table, won)


def random_layout(seed, hand, rival, pile):
    rng = Random(seed)
    rows = " ".join("".join(rng.choices("dsckb..", k=3)) for _ in range(2)) + "o"
    cards = ("".join(rng.choices("dskbf", k=size)) for size in (hand, rival, pile))
    return laid_out(rows, *cards, won=(3, 0), capture=CAPTURES[seed % 4])


def flipping(pile, flipped, under="", rival="12b", unflipped=""):
    """Set up Squelettos for a red player against a blue one."""
    own, other, *deck = (
        tuple(CARDS[name] for name in names.split())
        for names in (pile, rival, unflipped, under, flipped)
    )
    return SquelettosPosition(("red", "blue"), (own, other), *deck)


def keep(name):
    return f"keep:{CARDS[name]}"


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", Kind)
def test_marshal_agrees_with_the_plain_method_under_every_house_rule(kind, seed):
    sizes = (2, 1, 0) if kind == Kind.ENDING else (3, 2, 1)
    position = random_layout(seed, *sizes)
    task = finish(marshal.hardest(position, kind))
    goal = task.goal if task else int(kind != Kind.SAFE)
    found = plain.solutions(position, kind, goal)
    assert bool(found) == bool(task)
    assert kind == Kind.SAFE or not plain.solutions(position, kind, goal + 1)
    assert finish(marshal.solutions(position, Task(kind, goal))) == found
    for move in position.legal_moves():
        assert finish(marshal.attempt(position, Task(kind, goal), move)).solves == (move in found)


@pytest.mark.parametrize("seed", range(8))
def test_the_reply_in_an_ending_of_marshal_is_the_best_defence(seed):
    position = random_layout(seed, 2, 2, 0)
    move = Random(seed).choice(position.legal_moves())
    tried = finish(marshal.attempt(position, Task(Kind.ENDING, 1), move))
    after = position.play(move)
    assert plain.forces(after, 0, tried.reached, {})
    for reply in (tried.reply, finish(marshal.defend(after))):
        assert not plain.forces(after.play(reply), 0, tried.reached + 1, {})


def test_a_wrong_take_tells_what_it_won():
    position = laid_out("dcs", "dsk", "bb", "f")
    tried = finish(marshal.attempt(position, Task(Kind.TAKE, 4), "kite@3,0"))
    assert (tried.solves, tried.reached, tried.reply) == (False, 0, None)


@pytest.mark.parametrize(("rival", "pile"), [("db", "ff"), ("bb", "fd"), ("bb", "df")])
def test_an_unsafe_lay_is_beaten_wherever_the_unseen_card_lies(rival, pile):
    position = laid_out("dc", "ok", rival, pile)
    tried = finish(marshal.attempt(position, SAFE, "owl@2,0"))
    assert (tried.solves, tried.reached, tried.reply) == (False, 4, "drum@3,0")
    assert finish(marshal.attempt(position, SAFE, "owl@-1,0")).reply is None


def test_a_single_threat_is_no_fork_and_the_reply_spoils_it():
    position = laid_out("d", "dc", "bf", "b")
    tried = finish(marshal.attempt(position, Task(Kind.FORK, 3), "cat@1,0"))
    assert (tried.solves, tried.reached) == (False, 0)
    assert not plain.most_won(position.play("cat@1,0").play(tried.reply), ["drum"])


@pytest.mark.parametrize(
    ("position", "task", "marks"),
    [
        (laid_out("dcs", "dk", "bb", "f"), Task(Kind.TAKE, 4), {(0, 0)}),
        (laid_out("cd", "ok", "db", "f"), SAFE, {(1, 0)}),
        (laid_out("d. .s", "dsc", "bb", "f"), Task(Kind.FORK, 3), {(0, 0), (1, 1)}),
        (laid_out("dcs", "dk", "s"), Task(Kind.ENDING, 4), {(0, 0), (2, 0)}),
    ],
)
def test_a_clue_in_marshal_marks_the_twins_and_leads_to_a_solution(position, task, marks):
    clue = finish(marshal.clue(position, task))
    assert clue.marks == marks
    assert clue.move in plain.solutions(position, *task)
    assert clue.move.startswith(f"{clue.card}@")


@pytest.mark.parametrize(
    ("position", "played", "task"),
    [
        (laid_out("dcs", "dko", "bbb", "f"), "kite@0,1", Task(Kind.TAKE, 4)),
        (laid_out("dcs", "dko", "bbb", "f"), "drum@3,0", None),
        (laid_out("d....okko .s", "dsc", "bbb", "f"), "star@-1,0", Task(Kind.FORK, 3)),
        (laid_out("d....okko .s", "dsc", "bbb", "f"), "cat@1,0", None),
        (laid_out("cd", "okf", "dbb", "b"), "owl@0,1", SAFE),
        (laid_out("cd", "okf", "dbb", "b"), "owl@2,0", None),
        (laid_out("dcs", "dk", "s"), "kite@0,1", Task(Kind.ENDING, 4)),
        (laid_out("dcs", "dk", "s", won=(0, 9)), "kite@0,1", None),
    ],
)
def test_what_was_missed_in_marshal(position, played, task):
    assert finish(marshal.missed(position, played)) == task


def test_a_take_in_squelettos_is_a_choice_among_the_flipped_cards():
    position = flipping("4y", "5r 6y 3y", "12r")
    task = finish(squelettos.hardest(position, Kind.TAKE))
    assert task == Task(Kind.TAKE, 3)
    reached = [
        finish(squelettos.attempt(position, task, m)).reached for m in position.legal_moves()
    ]
    assert reached == [0, 3, 1, -1]
    clue = finish(squelettos.clue(position, task))
    assert (clue.marks, clue.move) == ({the_one("red"), CARDS["4y"]}, keep("5r"))


@pytest.mark.parametrize("rival", ["12b", "8b"])
@pytest.mark.parametrize("seed", range(6))
def test_squelettos_agrees_with_the_plain_method_all_through_an_ending(seed, rival):
    rng = Random(seed)
    deck = ["12r", "12y", *rng.sample(["3r", "8r", "9y", "9b", "10r", "10b", "11y", "11b"], 3)]
    rng.shuffle(deck)
    position = flipping("7y", "", " ".join(deck), rival)
    while (seat := position.to_move) is not None:
        tried = {
            move: finish(squelettos.attempt(position, Task(Kind.ENDING, 1), move))
            for move in position.legal_moves()
        }
        for move, each in tried.items():
            after = position.play(move)
            assert plain.forces(after, seat, each.reached, {})
            assert not plain.forces(after, seat, each.reached + 1, {})
            assert bool(each.reply) == (after.to_move == 1 - seat)
        best = max(each.reached for each in tried.values())
        assert tried[finish(squelettos.defend(position))].reached == best
        position = position.play(rng.choice(position.legal_moves()))


@pytest.mark.parametrize(
    ("flipped", "played", "task"),
    [
        ("5r 6y", keep("6y"), Task(Kind.TAKE, 3)),
        ("5r 6y", keep("5r"), None),
        ("5r 6y", "flip", Task(Kind.TAKE, 3)),
        ("5y 6y", "flip", None),  # the red 5 may come
        ("5y 3y", keep("3y"), Task(Kind.TAKE, 2)),
        ("10r 6y", keep("6y"), None),  # a point less, for a far smaller step
    ],
)
def test_what_was_missed_in_squelettos(flipped, played, task):
    position = flipping("4y", flipped, unflipped="12r 12y")
    assert finish(squelettos.missed(position, played)) == task


def test_an_ending_of_squelettos_counts_as_missed_only_once_the_deck_has_been_seen():
    seen, new = flipping("10y", "12y", "11r"), flipping("10y", "12y", unflipped="11r")
    assert finish(squelettos.missed(seen, keep("12y"))) == Task(Kind.ENDING, 4)
    assert finish(squelettos.missed(new, keep("12y"))) is None


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize(("game", "prover"), [("marshal", marshal), ("squelettos", squelettos)])
def test_all_that_is_missed_in_a_whole_game_is_a_puzzle_that_the_move_fails(game, prover, seats):
    rng, missed = Random(1), 0
    for _ in range(2 if game == "marshal" else 20):
        position = RULEBOOKS[game].start(seats, RULEBOOKS[game].shuffle(seats, rng), {})
        while position.to_move is not None:
            move = rng.choice(position.legal_moves())
            if task := finish(prover.missed(position, move)):
                missed += 1
                better = finish(prover.clue(position, task)).move
                assert finish(prover.attempt(position, task, better)).solves
                assert not finish(prover.attempt(position, task, move)).solves
            position = position.play(move)
    assert missed


@pytest.mark.parametrize(
    ("search", "error"),
    [
        (marshal.attempt(laid_out("d", "c", "b"), SAFE, "cat@5,5"), IllegalMove),
        (marshal.missed(laid_out("d", "c", "b"), "owl@1,0"), IllegalMove),
        (marshal.clue(laid_out("d", "c", "b"), Task(Kind.TAKE, 3)), Unsolvable),
        (marshal.defend(laid_out("d", "c", "b", "f")), ValueError),
        (marshal.defend(laid_out("d", "", "")), ValueError),
        (squelettos.attempt(flipping("4y", "5r"), Task(Kind.TAKE, 3), keep("6y")), IllegalMove),
        (squelettos.clue(flipping("4y", "6y", "12r"), Task(Kind.TAKE, 3)), Unsolvable),
        (squelettos.clue(flipping("4y", "6y", "12r"), Task(Kind.ENDING, 30)), Unsolvable),
        (squelettos.hardest(flipping("4y", "5r"), Kind.FORK), ValueError),
    ],
)
def test_a_question_with_no_answer_is_refused(search, error):
    with pytest.raises(error):
        finish(search)
