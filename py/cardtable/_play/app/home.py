"""The home screen."""

from typing import NamedTuple

from cardtable._play.app import routes
from cardtable._play.app.core import Actions, Choice, Screen, Upload
from cardtable._play.app.inbox import Inbox
from cardtable._play.app.settings import SettingsDialog
from cardtable._play.family.people import Face
from cardtable._play.games import GAMES
from cardtable._play.pictures import PICTURE_NAMES, picture_of, pictures
from cardtable._play.protocol import Text

_MOST_FACES = 8  # a narrow screen shows fewer


class Box(NamedTuple):
    game: str
    title: Text


class Unfinished(NamedTuple):
    title: Text
    pictures: tuple[str, ...]


class HomeView(NamedTuple):
    """What home shows. The build draws it with the boxes alone, for before Python starts."""

    boxes: tuple[Box, ...]
    faces: tuple[Face, ...] = ()
    latest: Unfinished | None = None
    is_offline_ready: bool = False


def boxes() -> tuple[Box, ...]:
    return tuple(Box(name, Text(game.title)) for name, game in GAMES.items())


class HomeScreen(Screen):
    template = "home"
    back = None
    may_reload = True

    def view(self) -> HomeView:
        unfinished = None
        if latest := self.app.library.latest():
            unfinished = Unfinished(Text(GAMES[latest.game].title), tuple(pictures(latest.players)))
        return HomeView(boxes(), self._faces(), unfinished, self.app.device.is_offline_ready)

    def actions(self) -> Actions:
        app, latest = self.app, self.app.library.latest()
        return {
            "continue": app.to(routes.Game(latest.save_id)) if latest else None,
            **{f"new-{game}": app.to(routes.SetUp(game)) for game in GAMES},
            "rules": Choice(GAMES, lambda game: app.go(routes.Rules(game, self.route))),
            "corner": Choice([face.who for face in self._faces()], self._open_corner),
            "records": app.to(routes.People()),
            "games": app.to(routes.Games()),
            "import": Upload(app.service(Inbox).open_files),
            "join": app.to(routes.Join()),
            "settings": lambda: app.open(SettingsDialog(app)),
        }

    def _faces(self) -> tuple[Face, ...]:
        """Return the family's faces, or on a new device one for a child to tap."""
        people, words = self.app.people, self.app.words
        if not (shown := people.family_first()[:_MOST_FACES]):
            token = people.roster().free_token()
            return (Face("", words.translate(PICTURE_NAMES[token]), picture_of(token)),)
        names = people.names()
        return tuple(Face(person.id, names[person.id], person.picture) for person in shown)

    def _open_corner(self, who: str) -> None:
        self.app.go(routes.Corner(who or self.app.people.at_least_one()[0].id))
