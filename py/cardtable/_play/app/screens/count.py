"""Counting a game that was played with real cards, and its result."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Choice, FixedPanel, Handler, Screen
from cardtable._play.app.routes import Route
from cardtable._play.app.screens import result
from cardtable._play.app.screens.result import Finisher, MenuView, ResultView, Suggestion
from cardtable._play.family import counting, feats
from cardtable._play.family.counting import CARDS_WON, BadCount, Count, Pile
from cardtable._play.pictures import names, pictures
from cardtable._play.protocol import Job, Text
from cardtable._play.squelettos import COLOUR_NAMES, Stair, stairs
from cardtable._play.store.save import Summary
from cardtable._rules.refusal import N_, Refusal
from cardtable._rules.squelettos import FAMILIES, VALUES

_DIGITS = (*range(1, 10), 0)


def screen_for(app: App, route: routes.Count) -> Screen | Route:
    if not route.count_id:
        count = counting.current(app.library)
        return CountScreen(app, route, count) if count else routes.Home()
    summary = app.library.summary(route.count_id)
    if isinstance(summary, Summary) and summary.is_counted:
        return CountedScreen(app, route, summary)
    return routes.Home()


class Player(NamedTuple):
    seat: int
    name: str
    picture: str
    is_current: bool


class Pick(NamedTuple):
    key: str
    value: int


class Colour(NamedTuple):
    """A third of the board: a family's 1, and its other cards."""

    key: str
    family: Text
    is_chosen: bool
    picks: tuple[Pick, ...]


class Step(NamedTuple):
    key: str | None  # None for the 1, which is changed on the board
    stair: Stair


class CountView(NamedTuple):
    game: str
    title: Text
    letters: int
    players: tuple[Player, ...]
    is_last: bool
    sound: str
    points: int
    steps: tuple[Step, ...]
    colours: tuple[Colour, ...]
    needs_family: bool
    digits: tuple[int, ...] = _DIGITS


class CountScreen(Screen):
    """Takes each player's cards in turn. Each tap is stored."""

    template = "count"

    def __init__(self, app: App, route: Route, count: Count) -> None:
        super().__init__(app, route)
        self._count, self._changes = count, 0
        self.back = routes.Count(count.corrects) if count.corrects else routes.SetUp(count.game)

    def view(self) -> CountView:
        count, pile = self._count, self._count.pile
        called = names(count.players, self.app.words.translate)
        seated = enumerate(zip(called, pictures(count.players), strict=True))
        needs_family = count.has_series and not pile.family
        question = N_("How many cards has {name} won?")
        if count.has_series:
            # Translators: which family of skeletons this player had.
            question = N_("{name}’s family") if needs_family else N_("{name}’s cards, in order")
        title = Text(question, {"name": called[count.seat]})
        keys = (None, *pile.series) if pile.family else pile.series
        return CountView(
            count.game,
            title,
            result.longest_word(self.app.words.worded(title)),
            tuple(Player(seat, name, art, seat == count.seat) for seat, (name, art) in seated),
            is_last=count.next_seat() is None,
            sound=f"count {self._changes}" if self._changes else "",
            points=pile.points,
            steps=tuple(map(Step, keys, map(Stair.of, pile.tallies))),
            colours=tuple(_colour(family, pile) for family in FAMILIES),
            needs_family=needs_family,
        )

    def actions(self) -> Actions:
        count, pile = self._count, self._count.pile
        seats = [str(seat) for seat in range(len(count.players))]
        common: Actions = {
            "player": self._choice(seats, lambda seat: count.at(int(seat))),
            "next": self._next,
            "clear": partial(self._keep, count.emptied()) if any(pile) else None,
        }
        if count.has_series:
            return {
                **common,
                "family": self._choice(count.free_families(), count.with_family),
                "add": self._choice(count.free_cards(), count.with_card),
                "take-out": self._choice(list(pile.series), count.without_card),
            }
        digits = [str(digit) for digit in _DIGITS if pile.cards_won * 10 + digit in CARDS_WON]
        return {
            **common,
            "digit": self._choice(
                digits, lambda n: count.with_cards_won(pile.cards_won * 10 + int(n))
            ),
            "erase": partial(self._keep, count.with_cards_won(pile.cards_won // 10)),
        }

    def refresh(self) -> None:
        if (count := counting.current(self.app.library)) != self._count:
            self.app.go(self.route if count else routes.Home())

    def _choice(self, values: list[str], change: Callable[[str], Count]) -> Choice:
        return Choice(values, lambda value: self._keep(change(value)))

    def _keep(self, count: Count) -> None:
        counting.keep(self.app.library, count)
        self._count, self._changes = count, self._changes + 1
        self.app.tell()

    def _next(self) -> None:
        app, count = self.app, self._count
        if count.has_series and not count.pile.family:
            name = names(count.players, app.words.translate)[count.seat]
            raise Refusal(BadCount.NO_FAMILY, name=name)
        if (seat := count.next_seat()) is None:
            app.go(routes.Count(counting.finish(app.library, count).save_id))
        else:
            self._keep(count.at(seat))


def _colour(family: str, pile: Pile) -> Colour:
    picks = tuple(Pick(f"{value}-{family}", value) for value in VALUES)
    return Colour(family, Text(COLOUR_NAMES[family]), family == pile.family, picks)


class CountedScreen(Screen):
    """The result of a game with real cards."""

    template = "result"

    def __init__(self, app: App, route: routes.Count, summary: Summary) -> None:
        super().__init__(app, route)
        self._summary, players = summary, summary.players
        called, arts = names(players, app.words.translate), pictures(players)
        piles = counting.piles_of(summary) or [Pile()] * len(players)
        finishers = [
            Finisher(
                seat,
                called[seat],
                arts[seat],
                summary.scores[seat],
                stairs(pile.tallies),
                summary.head_start[seat],
                went_well=feats.went_well(feats.in_result(summary, seat, pile.tallies)),
            )
            for seat, pile in enumerate(piles)
        ]
        winners = [finishers[seat] for seat in summary.winners()]
        verdict = result.verdict_on(winners, is_celebrated=True)
        self._board = result.Scoreboard(app, summary.game, finishers, verdict)
        self._add_up_evening()

    def view(self) -> ResultView:
        suggestion = result.podium_suggestion() if self._tally else None
        return self._board.view(self._tally, suggestion)._replace(has_real_cards=True)

    def actions(self) -> Actions:
        app = self.app
        podium = app.to(routes.Podium(self._summary.save_id))
        return {
            "home": app.to(routes.Home()),
            "menu": self._open_menu,
            "legend": self._board.legend(),
            "rematch": self._count_another,
            "onward": None,
            "end-evening": podium if self._tally and not self._board.is_counting else None,
        }

    def jobs(self) -> Iterator[Job[Handler]]:
        return self._board.jobs()

    def refresh(self) -> None:
        if self.app.library.summary(self._summary.save_id) != self._summary:
            self.app.go(self.route)
        else:
            self._add_up_evening()

    def _add_up_evening(self) -> None:
        self._tally = result.tally_of(self.app, result.evening_so_far(self.app, self._summary.id))

    def _open_menu(self) -> None:
        app = self.app
        steps = (
            # Translators: a menu tile that leads to the first screen.
            Suggestion("home", Text(N_("Home")), "home"),
            Suggestion("correct", Text(N_("Correct the count")), "edit"),
            Suggestion("delete", Text(N_("Delete")), "bin"),
        )
        actions = {"home": app.to(routes.Home()), "correct": self._correct, "delete": self._delete}
        app.open(FixedPanel("result-menu", MenuView(steps, has_table=False), actions))

    def _count_another(self) -> None:
        app, summary = self.app, self._summary
        seats = [seat for seat, player in enumerate(summary.players) if player.person]
        people = [summary.players[seat] for seat in seats]
        if not app.people.can_sit_again(people):
            result.ask_who_plays(app, summary.game)
            return
        today = app.people.today(people)
        head_start = [summary.head_start[seat] for seat in seats]
        counting.start(app.library, summary.game, today, head_start, app.words.translate)
        app.go(routes.Count())

    def _correct(self) -> None:
        counting.start_correcting(self.app.library, self._summary)
        self.app.go(routes.Count())

    def _delete(self) -> None:
        self.app.library.delete(self._summary.save_id)
        self.app.go(routes.Games())
