"""The path of Squelettos: how its puzzles are judged, its lessons, and its chapters."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from cardtable._bots import Search
from cardtable._bots.advice import Slip
from cardtable._bots.proofs import Clue, Kind, Task
from cardtable._bots.squelettos import proof
from cardtable._play.path.exercise import (
    Exercise,
    Judge,
    LessonJudge,
    PuzzleJudge,
    Result,
    Ruling,
    game_for_two,
    only_the_move,
)
from cardtable._play.path.syllabus import Lesson, Practice, Robot, Syllabus, Topic, ending
from cardtable._play.protocol import Text, counted
from cardtable._play.table.model import Goal
from cardtable._record import Record
from cardtable._rules.refusal import N_, Cause, Refusal
from cardtable._rules.squelettos import (
    BACKGROUNDS,
    DECK,
    FAMILIES,
    FLIP,
    KEEP,
    Card,
    SquelettosPosition,
    Tally,
    clash,
    highest,
    read_choice,
    tally_card,
    write_choice,
)

# Judges


class NoFlip(Cause):
    ENOUGH = N_("No more flips. Choose a card!")


class _WithoutBust(NamedTuple):
    """Refuses a flip that would be a bust, or leave nothing but a bust to come."""

    judge: Judge

    def rule(self, record: Record, move: str) -> Ruling:
        after: Any = record.position.play(move)
        if clash(after.flipped) or len(after.flipped) == len(BACKGROUNDS):
            raise Refusal(NoFlip.ENOUGH)
        return self.judge.rule(record, move)

    def clue(self, position: Any) -> Search[Clue]:
        return self.judge.clue(position)


class _FlipFirst(NamedTuple):
    """Asks for one flip, and then for something else."""

    then: tuple[Judge, Goal]

    def rule(self, record: Record, move: str) -> Ruling:
        if move == FLIP:
            return Ruling(Result.OPEN, record.play(move), then=self.then)
        return Ruling(Result.MISSED, record.play(move), N_("Not yet. Flip first."))

    def clue(self, _position: Any, /) -> Search[Clue]:
        yield
        return only_the_move(FLIP)


def _cards_that_decide(position: Any) -> tuple[str, ...]:
    """Return the pupil's 1, their highest card or both: whatever makes one flip the best."""
    family, pile = position.families[position.to_move], position.piles[position.to_move]
    tallies = [tally_card(family, highest(pile), card) for card in position.flipped]
    best = max(tallies, key=lambda each: each.points)
    top = str(max(pile, key=lambda card: card.value)) if pile else family
    needs_top = best.follows_on or not best.own_family or not all(each.stays for each in tallies)
    return tuple(dict.fromkeys([family] * best.own_family + [top] * needs_top))


def _puzzle(record: Record, task: Task) -> Exercise:
    if task.kind is Kind.ENDING:
        return ending(proof, record, task)
    asks = counted(
        "Keep the card that gives {count} point.",
        "Keep the card that gives {count} points.",
        task.goal,
    )
    goal = Goal("path/goal-best", asks, task.goal, _cards_that_decide(record.position))
    return Exercise(record, goal, _WithoutBust(PuzzleJudge(proof, task)))


# Lessons. Here `7r` is the red 7.

_CARDS = {f"{card.value}{card.family[0]}": card for card in DECK}


def _cards(names: str) -> list[Card]:
    return [_CARDS[name] for name in names.split()]


def _laid_out(family: str, pile: str, cards: str) -> Record:
    """Deal so that the pupil has this pile. The cards before a `/` lie flipped; the rest follow."""
    flipped, coming = map(_cards, cards.split("/"))
    own = _cards(pile)
    spare = [card for card in DECK if card not in (*own, *flipped, *coming)]
    kept = [card for each in own for card in (each, spare.pop(0))]  # turn about with the rival
    moves = [move for card in kept for move in (FLIP, write_choice(KEEP, card))]
    deal = {
        "deck": tuple(map(str, (*kept, *flipped, *coming, *spare))),
        "families": (family, FAMILIES[FAMILIES.index(family) - 1]),
    }
    return game_for_two("squelettos", deal, moves + [FLIP] * len(flipped))


def _keeping(is_right: Callable[[Tally], bool], why_not: str) -> Judge:
    def is_wanted(position: SquelettosPosition, move: str) -> bool:
        verb, card = read_choice(move)
        top = highest(position.piles[0])
        return verb == KEEP and is_right(tally_card(position.families[0], top, card))

    return LessonJudge(is_wanted, why_not)


def _is_rid_of_a_low_card(position: SquelettosPosition, move: str) -> bool:
    verb, card = read_choice(move)
    return verb != KEEP and card.value <= highest(position.piles[0])


def _ask(judge: Judge, aim: str, asks: str, family: str, pile: str, cards: str) -> Exercise:
    last = str(_cards(pile)[-1])
    about = {"family": (family,), "close": (str(_CARDS["12r"]),), "no-bust": ()}.get(aim, (last,))
    picture = f"families/{family}" if aim == "family" else f"path/goal-{aim}"
    goal = Goal(picture, Text(asks), cards=about)
    return Exercise(_laid_out(family, pile, cards), goal, judge, points_at=FLIP)


def _rising() -> list[Exercise]:
    again = N_("That card is too low.")
    higher = _WithoutBust(_keeping(lambda kept: kept.stays, again))
    shown = N_("Your numbers must go up. Flip until a higher card comes.")
    asks = N_("Keep a higher card.")
    return [
        _ask(higher, "higher", shown, "red", "4y", "/2b 6b"),
        _ask(higher, "higher", asks, "red", "3b 6y", "4y 8r 2y/5b"),
        _ask(higher, "higher", N_("Flip until a higher card comes."), "red", "4b 7y", "/3y 5r 9y"),
    ]


def _next_number() -> list[Exercise]:
    again = N_("That is not the next number.")
    follows = _WithoutBust(_keeping(lambda kept: kept.follows_on, again))
    shown = N_("The next number gives an extra point. After 3 comes 4.")
    asks = N_("Keep the next number.")
    return [
        _ask(follows, "next", shown, "red", "2b 3y", "7y 4b/"),
        _ask(follows, "next", asks, "red", "4y 5b", "9y 6y 3b 8y/"),
        _ask(follows, "next", N_("Flip until the next number comes."), "red", "6b 7y", "10b/5y 8b"),
    ]


def _family() -> list[Exercise]:
    again = N_("Not that one. Find a higher card dressed like your 1.")
    own = _WithoutBust(_keeping(lambda kept: kept.own_family, again))
    shown = N_("Your 1 shows your secret family. Its cards give an extra point.")
    asks = N_("Keep a card of your family.")
    return [
        _ask(own, "family", shown, "red", "3y", "5b 5r/"),
        _ask(own, "family", asks, "blue", "4r", "6y 6b 6r/"),
        _ask(own, "family", N_("Flip until your family comes."), "yellow", "2b 5r", "7r/8b 10y"),
    ]


def _bust() -> list[Exercise]:
    low = LessonJudge(
        _is_rid_of_a_low_card,
        N_("That card could still help you."),
    )
    in_time = _keeping(
        lambda kept: kept.stays,
        N_("Not like that. Keep a higher card before you go bust."),
    )
    shown = N_("The same background twice is a bust. You keep nothing, and put one card out.")
    asks = N_("Bust! Put out a card that you cannot use.")
    stop = N_("All five backgrounds are out. Stop in time!")
    put_out = _ask(low, "put-out", shown, "red", "5b", "2y 4y/3b")
    watch = Goal("path/goal-bust", Text(N_("Flip again, and watch the backgrounds.")))
    return [
        replace(put_out, goal=watch, judge=_FlipFirst((low, put_out.goal))),
        _ask(low, "put-out", asks, "red", "4r 6b", "8y 3r 9y 2r/"),
        _ask(in_time, "no-bust", stop, "red", "2r", "2y 3y 10y 4y 6y/"),
    ]


def _twelve() -> list[Exercise]:
    close = _keeping(lambda kept: kept.card.closes, N_("That is not a 12."))
    climb = _keeping(
        lambda kept: kept.stays and not kept.card.closes,
        N_("Not that one. Go higher, but not to 12."),
    )
    shown = N_("A 12 closes your series. When all have closed, the most points win.")
    flip = N_("Flip until you find a 12!")
    early = N_("It is too early to close. Climb on!")
    return [
        _ask(close, "close", shown, "red", "5y 8r 11b", "/12r"),
        _ask(climb, "climb", early, "red", "3b", "12y 5y 2b/"),
        _ask(close, "close", flip, "red", "4r 9b 11y", "9y/10y 12b"),
    ]


# The path


_CHAPTERS = (
    (
        # Translators: a title: the numbers must rise.
        Lesson("rising", N_("Up and up"), _rising, is_basic=True),
        Lesson("next-number", N_("The next number"), _next_number),
        Lesson("family", N_("Your secret family"), _family, is_basic=True),
        Topic(Kind.TAKE, "family", N_("Find your family")),
        # Translators: the turn is lost. Also on the deck, so at most 10 letters.
        Lesson("bust", N_("Bust!"), _bust, is_basic=True),
        Lesson("twelve", N_("The 12"), _twelve, is_basic=True),
        Robot(1),
    ),
    (
        Topic(Kind.TAKE, "too-low", N_("Too low for you")),
        Topic(Kind.TAKE, "next-number", N_("One step up")),
        Robot(2),
        Topic(Kind.TAKE, "both", N_("Three points at once")),
        Robot(3),
        Topic(Kind.ENDING, "keep-now", N_("The last cards"), is_shown=True),
        Robot(4),
    ),
    (
        Topic(Kind.ENDING, "small-step", N_("Small steps")),
        Robot(5),
        Topic(Kind.ENDING, "flip-on", N_("One more flip")),
        Robot(6),
        Topic(Kind.ENDING, "put-out", N_("Which card goes?")),
        Robot(7),
    ),
    (
        Topic(Kind.ENDING, "bust-on-purpose", N_("Bust on purpose")),
        Robot(8),
        Topic(Kind.ENDING, "spoil", N_("Spoil their plan")),
        Robot(9),
        Topic(Kind.ENDING, None, N_("The hardest of all")),
        Robot(10),
    ),
)
_STICKERS = "2y 3r 4b 5y 6r 7b 8y 9r 10b 11y 2b 4r 7y 9b 11r 12y"

SYLLABUS = Syllabus(
    chapters=_CHAPTERS,
    stickers=[f"squelettos/{card.value}-{card.family}" for card in _cards(_STICKERS)],
    prover=proof,
    puzzle=_puzzle,
    practice={
        Slip.CARD_TOO_LOW: Practice(
            N_("Too low for you"), "path/goal-too-low", {Kind.TAKE: ("too-low",)}
        ),
        Slip.NUMBERS_SKIPPED: Practice(
            N_("Small steps"),
            "path/goal-next-number",
            {Kind.TAKE: ("next-number",), Kind.ENDING: ("small-step",)},
        ),
        Slip.FLIP_TOO_MANY: Practice(
            N_("Stop in time"), "path/goal-no-bust", {Kind.ENDING: ("keep-now",)}
        ),
        Slip.FAMILY_MISSED: Practice(
            N_("Find your family"), "path/goal-family", {Kind.TAKE: ("family", "both")}
        ),
        Slip.WRONG_CARD_OUT: Practice(
            N_("Which card goes?"), "path/goal-put-out", {Kind.ENDING: ("put-out",)}
        ),
        Slip.RIVAL_HELPED: Practice(
            N_("Spoil their plan"), "path/goal-ending", {Kind.ENDING: ("spoil", "bust-on-purpose")}
        ),
    },
    motif_pictures={
        (Kind.TAKE, motif): f"path/goal-{motif}"
        for motif in ("family", "too-low", "next-number", "both")
    },
)
