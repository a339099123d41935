"""The games that the app has. Whatever else needs to know them asks here."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from cardtable._rules import RULEBOOKS, marshal, squelettos
from cardtable._rules.protocol import Deal, Event, Rulebook
from cardtable._rules.refusal import N_

if TYPE_CHECKING:
    from cardtable._bots import Players
    from cardtable._play.protocol import Presenter


class Game(NamedTuple):
    """A game. Its other parts are found by its name, so that the start need not load them."""

    name: str  # of its modules, and in files, templates and art
    title: str
    rules: Rulebook
    quick_deck: str | None = None  # for fewer turns, as when each one costs a message
    first_deal: Callable[[Deal, int], Deal] | None = None  # reorders a deal for a beginner
    celebrated: tuple[type[Event], ...] = ()  # the next move waits while these are shown

    def robots(self) -> "Players":
        return import_module(f"cardtable._bots.{self.name}")

    def presenter(self) -> "Presenter":
        return import_module(f"cardtable._play.{self.name}")


GAMES: dict[str, Game] = {}


def declare(game: Game) -> None:
    GAMES[game.name] = game
    RULEBOOKS[game.name] = game.rules


# Translators: a game's name. Keep it, or spell it in your script.
declare(Game("marshal", N_("Marshal"), marshal, "short", marshal.deal_twins, (marshal.Won,)))
# Translators: a game's name. Keep it, or spell it in your script.
declare(Game("squelettos", N_("Squelettos"), squelettos, first_deal=squelettos.deal_low_cards))
