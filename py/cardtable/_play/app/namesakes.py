"""Asking whether two entries on the list of people are one person."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cardtable._play.app import routes
from cardtable._play.app.core import App, FixedPanel, Handler, Panel, Service
from cardtable._play.family.people import Face
from cardtable._play.protocol import Job

# Where the family sees its people. A result is one more; a game or a lesson is never interrupted.
_ASKS_AT = (
    routes.Home | routes.SetUp | routes.People | routes.Corner | routes.Records | routes.Games
)


class Pair(NamedTuple):
    kept: Face  # whose name and picture they would go on with
    other: Face
    have_sat_together: bool


def pair_of(app: App, kept: str, other: str) -> Pair:
    faces = app.people.faces()
    return Pair(faces[kept], faces[other], app.people.have_sat_together(kept, other))


class Namesakes(Service):
    """Puts the players of arriving games on the list, and asks about each two of one name."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._may_have_strangers = True
        # A notice pushes the screen down, which must not happen under a finger as the app starts.
        self._is_starting = True
        self._asked: tuple[object, Pair] | None = None  # with what it was made from

    def screen_changed(self) -> None:
        self._may_have_strangers, self._is_starting = True, False

    def refresh(self) -> None:
        self.screen_changed()

    def jobs(self) -> Iterator[Job[Handler]]:
        if self._may_have_strangers and isinstance(self.app.screen.route, routes.Home):
            yield Job("meet", self.app.library.read_ahead()).then(lambda _none: self._meet())

    def notices(self) -> Iterator[Panel]:
        app = self.app
        is_the_place = isinstance(app.screen.route, _ASKS_AT) or app.screen.template == "result"
        if self._is_starting or not is_the_place or not (two := app.people.roster().question):
            return
        if self._asked is None or self._asked[0] != (two, app.device.language):
            self._asked = (two, app.device.language), pair_of(app, two[0].id, two[1].id)
        pair = self._asked[1]
        answers = {
            "same-person": partial(self._answer, pair, is_same=True),
            "two-people": partial(self._answer, pair, is_same=False),
        }
        yield FixedPanel("same-person-notice", pair, answers)

    def _meet(self) -> None:
        self._may_have_strangers = False
        self.app.people.meet_everyone()

    def _answer(self, pair: Pair, *, is_same: bool) -> None:
        if is_same:
            self.app.people.merge(pair.other.who, into=pair.kept.who)
        else:
            self.app.people.tell_apart(pair.other.who, pair.kept.who)
        self.app.refresh()
