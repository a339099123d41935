"""The list of all people, each person's corner, and their records."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cardtable._levels import LEVELS
from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Choice, FixedPanel, Handler, Screen
from cardtable._play.app.namesakes import pair_of
from cardtable._play.app.screens import path
from cardtable._play.app.screens.faces import NewPersonDialog, PersonDialog, ask_who
from cardtable._play.family.assessments import POOLED, Assessments
from cardtable._play.family.people import Face, Person
from cardtable._play.family.stats import Standing, WinCount
from cardtable._play.games import GAMES
from cardtable._play.path.learning import LearningPath, Overview
from cardtable._play.path.stations import practice
from cardtable._play.pictures import pictures
from cardtable._play.protocol import Job, Text
from cardtable._rules.refusal import N_

_WAITING_GAMES = 3  # in a corner; Games has them all
_EARLIER_ROBOTS = 2


def screen_for(
    app: App, route: routes.People | routes.Corner | routes.Records
) -> Screen | routes.Route:
    if isinstance(route, routes.People):
        return PeopleScreen(app, route)
    person = app.people.get(route.person)
    if person is None or person.removed:
        return routes.People()
    return (CornerScreen if isinstance(route, routes.Corner) else RecordsScreen)(app, route, person)


class PeopleView(NamedTuple):
    faces: tuple[Face, ...]
    removed: tuple[Face, ...]


class PeopleScreen(Screen):
    template = "people"

    def __init__(self, app: App, route: routes.People) -> None:
        super().__init__(app, route)
        self.refresh()

    def refresh(self) -> None:
        people = self.app.people
        people.meet_everyone()
        faces = people.faces()
        self._view = PeopleView(
            tuple(faces[person.id] for person in people.everyone()),
            tuple(faces[person.id] for person in people.removed()),
        )

    def view(self) -> PeopleView:
        return self._view

    def actions(self) -> Actions:
        app, view = self.app, self._view
        return {
            "corner": Choice([it.who for it in view.faces], lambda who: app.go(routes.Corner(who))),
            "add": lambda: app.open(NewPersonDialog(app, app.people.newcomer(), self._add)),
            "bring-back": Choice([face.who for face in view.removed], self._bring_back),
        }

    def _add(self, person: Person) -> None:
        self.app.people.add(person)
        self.refresh()

    def _bring_back(self, who: str) -> None:
        self.app.people.bring_back(who)
        self.refresh()


class _PersonScreen(Screen):
    """A screen about one person. It reads the games in `load`, and never at a mere tap."""

    def __init__(self, app: App, route: routes.Route, person: Person) -> None:
        super().__init__(app, route)
        self.person = person
        self.load()

    def load(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        person = self.app.people.get(self.person.id)
        if person is None or person.removed:
            self.app.go(routes.People())
        else:
            self.person = person
            self.load()

    def path_in(self, game: str) -> LearningPath:
        return LearningPath(self.app.library, self.app.people, self.person, game)


class WaitingGame(NamedTuple):
    save_id: str
    game: str
    title: Text
    rivals: tuple[str, ...]  # their pictures


class Idea(NamedTuple):
    title: Text
    picture: str


class Coaching(NamedTuple):
    """With no robot, the coach is still looking through their games."""

    text: Text = Text(N_("Let me see…"))
    robot: Face | None = None  # whom they play like
    earlier: tuple[Face, ...] = ()
    idea: Idea | None = None  # to practise


class GameCorner(NamedTuple):
    """What a corner has of one game."""

    game: str
    title: Text
    path: Overview
    coaching: Coaching | None

    @property
    def stars(self) -> int:
        return self.path.stars


class CornerView(NamedTuple):
    face: Face
    waiting: tuple[WaitingGame, ...]
    games: tuple[GameCorner, ...]


class CornerScreen(_PersonScreen):
    """One person's waiting games, paths, stickers and advice."""

    template = "corner"

    def load(self) -> None:
        app, who = self.app, self.person.id
        self._assessments = {game: Assessments(app.scorebook, game, who) for game in GAMES}
        self._overviews = {game: self.path_in(game).overview() for game in GAMES}
        self._waiting = tuple(self._waiting_games())[:_WAITING_GAMES]
        self._faces = app.people.faces()

    def enter(self) -> None:
        for game in GAMES:
            self.path_in(game).store_earnings()

    def view(self) -> CornerView:
        games = (
            GameCorner(game, Text(GAMES[game].title), overview, self._coaching(game))
            for game, overview in self._overviews.items()
        )
        return CornerView(self._faces[self.person.id], self._waiting, tuple(games))

    def actions(self) -> Actions:
        app, who = self.app, self.person.id
        puzzles = {game: it.today.id for game, it in self._overviews.items() if it.today}
        with_ideas = [game for game, it in self._assessments.items() if it.most_frequent_slip()]
        return {
            "edit": lambda: app.open(_EditDialog(app, self.person)),
            "continue": Choice(
                [each.save_id for each in self._waiting], lambda it: app.go(routes.Game(it))
            ),
            "stickers": Choice(GAMES, lambda game: app.go(routes.Stickers(game, who))),
            "path": Choice(GAMES, lambda game: app.go(routes.Path(game, who))),
            "today": Choice(puzzles, lambda it: path.open_station(app, it, who, puzzles[it])),
            "practise": Choice(with_ideas, self._practise),
            "rivals": app.to(routes.Records(who)),
            "puzzles": app.to(routes.Puzzles(who)),
        }

    def jobs(self) -> Iterator[Job[Handler]]:
        """Assess one game at a time, and first those that today's estimates need."""
        each = list(self._assessments.values())
        urgent = [(it, it.due(among=POOLED)) for it in each]
        for assessments, game in (*urgent, *((it, it.due()) for it in each)):
            if game:
                job = Job((assessments, game), assessments.assess(game))
                yield job.then(partial(assessments.store, game))
                return

    def _practise(self, game: str) -> None:
        assessments = self._assessments[game]
        if slip := assessments.most_frequent_slip():
            path.open_practice(self.app, game, self.person.id, slip, assessments.misses(slip))

    def _waiting_games(self) -> Iterator[WaitingGame]:
        roster = self.app.people.roster()
        for game in self.app.library.unfinished():
            seat = game.to_move
            if seat is None or seat not in game.here or game.players[seat].bot:
                continue
            if (owner := roster.at(game.players)[seat]) and owner.id == self.person.id:
                rivals = tuple(it for n, it in enumerate(pictures(game.players)) if n != seat)
                yield WaitingGame(game.save_id, game.game, Text(GAMES[game.game].title), rivals)

    def _coaching(self, game: str) -> Coaching | None:
        assessments = self._assessments[game]
        if assessments.due(among=POOLED):
            return Coaching()
        if not (rungs := assessments.rungs()):
            return None
        *before, rung = rungs[-1 - _EARLIER_ROBOTS :]  # 0 is below all robots
        robot = self._faces[LEVELS[max(rung, 1) - 1]]
        earlier = tuple(self._faces[LEVELS[each - 1]] for each in before if each and rung)
        # Translators: {robot} is a robot's name.
        text = N_("You play like {robot}") if rung else N_("You are on your way to {robot}")
        station = practice(game, slip) if (slip := assessments.most_frequent_slip()) else None
        idea = Idea(Text(station.title), station.picture) if station else None
        return Coaching(Text(text, {"robot": robot.name}), robot, earlier, idea)


class EditOptions(NamedTuple):
    merged: tuple[Face, ...]  # the entries that have been merged into this person


class _EditDialog(PersonDialog):
    """Changes someone, and also merges, splits or removes them."""

    template = "edit-dialog"

    def more(self) -> EditOptions:
        people, translate = self.app.people, self.app.words.translate
        entries = (people.roster().stored[who] for who in people.ids_of(self.person.id)[1:])
        return EditOptions(tuple(Face(it.id, it.called(translate), it.picture) for it in entries))

    def actions(self) -> Actions:
        return {
            **super().actions(),
            "merge": self._ask_with_whom if self.app.people.everyone()[1:] else None,
            "split-off": Choice([face.who for face in self.more().merged], self._split_off),
            "remove": self._remove,
        }

    def _ask_with_whom(self) -> None:
        app = self.app
        app.close()
        faces = app.people.faces()
        own = faces[self.person.id]
        others = [faces[person.id] for person in app.people.everyone() if person.id != own.who]
        question = Text(N_("Who is {name} really?"), {"name": own.name})
        ask_who(app, question, others, self._merge_or_warn)

    def _merge_or_warn(self, into: str) -> None:
        app = self.app

        def merge() -> None:
            app.people.merge(self.person.id, into=into)
            app.go(routes.Corner(into))

        if (pair := pair_of(app, into, self.person.id)).have_sat_together:
            answers = {"same-person": merge, "two-people": app.close}
            app.open(FixedPanel("same-person-dialog", pair, answers))
        else:
            merge()

    def _split_off(self, entry_id: str) -> None:
        self.app.close()
        self.app.people.split_off(entry_id)
        self.app.go(routes.People())

    def _remove(self) -> None:
        self.app.close()
        self.app.people.remove(self.person.id)
        self.app.go(routes.People())


class Rivalry(NamedTuple):
    face: Face
    played: int
    won: int
    helped: int


class GameRecords(NamedTuple):
    game: str
    title: Text
    stars: int
    results: WinCount
    best: int | None
    rivals: tuple[Rivalry, ...]


class RecordsView(NamedTuple):
    face: Face
    games: tuple[GameRecords, ...]


class RecordsScreen(_PersonScreen):
    template = "records"

    def load(self) -> None:
        who = self.person.id
        self.back = routes.Corner(who)
        standings, faces = self.app.scorebook.stats().standings(who), self.app.people.faces()
        games = (self._records(game, standings.get(game, Standing()), faces) for game in GAMES)
        self._view = RecordsView(faces[who], tuple(games))

    def view(self) -> RecordsView:
        return self._view

    def _records(self, game: str, standing: Standing, faces: dict[str, Face]) -> GameRecords:
        against = standing.against
        people = sorted(against.keys() - LEVELS, key=lambda who: (-against[who].played, who))
        rivals = [(faces[who], against[who]) for who in (*people, *LEVELS) if who in against]
        if standing.practice.played:
            # Translators: a noun: play that does not count, or exercises. Also a short button.
            title = self.app.words.translate(N_("Practice"))
            rivals.append((Face("", title, "table/logo"), standing.practice))
        return GameRecords(
            game,
            Text(GAMES[game].title),
            self.path_in(game).overview().stars,
            standing.results,
            standing.best,
            tuple(Rivalry(face, it.played, it.won, it.helped) for face, it in rivals),
        )
