"""The screen before the deal."""

from collections.abc import Callable

from js import Event

from cardtable._levels import ROBOT_NAMES
from cardtable._play.family.setup import Chair, Setup
from cardtable._play.games import GAMES
from cardtable._play.pictures import picture_of
from cardtable._web.browser.dom import (
    Control,
    Element,
    closest,
    control,
    controls,
    data,
    field,
    find,
    focus,
    options,
    slot,
    the,
)
from cardtable._web.browser.markup import clone, label, mark
from cardtable._web.browser.words import _, number
from cardtable._web.page import routes
from cardtable._web.page.screen import Page, Screen


class SetupScreen(Screen):
    def __init__(self, page: Page, game: str, deal: Callable[[Setup, list[str]], str]) -> None:
        """`deal` starts the game, and gives the id of its save."""
        super().__init__(page, clone("setup", title=_(GAMES[game].title)))
        self._setup = setup = Setup.recall(game, page.switches.settings)
        self._deal = deal
        mark(slot(self.root, "cover"), art=f"{game}/cover")
        slot(self.root, "options").replaceWith(clone(f"{game}-options"))
        page.switches.show_in(self.root)
        self._draw()
        if find(self.root, "details :checked"):  # what was chosen last time must not apply unseen
            slot(self.root, "more").setAttribute("open", "")
        self.actions = {
            "add": self._add,
            "remove": self._remove,
            "picture": self._next_picture,
            "rule": lambda box: setup.set_rule(box.name, on=box.checked),
            "start": self._start,
            "kind": self._choose_kind,
            "youngest": self._choose_youngest,
            "helps": self._switch_helps,
            "elsewhere": self._place,
            "deck": self._choose_deck,
        }
        self.listeners = {"input": self._type_name}

    def _add(self, _button: Control) -> None:
        self._setup.add_chair()
        self._draw()
        added = the(self.root, ".chair:last-child")
        focus(control(added, "picture"))
        added.scrollIntoView(options(block="nearest"))

    def _remove(self, button: Control) -> None:
        self._setup.remove_chair(_index(button))
        self._draw()
        focus(control(self.root, "add"))

    def _next_picture(self, button: Control) -> None:
        self._setup.next_picture(_index(button))
        self._update()

    def _choose_kind(self, radio: Control) -> None:
        self._chair(radio).bot = radio.value or None
        self._update()

    def _choose_youngest(self, radio: Control) -> None:
        self._setup.youngest = _index(radio)

    def _switch_helps(self, box: Control) -> None:
        self._chair(box).helps = box.checked

    def _place(self, box: Control) -> None:
        self._setup.place(_index(box), here=not box.checked)
        self._update_options()

    def _choose_deck(self, box: Control) -> None:
        self._setup.deck = box.value if box.checked else self._setup.usual_deck

    def _type_name(self, event: Event) -> None:
        if closest(event.target, "input[type=text]") and (row := closest(event.target, ".chair")):
            self._chair(row).name = " ".join(field(row, "name").value.split())
            self._draw_places()

    def _start(self, _button: Control) -> None:
        save_id = self._deal(self._setup, self._names())
        self._setup.remember(self.page.switches.settings)
        self.page.go(routes.Resume(save_id))

    def _chair(self, element: Element) -> Chair:
        return self._setup.chairs[_index(element)]

    def _names(self) -> list[str]:
        return self._setup.names(_, number)

    def _draw(self) -> None:
        setup, rows = self._setup, []
        for index, chair in enumerate(setup.chairs):
            row = mark(label(clone("chair"), _("Player {number}", number=index + 1)), chair=index)
            slot(row, "kinds").append(*map(_robot_choice, ROBOT_NAMES))
            for radio in controls(row, "kind"):
                radio.name, radio.checked = f"kind-{index}", radio.value == (chair.bot or "")
            control(row, "youngest").checked = index == setup.youngest
            control(row, "helps").checked = chair.helps
            control(row, "remove").hidden = len(setup.chairs) == setup.seat_counts[0]
            rows.append(row)
        slot(self.root, "chairs").replaceChildren(*rows)
        control(self.root, "add").hidden = len(setup.chairs) == setup.seat_counts[-1]
        self._update()

    def _update(self) -> None:
        """Change the rows in place, so that the focus stays where it is."""
        rows = slot(self.root, "chairs").children
        for row, chair, name in zip(rows, self._setup.chairs, self._names(), strict=True):
            typed = field(row, "name")
            typed.placeholder, typed.value = name, "" if chair.bot else chair.name
            mark(control(row, "picture"), art=picture_of(chair.bot or chair.token))
            for for_people in (typed, control(row, "picture"), control(row, "helps")):
                for_people.disabled = bool(chair.bot)
        self._draw_places()
        self._update_options()

    def _draw_places(self) -> None:
        rows = []
        for index, (chair, name) in enumerate(zip(self._setup.chairs, self._names(), strict=True)):
            if not chair.bot:
                row = clone("place", text=_("{name} plays on another device", name=name))
                control(row, "elsewhere").checked = not chair.here
                rows.append(mark(row, chair=index))
        slot(self.root, "places").replaceChildren(*rows)
        slot(self.root, "by-message").hidden = len(rows) <= 1

    def _update_options(self) -> None:
        setup = self._setup
        for box in controls(self.root, "deck"):
            box.checked, box.disabled = box.value == setup.deck, box.value not in setup.decks()
        for box in controls(self.root, "rule"):
            box.checked = setup.has_rule(box.name)


def _robot_choice(level: str) -> Element:
    choice = clone("robot-choice", name=_(ROBOT_NAMES[level]))
    control(choice, "kind").value = level
    mark(slot(choice, "picture"), art=picture_of(level))
    return choice


def _index(element: Element) -> int:
    return int(data(element, "chair"))
