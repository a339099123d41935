"""The screen before the deal."""

from collections import Counter
from typing import TYPE_CHECKING

from cardtable._levels import ROBOT_NAMES
from cardtable._play.setup import Chair, Setup
from cardtable._rules import RULEBOOKS
from cardtable._web.dom import (
    DomEvent,
    Element,
    clone,
    closest,
    control,
    data,
    find,
    find_all,
    focus,
    label,
    mark,
    options,
    slot,
)
from cardtable._web.games import GAMES
from cardtable._web.players import PICTURE_NAMES
from cardtable._web.screen import Screen
from cardtable._web.words import _, number

if TYPE_CHECKING:
    from cardtable._web.app import App


class SetupScreen(Screen):
    def __init__(self, app: "App", game: str) -> None:
        super().__init__(app, clone("setup", title=_(GAMES[game].title)))
        self._setup = Setup.recall(game, app.settings)
        mark(slot(self.root, "cover"), art=f"{game}/cover")
        slot(self.root, "options").replaceWith(clone(f"{game}-options"))
        app.switches.show_in(self.root)
        self._draw()
        # What was chosen last time must not apply unseen.
        slot(self.root, "more").open = find(self.root, "details :checked") is not None

    def on_add(self, _button: Element) -> None:
        self._setup.add_chair()
        self._draw()
        added = slot(self.root, "chairs").lastElementChild
        focus(control(added, "picture"))
        added.scrollIntoView(options(block="nearest"))

    def on_remove(self, button: Element) -> None:
        self._setup.remove_chair(_index(button))
        self._draw()
        focus(control(self.root, "add"))

    def on_picture(self, button: Element) -> None:
        self._setup.next_picture(_index(button))
        self._update()

    def on_kind(self, radio: Element) -> None:
        self._chair(radio).bot = radio.value or None
        self._update()

    def on_youngest(self, radio: Element) -> None:
        self._setup.youngest = _index(radio)

    def on_helps(self, box: Element) -> None:
        self._chair(box).helps = box.checked

    def on_elsewhere(self, box: Element) -> None:
        self._setup.place(_index(box), here=not box.checked)
        self._update_options()

    def on_deck(self, box: Element) -> None:
        self._setup.deck = box.value if box.checked else "full"

    def on_rule(self, box: Element) -> None:
        self._setup.rules[box.name] = RULEBOOKS[self._setup.game].HOUSE_RULES[box.name][box.checked]

    def when_input(self, event: DomEvent) -> None:
        if field := closest(event.target, "input[type=text]"):
            self._chair(field).name = " ".join(field.value.split())
            self._draw_places()

    def on_start(self, _button: Element) -> None:
        save = self._setup.deal(self._names())
        self._setup.remember(self.app.settings)
        self.app.begin(save)

    def _chair(self, element: Element) -> Chair:
        return self._setup.chairs[_index(element)]

    def _names(self) -> list[str]:
        names, robots = [], Counter[str]()
        for chair in self._setup.chairs:
            if chair.bot:
                robots[chair.bot] += 1
                name, count = _(ROBOT_NAMES[chair.bot]), robots[chair.bot]
                names.append(f"{name} {number(count)}" if count > 1 else name)
            else:
                names.append(chair.name or _(PICTURE_NAMES[chair.token]))
        return names

    def _draw(self) -> None:
        setup, rows = self._setup, []
        for index, chair in enumerate(setup.chairs):
            row = mark(label(clone("chair"), _("Player {number}", number=index + 1)), chair=index)
            for radio in find_all(row, "[data-action=kind]"):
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
            field = slot(row, "name")
            field.placeholder, field.value = name, "" if chair.bot else chair.name
            mark(control(row, "picture"), art=f"players/{chair.bot or chair.token}")
            for for_people in (field, control(row, "picture"), control(row, "helps")):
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
        for box in find_all(self.root, "[data-action=deck]"):
            box.checked, box.disabled = box.value == setup.deck, box.value not in setup.decks()
        for box in find_all(self.root, "[data-action=rule]"):
            default = RULEBOOKS[setup.game].HOUSE_RULES[box.name][0]
            box.checked = setup.rules.get(box.name, default) != default


def _index(element: Element) -> int:
    return int(data(element.closest("[data-chair]"), "chair"))
