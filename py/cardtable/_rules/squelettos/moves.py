"""How the moves of Squelettos are written, and the events that they cause."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable._rules.protocol import Event
from cardtable._rules.refusal import AnyGame, IllegalMove
from cardtable._rules.squelettos.cards import CARDS_BY_NAME, Card

FLIP = "flip"
KEEP = "keep"
PUT_OUT = "discard"


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    card: Card


@dataclass(frozen=True, slots=True)
class Bust(Event):
    background: str


@dataclass(frozen=True, slots=True)
class Kept(Event):
    card: Card
    under: tuple[Card, ...]  # the other flipped cards, in the order that they go under the deck


@dataclass(frozen=True, slots=True)
class PutOut(Event):
    card: Card
    under: tuple[Card, ...]


def write_choice(verb: str, card: Card) -> str:
    return f"{verb}:{card}"


def read_choice(move: str) -> tuple[str, Card]:
    """Read a move that ends a turn."""
    verb, _, name = move.partition(":")
    if verb not in (KEEP, PUT_OUT) or name not in CARDS_BY_NAME:
        raise IllegalMove(AnyGame.NOT_A_MOVE, move=move)
    return verb, CARDS_BY_NAME[name]


def clash(flipped: Sequence[Card]) -> str | None:
    """Name the background that two flipped cards share. Only the last flip can make a pair."""
    backgrounds = [card.background for card in flipped]
    return backgrounds[-1] if len(set(backgrounds)) < len(backgrounds) else None


def moves_for(flipped: Sequence[Card], deck_size: int) -> list[str]:
    if clash(flipped):
        return [write_choice(PUT_OUT, card) for card in flipped if not card.closes]
    keeps = [write_choice(KEEP, card) for card in flipped]
    return [FLIP, *keeps] if deck_size else keeps
