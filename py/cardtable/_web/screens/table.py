"""Draws any screen that has a board: a game in play, an exercise, or a look back.

Of the screen's own template only the elements with `data-part` are redrawn, round the board.
"""

from collections.abc import Generator
from importlib import import_module
from typing import Protocol

from js import document

from cardtable._play.app.core import Shown
from cardtable._play.protocol import Text
from cardtable._play.table.model import Model
from cardtable._web.browser import motion, words
from cardtable._web.browser.dom import (
    Box,
    Element,
    box_of,
    find,
    find_all,
    focus,
    parse,
    set_data,
    slot,
    template_source,
    the,
)
from cardtable._web.browser.sound import Sound, buzz
from cardtable._web.browser.tasks import in_slices
from cardtable._web.browser.words import _, worded
from cardtable._web.games.stage import Board, Change, Stage, card
from cardtable._web.page.display import Display, Page, morph
from cardtable._web.page.template import render

_CALL_DELAY = 0.5  # seconds, so that it does not drown the sound of the last move
_CLEARANCE = 48  # pixels between the last touch and whatever lifts a curtain


class BoardView(Protocol):
    @property
    def model(self) -> Model[object]: ...

    @property
    def refusal(self) -> Text | None: ...


class TableDisplay(Display[BoardView]):
    def __init__(self, page: Page, shown: Shown, root: Element) -> None:
        super().__init__(page, shown, root)
        model = self.view.model
        self._is_in_play = root.hasAttribute("data-move-count")
        self._parts = [(part, part.outerHTML) for part in find_all(root, "[data-part]")]
        self._attributes = _attributes_of(root)
        self._markup = ""
        self._drawn: Model[object] | None = None
        self._pointed: Element | None = None
        self._stage = stage = Stage(page, set_data(root, game=model.game), self.tasks, model)
        module = import_module(f"cardtable._web.games.{model.game}.board")
        self._board: Board[object] = module.BOARD(stage)
        if not self._is_in_play:
            stage.default_line = self._board.last_move_in_words
        self.actions = {
            **self._board.actions,
            "repeat": lambda _face: stage.repeat(),
            "aloud": self._switch_voice_on,
        }
        self.listeners = self._board.listeners.copy()
        self.listeners["animationend"] = stage.flights.remove_landed
        self.listeners["scroll"] = lambda _event: self._board.measure()

    def enter(self) -> None:
        self.draw(self.shown, answers_tap=True)
        self.tasks.start("art", in_slices(self._load_art()))
        if self._is_in_play and not self.view.model.move_count:
            self._stage.after_paint(self._deal)

    def draw(self, shown: Shown, *, answers_tap: bool = False) -> None:
        self.shown = shown
        change = Change(self._drawn, self.view.model)
        self._drawn = change.new
        self._stage.follow(change, self.view.refusal)
        was_watching = "data-watching" in self._attributes
        self._draw_parts()
        if "data-calls" in self._attributes:
            self._call(change)
        if was_watching and "data-watching" not in self._attributes:
            change = Change(None, change.new)  # the table comes into view only now
        self._turn_to_the_player()
        self._board.follow(change.old)
        self._point_at_a_control()
        if self.view.refusal:
            self._stage.refuse(self.view.refusal)
        if self._is_in_play:
            self._announce(change)
        elif answers_tap:
            self.root.scrollTop = 0  # the tap may have been in a list below the table
        if change.is_new_moment and change.new.curtain is not None:
            set_data(self.root, curtain="unplaced")
        # No layout is read in a tap's handler. A move that has started a motion is drawn after it.
        if answers_tap and (motion.is_still() or not change.is_move):
            self._stage.after_paint(lambda: self._settle(change))
        else:
            self._settle(change)

    def finish_drawing(self) -> None:
        self._stage.finish()

    def resized(self) -> None:
        self._board.measure()

    def uncovered(self) -> None:
        self._stage.after_paint(self._place_curtain)

    def _switch_voice_on(self, _button: Element) -> None:
        self.page.act("aloud", "")
        self._stage.repeat()

    def _draw_parts(self) -> None:
        markup = render(self.shown, template_source, words)
        before, self._markup = self._markup, markup
        if not before or markup == before:
            return
        new = parse(markup)
        attributes = _attributes_of(new)
        for name in self._attributes.keys() - attributes.keys():
            self.root.removeAttribute(name)
        for name, value in attributes.items() - self._attributes.items():
            self.root.setAttribute(name, value)
        self._attributes = attributes
        for index, fresh in enumerate(find_all(new, "[data-part]")):
            part, old_markup = self._parts[index]
            if (new_markup := fresh.outerHTML) != old_markup:
                self._parts[index] = part, new_markup
                morph(part, fresh, moves_focus=False)  # which would read the layout
        self.play_sound(find(self.root, "[data-sound]") or self.root)

    def _turn_to_the_player(self) -> None:
        """Turn a tablet that lies flat towards whoever is on, if that is a person here."""
        model, stage = self.view.model, self._stage
        facing = None
        if "data-flat" in self._attributes:
            on = None if model.on is None else model.seats[model.on]
            facing = on.side if on and on.here else stage.facing or 0
        if facing != stage.facing:
            stage.facing = facing
            set_data(self.root, facing=facing)
            self.page.dialogs.face(facing)

    def _point_at_a_control(self) -> None:
        advice = self.view.model.advice
        if self._pointed is not None:
            set_data(self._pointed, pointed=False)
        action = advice.control if advice else ""
        self._pointed = find(self.root, f'[data-action="{action}"]') if action else None
        if self._pointed is not None:
            set_data(self._pointed, pointed=True)

    def _announce(self, change: Change[object]) -> None:
        """Tell screen readers what has happened."""
        (old, new), announce, board = change, self.page.announce, self._board
        if old and new.move_count < old.move_count:
            announce(_("The move is taken back."))
        elif change.is_move and old:
            told = f"{board.last_move_in_words()} {board.where(new.shown[-1])}".strip()
            announce(told if old.on == new.on else f"{told} {worded(new.prompt)}")
        elif change.is_new_moment:
            announce(worded(new.prompt))
        elif new.advice and new.advice.move and old and old.advice != new.advice:
            announce(f"{board.name_move(new.advice.move)} {board.where(new.advice.move)}")

    def _call(self, change: Change[object]) -> None:
        """Tell whoever has put their phone down that their turn has come."""
        if change.new.may_move and not (change.old and change.old.may_move):
            self.page.speaker.play(Sound.YOUR_TURN, _CALL_DELAY)
            buzz()

    def _settle(self, change: Change[object]) -> None:
        """Do what needs the layout."""
        self._board.measure()
        if change.is_new_moment:
            self._place_curtain()
        if self.page.dialogs.is_open:
            return
        if change.is_new_moment and self._is_in_play and (target := self._next_control()):
            focus(target)
        elif not self.root.contains(document.activeElement):
            focus(find(self.root, "[autofocus], h1[tabindex]") or slot(self.root, "seats"))

    def _next_control(self) -> Element | None:
        if self.view.model.may_move and "data-watching" not in self._attributes:
            return self._board.next_control()
        return find(self.root, "[autofocus], .waiting button")

    def _place_curtain(self) -> None:
        """Keep the part that lifts a curtain away from the last touch, which may come again."""
        if (curtain := find(self.root, ".curtain")) is None:
            return
        touch = self.page.last_touch()
        for place in ("whole", "end", "start"):
            set_data(self.root, curtain=place)
            if touch is None or not _grown(box_of(the(curtain, "button"))).holds(*touch):
                return

    def _deal(self) -> None:
        self.page.speaker.play(Sound.SHUFFLE)
        self._board.deal()

    def _load_art(self) -> Generator[None, None, None]:
        """Have the browser parse each picture now, and not when its card comes into play."""
        for face in self._board.faces():
            self._stage.flights.layer.append(copy := card(face))
            box_of(copy)
            copy.remove()
            yield


def _attributes_of(element: Element) -> dict[str, str]:
    return {name: str(element.getAttribute(name)) for name in element.getAttributeNames()}


def _grown(box: Box) -> Box:
    return box._replace(width=box.width + 2 * _CLEARANCE, height=box.height + 2 * _CLEARANCE)


DISPLAY = TableDisplay
