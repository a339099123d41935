"""Which screen a saved game gets; the podium; taking up and comparing a challenge."""

from typing import NamedTuple

from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Choice, Field, Screen
from cardtable._play.app.routes import Route
from cardtable._play.app.screens.result import evening_so_far, longest_word, table_or_result
from cardtable._play.app.screens.table import session_for
from cardtable._play.family import challenges
from cardtable._play.family.evening import Evening
from cardtable._play.family.feats import Distinction
from cardtable._play.family.people import Face, typed_name
from cardtable._play.games import GAMES
from cardtable._play.path.demonstration import Scene, scenes
from cardtable._play.pictures import names, pictures
from cardtable._play.protocol import Text, counted
from cardtable._play.store.save import Save
from cardtable._play.table.model import Model
from cardtable._play.table.review import Review
from cardtable._record import Record
from cardtable._rules.refusal import N_


def screen_for(app: App, route: routes.Game | routes.Comparison | routes.Podium) -> Screen | Route:
    if isinstance(route, routes.Podium):
        return _podium(app, route)
    if (save := app.library.load(route.save_id)) is None:
        return routes.Home()
    record = save.record
    if isinstance(route, routes.Comparison):
        both = challenges.compare(record)
        if both is None or both.shared_moves is None:
            return routes.Game(route.save_id)
        return ComparisonScreen(app, route, both, both.shared_moves + 1)
    if challenges.waits_for_a_taker(record) and (theirs := record.challengers_game()):
        return TakerScreen(app, route, save, theirs)
    return table_or_result(app, route, session_for(app, save))


class Taker(NamedTuple):
    face: Face
    is_chosen: bool


class TakerView(NamedTuple):
    game: str
    title: Text
    challenger: str  # a picture
    dare: Text
    had_help: bool
    takers: tuple[Taker, ...]
    newcomer: Taker
    typed: str
    scenes: tuple[Scene, ...]  # of the demonstration, for a newcomer


class TakerScreen(Screen):
    """Asks who takes up a challenge that has arrived. Nobody is added until they do."""

    template = "taker"

    def __init__(self, app: App, route: Route, save: Save, theirs: Record) -> None:
        super().__init__(app, route)
        self._save, self._theirs, [self._seat] = save, theirs, save.people[:1]
        self._challenger = theirs.players[self._seat]
        is_first = not app.people.everyone()
        self._newcomer = app.people.newcomer(helps=is_first, unlike=self._challenger.token or 0)
        self._typed = self._chosen = ""
        self.refresh()

    def refresh(self) -> None:
        people = self.app.people
        sender, faces = people.get(self._challenger.person or ""), people.faces()
        others = [person.id for person in people.everyone() if person != sender]
        # The sender knows the cards, and so comes last.
        ids = [*others, *(person.id for person in people.everyone() if person == sender)]
        self._faces = [faces[who] for who in ids]
        if self._chosen not in (*ids, self._newcomer.id):
            self._chosen = next(iter(others), self._newcomer.id)

    def view(self) -> TakerView:
        theirs, seat, translate = self._theirs, self._seat, self.app.words.translate
        details = {
            "name": names(theirs.players, translate)[seat],
            "game": translate(GAMES[theirs.game].title),
        }
        new = Face(self._newcomer.id, self._newcomer.called(translate), self._newcomer.picture)
        return TakerView(
            theirs.game,
            Text(N_("{name} challenges you to {game}"), details),
            pictures(theirs.players)[seat],
            counted(
                "Same cards, same robot. Can you beat {count} point?",
                "Same cards, same robot. Can you beat {count} points?",
                theirs.position.scores()[seat],
            ),
            self._challenger.helped,
            tuple(Taker(face, face.who == self._chosen) for face in self._faces),
            Taker(new, new.who == self._chosen),
            self._typed,
            () if theirs.game in self.app.settings.learned else scenes(theirs.game),
        )

    def actions(self) -> Actions:
        app, game = self.app, self._theirs.game
        everyone = [*(face.who for face in self._faces), self._newcomer.id]
        learn = app.to(routes.Learn(game, then=self.route))
        return {
            "taker": Choice(everyone if self._faces else (), self._choose),
            "name": Field(self._type) if self._chosen == self._newcomer.id else None,
            "take-seats": self._accept,
            "learn-first": None if game in app.settings.learned else learn,
        }

    def _choose(self, who: str) -> None:
        self._chosen = who

    def _type(self, text: str) -> None:
        self._typed = text

    def _accept(self) -> None:
        app, people = self.app, self.app.people
        save = app.library.load(self._save.save_id)
        if save and challenges.waits_for_a_taker(save.record):
            if self._chosen == self._newcomer.id:
                name = typed_name(self._typed)  # a bad one is refused before anyone is added
                people.rename(people.add(self._newcomer).id, name)
            save = challenges.take_up(save, self._chosen, people)
        app.go(routes.Game(save.save_id) if save else routes.Home())


class ComparisonView(NamedTuple):
    ways: tuple[Taker, ...]
    model: Model[object]
    refusal: Text | None = None


class ComparisonScreen(Screen):
    """The table just after the first move in which a challenge's two games differ."""

    template = "comparison"

    def __init__(
        self, app: App, route: routes.Comparison, both: challenges.Comparison, move_count: int
    ) -> None:
        super().__init__(app, route)
        self.back, self._seat, self._shown = routes.Game(route.save_id), both.seat, "taker"
        games = {"taker": both.ours, "challenger": both.theirs}
        self._tables = {who: _open_table(app, game, move_count) for who, game in games.items()}

    def view(self) -> ComparisonView:
        seats = {who: table.seats[self._seat] for who, table in self._tables.items()}
        ways = (Taker(Face(who, s.name, s.picture), who == self._shown) for who, s in seats.items())
        return ComparisonView(tuple(ways), self._tables[self._shown])

    def actions(self) -> Actions:
        return {"whose": Choice(self._tables, self._show)}

    def _show(self, who: str) -> None:
        self._shown = who


def _open_table(app: App, game: Record, move_count: int) -> Model[object]:
    review = Review(Save(game), app.words.translate)
    review.go_to(move_count)
    return review.slide.model


class Medallist(NamedTuple):
    face: Face
    letters: int
    place: int
    wins: Text | None
    distinction: Distinction
    order: int  # from left to right, with the best in the middle


class PodiumView(NamedTuple):
    title: Text
    letters: int
    medallists: tuple[Medallist, ...]
    when: int


def _podium(app: App, route: routes.Podium) -> Screen | Route:
    summary = next((s for s in app.library.finished() if s.save_id == route.save_id), None)
    if summary is None:
        return routes.Home()
    result = (routes.Count if summary.is_counted else routes.Game)(route.save_id)
    evening = evening_so_far(app, summary.id)
    return PodiumScreen(app, route, evening, result) if evening.games else result


class PodiumScreen(Screen):
    """The end of an evening, with a distinction for each player."""

    template = "podium"

    def __init__(self, app: App, route: Route, evening: Evening, back: Route) -> None:
        super().__init__(app, route)
        self.back, self._evening = back, evening
        tally = evening.tally(app.people.faces())
        medallists = tuple(
            Medallist(
                face,
                longest_word(face.name),
                place,
                counted("{count} win", "{count} wins", wins) if wins else None,
                distinction,
                -index if index % 2 else index,
            )
            for index, ((face, wins, place), distinction) in enumerate(
                zip(tally, evening.distinctions(), strict=True)
            )
        )
        best = tuple(each.face.name for each in tally if each.place == 1 and each.wins)
        title = Text(N_("{name} is the champion!"), {"name": best})
        if best[1:]:
            title = Text(N_("{names} share the win!"), {"names": best})
        elif not best:  # robots that stood in have won every game
            title = Text(N_("Well played!"))
        letters = longest_word(app.words.worded(title))
        self._view = PodiumView(title, letters, medallists, evening.games[-1].updated)

    def view(self) -> PodiumView:
        return self._view

    def actions(self) -> Actions:
        # The picture needs a canvas, so the display makes it, and takes that action itself.
        return {"share-picture": lambda: None, "good-night": self._end}

    def _end(self) -> None:
        self._evening.end()
        self.app.go(routes.Home())
