"""The board of Squelettos: the deck, the flipped cards, and those put out."""

from collections.abc import Iterator
from itertools import accumulate

from cardtable._play.squelettos.arrangement import Arrangement, LastMove
from cardtable._rules.squelettos.cards import DECK
from cardtable._rules.squelettos.moves import FLIP, KEEP, read_choice
from cardtable._web.browser.dom import Element, box_of, data, find, slot, the
from cardtable._web.browser.markup import clone, enable, fill, label, mark
from cardtable._web.browser.motion import is_still
from cardtable._web.browser.sound import Tune
from cardtable._web.browser.words import _, ngettext, number, percent, worded
from cardtable._web.games.board import Board, Winnings
from cardtable._web.games.painter import Change
from cardtable._web.games.squelettos.cards import (
    back,
    card_name,
    colour_name,
    example,
    face,
    tallied,
)
from cardtable._web.games.squelettos.flips import Flips
from cardtable._web.games.squelettos.peeking import Peeking
from cardtable._web.games.squelettos.piles import own_pile, seat_details
from cardtable._web.games.stage import Stage


class SquelettosBoard(Board[Arrangement]):
    can_lie_flat = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._root = clone("squelettos-board")
        stage.area.prepend(self._root)
        self._deck, self._bin = slot(self._root, "deck"), slot(self._root, "bin")
        self._flips = Flips(slot(self._root, "flips"))
        self._peeking = Peeking(stage, slot(self._root, "secret"))
        self.actions = {
            "choose": lambda card: stage.play(data(card, "choice")),
            **self._peeking.actions,
        }
        self.listeners = self._peeking.listeners

    def draw(self, change: Change[Arrangement]) -> None:
        old, cards = change.old, change.new.arrangement
        self._draw_deck(cards)
        self._flips.draw(old, change.new)
        if cards.glimpsed != (old and old.arrangement.glimpsed):
            self._peeking.draw(cards.glimpsed)
        mark(self._root, bust=bool(cards.bust))
        one = cards.piles[cards.own].cards[0] if cards.own is not None else None
        if cards.tells_family and cards.own is not None and one and not cards.remark:
            self.stage.say(self._peeking.tell_family(cards.own, one))
        else:
            self.stage.say(worded(cards.remark))
        if change.is_move and cards.last and cards.last.verb == FLIP:
            mark(self._flips.buttons[cards.last.card], awaited=True)
        elif change.is_move and cards.last:
            mark(self._flips.leaving[cards.last.card], chosen=True)
        if not _flies(change):  # what is hidden now must go at once
            self._draw_piles(change)

    def finish(self, change: Change[Arrangement]) -> None:
        if change.is_move and change.new.arrangement.last:
            self._animate(change.new.arrangement.last)
        if _flies(change):
            self._draw_piles(change)

    def deal(self) -> None:
        deck = box_of(self._deck)
        for seat in range(len(self.model.seats)):
            self.stage.fly(back(of_a_one=True), deck, self.stage.seat_box(seat), delay=seat * 0.12)

    def next_control(self) -> Element | None:
        may_flip = self.model.arrangement.may_flip
        return self._deck if may_flip else find(self._root, ".flipped[data-move]")

    def last_move_in_words(self) -> str:
        last, bust = self.model.arrangement.last, self.model.arrangement.bust
        if last is None:
            return ""
        who = {"name": self.model.seats[last.seat].name, "card": card_name(last.card)}
        if last.verb == KEEP:
            return _("{name} keeps: {card}.", **who)
        if last.verb != FLIP:
            return _("{name} puts out: {card}.", **who)
        flips = _("{name} flips: {card}.", **who)
        if not bust:
            return flips
        return f"{flips} " + _("Bust! Two backgrounds are {colour}.", colour=colour_name(bust))

    def name_move(self, move: str) -> str:
        if move == FLIP:
            return _("Flip")
        verb, card = read_choice(move)
        offer = _("Keep") if verb == KEEP else _("Put out")
        return _("{offer}: {card}", offer=offer, card=card_name(card))

    def faces(self) -> Iterator[Element]:
        return map(face, DECK)

    def cards_to_come(self) -> list[Element]:
        return [face(card) for card in self.model.arrangement.open_deck]

    @staticmethod
    def winnings(arrangement: Arrangement, seat: int) -> Winnings:
        entries, pile = arrangement.piles[seat].tallies, clone("tallies")
        pile.append(*map(tallied, entries))
        return Winnings(pile, list(accumulate(entry.points for entry in entries)))

    illustrate = staticmethod(example)

    def _draw_deck(self, cards: Arrangement) -> None:
        size, advice = cards.deck_size, self.model.advice
        enable(self._deck, cards.may_flip)
        fill(self._deck, size=number(size))
        mark(self._deck, empty=not size, ready=cards.may_flip)
        mark(self._deck, pointed_at=advice and advice.move == FLIP)
        told = ngettext("Flip. {count} card in the deck.", "Flip. {count} cards in the deck.", size)
        label(self._deck, told)

        chance, share = slot(self._root, "chance"), cards.bust_chance
        chance.hidden = share is None
        slot(chance, "meter").setAttribute("value", str(share or 0))
        fill(chance, percent="" if share is None else percent(share))

    def _draw_piles(self, change: Change[Arrangement]) -> None:
        (old, new), cards = change, change.new.arrangement
        self._flips.sweep()
        if old is None or old.arrangement.put_out != cards.put_out:
            slot(self._bin, "out").replaceChildren(*map(face, cards.put_out))
        changed = [
            seat
            for seat, pile in enumerate(cards.piles)
            if old is None
            or (old.arrangement.piles[seat], old.seats[seat]) != (pile, new.seats[seat])
        ]
        for seat in changed:
            self.stage.seat_details(seat).replaceChildren(seat_details(new, seat))
        if old is None or old.arrangement.own != cards.own or cards.own in changed:
            self.stage.tray.replaceChildren(*own_pile(new))

    def _animate(self, last: LastMove) -> None:
        stage, deck = self.stage, box_of(self._deck)
        if last.verb == FLIP:
            button = self._flips.buttons[last.card]
            stage.fly(back(), deck, box_of(the(button, ".card")))
            mark(button, awaited=False, turning=True)
            stage.speaker.play(Tune.BUST if self.model.arrangement.bust else Tune.FLIP)
            return
        kept = last.verb == KEEP
        end = stage.seat_box(last.seat) if kept else box_of(the(self._bin, ".lid"))
        starts = {card: box_of(the(each, ".card")) for card, each in self._flips.leaving.items()}
        for card, start in starts.items():
            if card == last.card:
                stage.fly(mark(face(card), swept=True), start, end, delay=0.15)
            else:
                stage.fly(face(card), start, deck)
        stage.speaker.play(Tune.KEEP if kept else Tune.PUT_OUT)


def _flies(change: Change[Arrangement]) -> bool:
    return change.is_move and not is_still()


BOARD = SquelettosBoard
