"""The board of Squelettos: the deck, the flipped cards, and those put out."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardtable._rules.protocol import Event
from cardtable._rules.squelettos.cards import DECK, Card
from cardtable._rules.squelettos.moves import (
    FLIP,
    KEEP,
    Bust,
    Flipped,
    Kept,
    PutOut,
    clash,
    read_choice,
)
from cardtable._rules.squelettos.scoring import tally
from cardtable._rules.squelettos.view import SquelettosView
from cardtable._web.board import Board, Scene, Winnings
from cardtable._web.dom import Element, box_of, clone, data, enable, fill, label, mark, slot
from cardtable._web.motion import is_still
from cardtable._web.sound import Tune
from cardtable._web.squelettos.cards import back, card_name, colour_name, example, face, tallied
from cardtable._web.squelettos.flips import Flips, warning
from cardtable._web.squelettos.peeking import Peeking
from cardtable._web.squelettos.piles import own_pile, seat_details
from cardtable._web.stage import Stage
from cardtable._web.words import _, ngettext, number, percent


class SquelettosBoard(Board[SquelettosView]):
    can_lie_flat = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._root = clone("squelettos-board")
        stage.area.prepend(self._root)
        self._deck, self._bin = slot(self._root, "deck"), slot(self._root, "bin")
        self._flips = Flips(slot(self._root, "flips"))
        self._peeking = Peeking(stage, slot(self._root, "secret"))
        self._can_flip = False
        self._put_out: tuple[Card, ...] | None = None
        self._piles: tuple[object, ...] = ()

    def parts(self) -> list[object]:
        return [self, self._peeking]

    def draw(self, events: Sequence[Event]) -> None:
        scene, view = self.scene, self.scene.view
        self._draw_deck(scene)
        self._flips.draw(scene)
        self._peeking.draw(scene)
        mark(self._root, bust=bool(clash(view.flipped)))
        self.stage.say(self._advice())
        for event in events:
            self._await(event)
        if not events or is_still():  # no flight is due, and what is hidden now must go at once
            self.finish(())

    def finish(self, events: Sequence[Event]) -> None:
        for event in events:
            self._animate(event)
        self._flips.sweep()
        self._draw_put_out(self.scene.view.put_out)
        self._draw_piles(self.scene)

    def deal(self) -> None:
        deck = box_of(self._deck)
        for seat in range(len(self.stage.players)):
            self.stage.fly(back(of_a_one=True), deck, self.stage.seat_box(seat), delay=seat * 0.12)

    def next_control(self) -> Element | None:
        if self._can_flip:
            return self._deck
        return next(button for button in self._flips.buttons.values() if data(button, "move"))

    def on_choose(self, button: Element) -> None:
        self.play(data(button, "choice"))

    def describe(self, event: Event, name: str) -> str:
        match event:
            case Flipped(card=card):
                return _("{name} flips: {card}.", name=name, card=card_name(card))
            case Bust(background=background):
                return _("Bust! Two backgrounds are {colour}.", colour=colour_name(background))
            case Kept(card=card):
                return _("{name} keeps: {card}.", name=name, card=card_name(card))
            case PutOut(card=card):
                return _("{name} puts out: {card}.", name=name, card=card_name(card))
        return ""

    def name_move(self, move: str) -> str:
        if move == FLIP:
            return _("Flip")
        verb, card = read_choice(move)
        offer = _("Keep") if verb == KEEP else _("Put out")
        return _("{offer}: {card}", offer=offer, card=card_name(card))

    @staticmethod
    def faces() -> Iterator[Element]:
        return map(face, DECK)

    @staticmethod
    def cards_to_come(view: SquelettosView) -> list[Element]:
        return [face(card) for card in (*view.unflipped, *view.under)]

    @staticmethod
    def winnings(view: SquelettosView, seat: int) -> Winnings:
        entries = tally(str(view.families[seat]), view.piles[seat])
        pile = clone("tallies")
        pile.append(*map(tallied, entries))
        return Winnings(pile, list(accumulate(entry.points for entry in entries)))

    illustrate = staticmethod(example)

    def _advice(self) -> str:
        scene, view = self.scene, self.scene.view
        if clash(view.flipped) and scene.active:
            return _("Bust! Two backgrounds match. Tap a card to put it out.")
        if clash(view.flipped):
            return _("Bust! Two backgrounds match. One card is put out.")
        if not scene.active:
            return ""
        # The only person at a device gets no first look, and is told instead.
        if view.seat is not None and not view.piles[view.seat] and not view.flipped:
            return self._peeking.tell_family(view)
        return warning(view) if scene.helps else ""

    def _draw_deck(self, scene: Scene[SquelettosView]) -> None:
        view, size = scene.view, scene.view.deck_size
        self._can_flip = scene.active and FLIP in view.legal_moves()
        enable(self._deck, self._can_flip)
        fill(self._deck, size=number(size))
        mark(self._deck, empty=not size, ready=self._can_flip, pointed_at=scene.pointing_at == FLIP)
        told = ngettext("Flip. {count} card in the deck.", "Flip. {count} cards in the deck.", size)
        label(self._deck, told)

        chance = slot(self._root, "chance")
        shown = scene.helps and self._can_flip and bool(view.flipped)
        share = view.bust_chance() if shown else 0
        chance.hidden = not shown
        slot(chance, "meter").value = share
        fill(chance, percent=percent(share) if shown else "")

    def _draw_put_out(self, cards: tuple[Card, ...]) -> None:
        if cards != self._put_out:
            self._put_out = cards
            slot(self._bin, "out").replaceChildren(*map(face, cards))

    def _draw_piles(self, scene: Scene[SquelettosView]) -> None:
        view, stage = scene.view, self.stage
        piles = (
            view.piles,
            view.families,
            view.to_move,
            scene.helps,
            list(scene.peeks),
            stage.players,
        )
        if piles != self._piles:
            self._piles = piles
            for seat, player in enumerate(stage.players):
                stage.seat_details(seat).replaceChildren(seat_details(scene, seat, player.name))
            stage.tray.replaceChildren(*own_pile(scene, stage.pictures))

    def _await(self, event: Event) -> None:
        """Make room for the card that is about to fly in, or light the one about to fly off."""
        match event:
            case Flipped(card=card):
                mark(self._flips.buttons[card], awaited=True)
            case Kept(card=card) | PutOut(card=card):
                mark(self._flips.leaving[card], chosen=True)

    def _animate(self, event: Event) -> None:
        stage, deck = self.stage, box_of(self._deck)
        match event:
            case Flipped(card=card):
                button = self._flips.buttons[card]
                stage.fly(back(), deck, box_of(button.firstElementChild))
                mark(button, awaited=False, turning=True)
                stage.app.speaker.play(Tune.FLIP)
            case Bust():
                stage.app.speaker.play(Tune.BUST)
            case Kept(card=card) | PutOut(card=card):
                kept = isinstance(event, Kept)
                end = stage.seat_box(event.seat) if kept else box_of(self._bin.firstElementChild)
                leaving = self._flips.leaving.items()
                starts = {each: box_of(button.firstElementChild) for each, button in leaving}
                for each, start in starts.items():
                    if each == card:
                        stage.fly(mark(face(card), swept=True), start, end, delay=0.15)
                    else:
                        stage.fly(face(each), start, deck)
                stage.app.speaker.play(Tune.KEEP if kept else Tune.PUT_OUT)
