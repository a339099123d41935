"""The review of a finished game: its table, a chart of the scores, and what the coach has found."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardtable._levels import LEVELS, ROBOT_NAMES
from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Choice, Field, Handler, Screen
from cardtable._play.app.routes import Route
from cardtable._play.family.rematches import note_seen, play_on
from cardtable._play.games import GAMES
from cardtable._play.pictures import picture_of
from cardtable._play.protocol import Face, Job, Sketch, Text, counted
from cardtable._play.store.save import Save
from cardtable._play.table.commands import Command, Play
from cardtable._play.table.model import Model, Seat
from cardtable._play.table.review import Finding, Moment, Review, Showing
from cardtable._rules.refusal import N_, Refusal


def screen_for(app: App, route: routes.Review) -> Screen | Route:
    save = app.library.load(route.save_id)
    if save is None:
        return routes.Home()
    if save.record.position.to_move is not None:  # it would show the hands of a game in play
        return routes.Game(route.save_id)
    return ReviewScreen(app, route, save)


class Picture(NamedTuple):
    """A few cards of the table, in rows of the same length."""

    rows: Sketch

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])


class MomentView(NamedTuple):
    move_count: int
    number: int
    picture: Picture
    icon: str
    cost: Text
    is_shown: bool


class Likeness(NamedTuple):
    rung: int
    picture: str
    says: Text


class FindingView(NamedTuple):
    number: int
    seat: Seat
    likeness: Likeness | None
    remark: Text | None
    moments: tuple[MomentView, ...]


class Line(NamedTuple):
    number: int
    seat: Seat
    points: str  # for an SVG polyline
    score: int  # at the move that is shown


class Pin(NamedTuple):
    x: float
    y: float
    icon: str


class Chart(NamedTuple):
    """The scores, move by move. Places are in percent of its size, so that CSS can stretch it."""

    top: int
    bottom: int
    lines: tuple[Line, ...]
    pins: tuple[Pin, ...]
    at: float


class ReviewView(NamedTuple):
    model: Model[object]
    refusal: Text | None
    showing: Showing
    last_move: int
    to_come: tuple[Face, ...]
    stake: Text | None
    at_stake: tuple[Face, ...]
    played: Picture | None
    better: Picture | None
    praise: Text | None
    chart: Chart
    findings: tuple[FindingView, ...]
    is_looking: bool
    openings: int  # each tap in the list brings the table into view, even if it stays the same

    @property
    def shows_played(self) -> bool:
        return self.showing is Showing.PLAYED

    @property
    def shows_better(self) -> bool:
        return self.showing is Showing.BETTER


class ReviewScreen(Screen):
    template = "review"

    def __init__(self, app: App, route: routes.Review, save: Save) -> None:
        super().__init__(app, route)
        self.back, self._save = route.back, save
        self._review = review = Review(save, app.words.translate)
        self._refusal: Text | None = None
        self._refused, self._openings = review.slide, 0
        self._bottom = min(0, *map(min, review.scores))
        self._top = max(1, *map(max, review.scores))
        self._points = [
            " ".join("{},{}".format(*self._place(n, seat)) for n in range(len(review.scores)))
            for seat in range(len(review.seats))
        ]

    def enter(self) -> None:
        note_seen(self.app.library, self._save.record)

    def view(self) -> ReviewView:
        review, slide = self._review, self._review.slide
        presenter = GAMES[slide.model.game].presenter()
        is_whole_game = slide.showing is Showing.GAME
        return ReviewView(
            slide.model,
            self._refusal if self._refused is slide else None,
            slide.showing,
            review.move_count,
            presenter.cards_to_come(slide.model.arrangement) if is_whole_game else (),
            slide.stake,
            presenter.faces(f"{card}!" for card in slide.at_stake),
            Picture(slide.played) if slide.played else None,
            Picture(slide.better) if slide.better else None,
            slide.praise,
            self._chart(),
            tuple(map(self._finding, review.findings)),
            review.is_looking,
            self._openings,
        )

    def actions(self) -> Actions:
        review, model = self._review, self._review.slide.model
        moment, steps = review.moment, [str(by) for by in (-1, 1) if review.can_step(by)]
        moments = [str(each.move_count) for each in review.moments()]
        outcomes = (Showing.PLAYED, Showing.BETTER) if moment and moment.cost else ()
        is_best = moment is not None and not moment.cost
        return {
            "step": Choice(steps, lambda by: review.step(int(by))),
            "slide": None if moment else Field(self._slide),
            "decision": Choice(moments, self._open),
            "outcome": Choice(outcomes, lambda of: review.show(Showing(of))),
            "whole-game": partial(review.go_to, model.move_count) if is_best else None,
            "play-on": None if model.to_move is None else self._play_on,
        }

    def jobs(self) -> Iterator[Job[Handler]]:
        return self._review.jobs()

    def send(self, command: Command) -> None:
        if isinstance(command, Play):
            self._review.try_move(command.move_count, command.move)

    def refuse(self, refusal: Refusal) -> None:
        self._refusal, self._refused = self.app.explain(refusal), self._review.slide

    def _open(self, move_count: str) -> None:
        self._review.open(int(move_count))
        self._openings += 1

    def _slide(self, value: str) -> None:
        if value.isdecimal():
            self._review.go_to(int(value))

    def _play_on(self) -> None:
        """Start from the table that is shown, whose last move may not be the game's own."""
        shown = self._review.slide.model.shown
        record = replace(self._save.record, moves=shown).rewound(len(shown))
        save = play_on(self.app.library, replace(self._save, record=record), len(shown))
        self.app.go(routes.Game(save.save_id))

    def _finding(self, finding: Finding) -> FindingView:
        return FindingView(
            finding.seat,
            self._review.seats[finding.seat],
            None if finding.rung is None else likeness(self.app, finding.rung),
            finding.remark,
            tuple(map(self._moment, finding.moments)),
        )

    def _moment(self, moment: Moment) -> MomentView:
        points = max(1, round(moment.cost))
        # Translators: under a mistake: what that move lost. Short.
        cost = counted("cost about {count} point", "cost about {count} points", points)
        return MomentView(
            moment.move_count,
            moment.move_count + 1,
            Picture(moment.sketch),
            _icon(moment),
            cost if moment.cost else Text(N_("Best move")),
            moment == self._review.moment,
        )

    def _chart(self) -> Chart:
        review = self._review
        scores = review.scores[review.slide.model.move_count]
        lines = map(Line, range(len(scores)), review.seats, self._points, scores)
        pins = (Pin(*self._place(m.move_count + 1, m.seat), _icon(m)) for m in review.moments())
        at, _ = self._place(review.slide.model.move_count, 0)
        return Chart(self._top, self._bottom, tuple(lines), tuple(pins), at)

    def _place(self, move_count: int, seat: int) -> tuple[float, float]:
        below_top = self._top - self._review.scores[move_count][seat]
        x, y = move_count / self._review.move_count, below_top / (self._top - self._bottom)
        return round(100 * x, 1), round(100 * y, 1)


def likeness(app: App, rung: int) -> Likeness:
    level = LEVELS[max(rung, 1) - 1]
    # Translators: {robot} is a robot's name. The second is for play below the weakest robot's.
    text = N_("You played like {robot}") if rung else N_("You are on your way to {robot}")
    robot = app.words.translate(ROBOT_NAMES[level])
    return Likeness(rung, picture_of(level), Text(text, {"robot": robot}))


def _icon(moment: Moment) -> str:
    return "help" if moment.cost else "star"
