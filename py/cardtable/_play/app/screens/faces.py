"""The dialogs about people that several screens share: choosing one, adding one, changing one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from cardtable._play.app.core import Actions, App, Choice, Field, FixedPanel, Handler, Panel
from cardtable._play.family.people import Face, Person, typed_name
from cardtable._play.pictures import PICTURE_NAMES, picture_of
from cardtable._play.protocol import Text
from cardtable._record import GameFileError


class WhoView(NamedTuple):
    question: Text
    faces: tuple[Face, ...]


def ask_who(
    app: App,
    question: Text,
    faces: Iterable[Face],
    choose: Callable[[str], object],
    someone_new: Handler | None = None,
) -> None:
    """Open a dialog with these faces, and pass `choose` the id of the one that is tapped."""

    def tap(who: str) -> None:
        app.close()
        choose(who)

    view = WhoView(question, tuple(faces))
    actions = {"face": Choice([face.who for face in view.faces], tap), "add": someone_new}
    app.open(FixedPanel("who-dialog", view, actions))


class Picture(NamedTuple):
    token: int
    art: str
    title: Text
    is_chosen: bool


class PersonView(NamedTuple):
    name: str  # as it is typed
    picture: Picture
    pictures: tuple[Picture, ...]
    helps: bool
    refusal: Text | None  # of the name
    more: object  # the view of what a screen has added


class _PersonForm(Panel):
    """A name, a picture and helps."""

    template = "person-dialog"

    def __init__(self, app: App, person: Person) -> None:
        self.app, self.person = app, person
        self._tokens = app.people.pictures_for(person.id)
        self._typed = person.name
        self._refusal: Text | None = None

    def view(self) -> PersonView:
        person = self.person

        def picture(token: int) -> Picture:
            title = Text(PICTURE_NAMES[token])
            return Picture(token, picture_of(token), title, token == person.token)

        pictures = tuple(map(picture, self._tokens))
        return PersonView(
            self._typed, picture(person.token), pictures, person.helps, self._refusal, self.more()
        )

    def more(self) -> object:
        """Return the view of the part that a subclass's template adds."""
        return None

    def actions(self) -> Actions:
        return {
            "name": Field(self._type),
            "picture": Choice([str(token) for token in self._tokens], self._choose_picture),
            "helps": self._switch_helps,
            "done": None if self._refusal else self._finish,
        }

    def _type(self, text: str) -> None:
        self._typed, self._refusal = text, None
        try:
            self.person = replace(self.person, name=typed_name(text))
        except GameFileError as refusal:
            self._refusal = self.app.explain(refusal)

    def _choose_picture(self, token: str) -> None:
        self.person = replace(self.person, token=int(token))

    def _switch_helps(self) -> None:
        self.person = replace(self.person, helps=not self.person.helps)

    def _finish(self) -> None:
        self.app.close()


class NewPersonDialog(_PersonForm):
    """Adds someone when Done is tapped. Closing it in any other way changes nothing."""

    def __init__(self, app: App, person: Person, add: Callable[[Person], object]) -> None:
        super().__init__(app, person)
        self._add = add

    def _finish(self) -> None:
        self.app.close()
        self._add(self.person)


class PersonDialog(_PersonForm):
    """Changes someone. However it is closed, the changes are kept."""

    def __init__(self, app: App, person: Person) -> None:
        super().__init__(app, person)
        self._before = person

    def closed(self) -> None:
        # Only what was changed here, since another tab may have changed the rest.
        people, before, after = self.app.people, self._before, self.person
        if after.name != before.name and not self._refusal:
            people.rename(after.id, after.name)
        if after.token != before.token:
            people.set_picture(after.id, after.token)
        if after.helps != before.helps:
            people.set_helps(after.id, on=after.helps)
        self.app.screen.refresh()
