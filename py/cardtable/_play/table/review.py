"""Looking back on a finished game: any move of it, and the moments that the coach has found."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from itertools import accumulate
from typing import Any, NamedTuple

from cardtable._bots import (
    Assessment,
    Decision,
    Report,
    Search,
    compare,
    is_better,
    played_like,
    review,
)
from cardtable._bots.advice import BestMove, Comparison, Consequence, Mistake, Sentence
from cardtable._play.games import GAMES
from cardtable._play.pictures import Translate
from cardtable._play.protocol import Advice, Job, Sketch, Text, Viewpoint
from cardtable._play.store.save import Save
from cardtable._play.table.model import Model, Phase, Pose
from cardtable._play.table.present import seats_of
from cardtable._play.table.state import NotNow
from cardtable._record import Record
from cardtable._rules.protocol import Onlooker, View
from cardtable._rules.refusal import N_, Refusal

COSTLIEST = 3  # of each person's mistakes, so many are listed

_LOOKING = Text(N_("Let me see…"))
_ONLY_LOOKING = Text(N_("Tap “Play on from here” to try another move."))
_FIND_BETTER = Text(N_("Can you find a better move here?"))
_SAME_AGAIN = Text(N_("That was your move. Find a better one!"))
_NO_BETTER = Text(N_("There is a better move. Try again!"))
_FOUND = Text(N_("You found it!"))
_IS_BETTER = Text(N_("This is the better move."))
_PAYS_LATER = Text(N_("The better move pays off later."))
_NO_MISTAKES = Text(N_("No clear mistakes. Well played!"))
_NO_CHOICE = Text(N_("A robot chose the moves, so there is nothing to review."))
_LEFT_EARLY = N_("The review ends at move {number}, when a robot took over.")
# What the cards of a consequence are, where they do not lie on the table.
_AT_STAKE = {
    # Translators: over cards whose numbers a move jumped over. Short.
    "skipped": N_("Skipped"),
    "busts": N_("These would be a bust"),
    # Translators: over cards that a move left for other players. Short.
    "open": N_("Left for the others"),
    # Translators: over cards that the player could still get. Short.
    "set-up": N_("Still to get"),
}


def report_on(record: Record, seat: int) -> Search[Report]:
    """Judge a seat's moves, each only by what its person could know at the time."""
    return review(GAMES[record.game].robots(), _decisions(record, seat))


def assess(record: Record, seat: int) -> Search[Assessment]:
    """Find what a person's corner keeps of a game."""
    return (yield from report_on(record, seat)).assessment()


def own_move_count(record: Record, seat: int) -> int:
    """Count the moves of the game up to which a person surely made their own."""
    player = record.players[seat]
    if player.relieved is not None:
        return player.relieved
    return 0 if player.bot and not player.stand_in else len(record.moves)


def _decisions(record: Record, seat: int) -> Iterator[Decision]:
    position = record.rewound(0).position
    for played in record.moves[: own_move_count(record, seat)]:
        if position.to_move == seat:
            yield Decision(position.view(seat), played)
        position = position.play(played)


class Showing(StrEnum):
    GAME = "game"  # any move, with all cards open
    QUESTION = "question"  # a costly decision, to be made again
    WEIGHING = "weighing"  # a second try at it
    PLAYED = "played"  # what its move led to
    BETTER = "better"  # and what a better one leads to
    BEST = "best"


class Moment(NamedTuple):
    seat: int
    move_count: int  # moves made before it
    cost: float  # 0 for a best move
    sketch: Sketch  # of the move played


class Finding(NamedTuple):
    """What the coach has to say of one person."""

    seat: int
    rung: int | None  # of the robot that they played like
    moments: tuple[Moment, ...]
    remark: Text | None


class Slide(NamedTuple):
    """What the review shows now."""

    showing: Showing
    model: Model[object]
    stake: Text | None = None  # names the cards below
    at_stake: tuple[str, ...] = ()
    played: Sketch = ()  # both moves side by side, once the answer is out
    better: Sketch = ()
    praise: Text | None = None  # for a better move that the player has just found


class Review:
    def __init__(self, save: Save, translate: Translate = str) -> None:
        self._record = record = save.record
        self._game, self._owners = GAMES[record.game], save.owners
        start = record.rewound(0).position
        self._positions = list(accumulate(record.moves, lambda at, m: at.play(m), initial=start))
        seats = seats_of(save, translate=translate)
        self.seats = tuple(seat._replace(here=False, may_peek=False) for seat in seats)
        self.scores = [position.scores() for position in self._positions]
        self.move_count = len(record.moves)
        self.findings: list[Finding] = []
        self.moment: Moment | None = None  # the one that is shown
        self._found: dict[Moment, Mistake | BestMove] = {}
        self._tried = ""
        self._is_steered = False  # the coach no longer chooses what to show
        self.slide = self._whole_game(self._biggest_swing(), _LOOKING if self._owners else None)

    @property
    def is_looking(self) -> bool:
        return len(self.findings) < len(self._owners)

    def jobs(self) -> Iterator[Job[Any]]:
        """Yield the coach's work. Each job ends in a change to make."""
        if self.slide.showing is Showing.WEIGHING and self.moment:
            key = self.moment.move_count, self._tried
            yield Job(key, self._weigh(self.moment, self._tried)).then(self._answer)
        if self.is_looking:
            seat = self._owners[len(self.findings)]
            yield Job(seat, report_on(self._record, seat)).then(self._take_report)

    def moments(self) -> list[Moment]:
        """List the costliest first, so that the review ends on the best moves."""
        return sorted(self._found, key=lambda moment: -moment.cost)

    def can_step(self, by: int) -> bool:
        if self.moment:
            return by > 0 or self.moment != self.moments()[0]
        return 0 <= self.slide.model.move_count + by <= self.move_count

    def step(self, by: int) -> None:
        """Go on by a move; or among the coach's moments, by a moment, and from the last to all."""
        moments = self.moments()
        if self.moment is None:
            self.go_to(self.slide.model.move_count + by)
        elif (place := moments.index(self.moment) + by) == len(moments):
            self.go_to(self.moment.move_count)
        elif place >= 0:
            self.open(moments[place].move_count)

    def go_to(self, move_count: int) -> None:
        self.moment, self._is_steered = None, True
        self.slide = self._whole_game(max(0, min(move_count, self.move_count)))

    def open(self, move_count: int) -> None:
        """Go to one of the coach's moments."""
        self.moment = moment = next(each for each in self._found if each.move_count == move_count)
        self._is_steered = True
        found = self._found[moment]
        if isinstance(found, Mistake):
            self._ask(Showing.QUESTION, _FIND_BETTER, Pose.POINT)
        else:
            advice = Advice(found.move, marks=found.why.marks, in_view=_places(found.move))
            model = self._at(moment, advice)._replace(coach=_said(found.why.says), pose=Pose.CHEER)
            self.slide = Slide(Showing.BEST, model)

    def show(self, showing: Showing) -> None:
        """Show what the move played leads to, or the better one. Each gets only its own words."""
        moment, mistake = self._mistake()
        comparison = mistake.comparison
        says, played, better = comparison.says, comparison.played, comparison.better
        if showing is Showing.PLAYED:
            end, remark, pose = played, _said(says) if says else _PAYS_LATER, Pose.WINCE
        else:
            end, remark, pose = better, _said(better.says) if better.says else _IS_BETTER, Pose.NOD
        model = self._leading_to(moment, end, _in_view(comparison))._replace(
            coach=remark, pose=pose
        )
        stake = None if end.is_after else _AT_STAKE.get(end.showing)
        self.slide = Slide(
            showing,
            model,
            Text(stake) if stake else None,
            _at_stake(end) if stake else (),
            self._sketch(moment.move_count, played.move, _named(played)),
            self._sketch(moment.move_count, better.move, _named(better)),
        )

    def try_move(self, move_count: int, move: str) -> None:
        """Take a second try at a costly decision. A job weighs it."""
        if self.slide.showing is not Showing.QUESTION or move_count != self.slide.model.move_count:
            raise Refusal(NotNow.TOO_LATE)
        self._positions[move_count].play(move)  # the rules refuse what is no move
        self._tried = move
        self._ask(Showing.WEIGHING, _LOOKING, Pose.THINK)

    def _weigh(self, moment: Moment, move: str) -> Search[Comparison | None]:
        """Compare a second try with the move played, if it is good enough."""
        robots, (_, mistake) = self._game.robots(), self._mistake()
        view = self._positions[moment.move_count].view(moment.seat)
        if (yield from is_better(robots, view, mistake, move)):
            return (yield from compare(robots, view, mistake.comparison.played.move, move))
        return None

    def _answer(self, comparison: Comparison | None) -> None:
        moment, mistake = self._mistake()
        if comparison is None:
            is_same = self._tried == mistake.comparison.played.move
            self._ask(Showing.QUESTION, _SAME_AGAIN if is_same else _NO_BETTER, Pose.WINCE)
            return
        self._found[moment] = replace(mistake, comparison=comparison)
        self.show(Showing.BETTER)
        model = self.slide.model._replace(prompt=_FOUND, pose=Pose.CHEER)
        self.slide = self.slide._replace(
            model=model if comparison.better.says else model._replace(coach=_FOUND), praise=_FOUND
        )

    def _take_report(self, report: Report) -> None:
        """Note one person's moments. After the last person's, go to the costliest of all."""
        seat, moves = self._owners[len(self.findings)], self._record.moves
        found: dict[Moment, Mistake | BestMove] = {}
        for each in filter(None, (*report.mistakes[:COSTLIEST], report.best)):
            at, cost = each.move_count, each.cost if isinstance(each, Mistake) else 0
            found[Moment(seat, at, cost, self._sketch(at, moves[at], ()))] = each
        self._found |= found
        remark = None if report.mistakes else _NO_MISTAKES
        if not report.tally:
            remark = _NO_CHOICE
        elif (own := own_move_count(self._record, seat)) < self.move_count:
            remark = Text(_LEFT_EARLY, {"number": own})
        rung = played_like(self._record.game, [report.tally])
        self.findings.append(Finding(seat, rung, tuple(found), remark))

        if self.is_looking or self._is_steered:
            return
        if self._found:
            self.open(self.moments()[0].move_count)
        else:
            self.slide = self._whole_game(self.slide.model.move_count, self.findings[0].remark)

    def _mistake(self) -> tuple[Moment, Mistake]:
        mistake = self._found[self.moment] if self.moment else None
        assert self.moment is not None
        assert isinstance(mistake, Mistake)
        return self.moment, mistake

    def _biggest_swing(self) -> int:
        """Find the position before the move that changed a score the most."""
        totals = list(map(sum, self.scores))
        return max(range(self.move_count), key=lambda n: (totals[n + 1] - totals[n], n), default=0)

    def _sketch(self, move_count: int, move: str, marks: tuple[str, ...]) -> Sketch:
        view = self._positions[move_count].view(Onlooker.ALL_OPEN)
        return self._game.presenter().sketch(view, move, marks)

    def _whole_game(self, move_count: int, remark: Text | None = None) -> Slide:
        prompt = Text(
            N_("Move {number} of {total}"), {"number": move_count, "total": self.move_count}
        )
        model = self._model(self._positions[move_count].view(Onlooker.ALL_OPEN), prompt)
        pose = Pose.THINK if remark is _LOOKING else Pose.IDLE
        return Slide(Showing.GAME, model._replace(coach=remark, pose=pose))

    def _ask(self, showing: Showing, remark: Text, pose: Pose) -> None:
        """Show the table before a costly decision, with both moves in view and neither marked."""
        moment, mistake = self._mistake()
        in_view = _in_view(mistake.comparison)
        model = self._at(moment, Advice(in_view=in_view), may_move=showing is Showing.QUESTION)
        self.slide = Slide(showing, model._replace(coach=remark, pose=pose))

    def _leading_to(
        self, moment: Moment, end: Consequence, in_view: tuple[str, ...]
    ) -> Model[object]:
        is_warning = end.showing in ("open", "skipped", "busts")
        advice = Advice(end.move, marks=end.marks, is_warning=is_warning, in_view=in_view)
        before = self._at(moment, advice)
        if not end.is_after:
            return before
        view = self._positions[moment.move_count].play(end.move).view(moment.seat)
        return self._model(view, before.prompt)._replace(
            shown=(*before.shown, end.move),
            on=moment.seat,
            advice=advice._replace(move="", could_follow=end.then[0] if end.then else ""),
        )

    def _at(self, moment: Moment, advice: Advice, *, may_move: bool = False) -> Model[object]:
        view = self._positions[moment.move_count].view(moment.seat)
        title = N_("{name}, move {number}") if moment.cost else N_("{name}’s best move")
        name, number = self.seats[moment.seat].name, moment.move_count + 1
        prompt = Text(title, {"name": name, "number": number})
        return self._model(view, prompt, may_move=may_move)._replace(advice=advice)

    def _model(self, view: View, prompt: Text, *, may_move: bool = False) -> Model[object]:
        here = frozenset(() if view.seat is None else (view.seat,))
        viewpoint = Viewpoint(
            view, frozenset(self._owners), here, may_move=may_move, looking_back=True
        )
        return Model(
            game=self._record.game,
            seats=self.seats,
            arrangement=self._game.presenter().arrange(viewpoint),
            phase=Phase.TURN if may_move else Phase.OVER,
            move_count=len(view.history),
            to_move=view.to_move,
            shown=self._record.moves[: len(view.history)],
            on=view.to_move,
            prompt=prompt,
            why_wait=None if may_move else _ONLY_LOOKING,
            viewer=view.seat,
        )


def _in_view(comparison: Comparison) -> tuple[str, ...]:
    """Return the cells at stake in either move, so that the table stays put between the two."""
    ends = comparison.played, comparison.better
    return tuple(place for end in ends for place in (*_places(end.move), *end.marks))


def _at_stake(end: Consequence) -> tuple[str, ...]:
    """Return the cards to show below the table. Of each number that was skipped, one will do."""
    if end.showing == "skipped":
        return tuple({card.split("-")[0]: card for card in end.marks}.values())
    return end.marks


def _named(end: Consequence) -> tuple[str, ...]:
    """Return what a small picture marks. Skipped cards and busts are too many for one."""
    return end.cards if end.showing in ("skipped", "busts") else end.marks + end.cards


def _places(move: str) -> tuple[str, ...]:
    """Return the cell that a move names, if it names one."""
    return tuple(move.split("@")[1:])


def _said(sentence: Sentence) -> Text:
    return Text(sentence.text, sentence.details)
