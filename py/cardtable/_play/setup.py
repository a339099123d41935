"""The choices made before a deal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from cardtable._levels import LEVELS
from cardtable._play.save import Save
from cardtable._play.settings import Settings
from cardtable._record import TOKENS, GameFileError, Player, deal
from cardtable._record.entries import typed, wrong_value
from cardtable._rules import RULEBOOKS


@dataclass(slots=True)
class Chair:
    token: int
    name: str = ""  # empty: named after the picture, in the language of the day
    bot: str | None = None
    helps: bool = False
    here: bool = True


@dataclass(slots=True)
class Setup:
    game: str
    chairs: list[Chair] = field(
        default_factory=lambda: [Chair(0, helps=True), Chair(1, bot="easy")]
    )
    youngest: int = 0
    deck: str = "full"
    rules: dict[str, str | bool] = field(default_factory=dict)

    @classmethod
    def recall(cls, game: str, settings: Settings) -> Self:
        """Return the last set-up of this game, or else bring the players from another."""
        setup, remembered = cls(game), settings.setups
        with suppress(GameFileError):  # whatever is damaged falls back on its default
            last = typed(game, remembered.get(game) or next(iter(remembered.values()), None), dict)
            chairs = [_read_chair(chair) for chair in typed("chairs", last.get("chairs"), list)]
            if len(chairs) >= setup.seat_counts[0]:
                setup.chairs = chairs[: setup.seat_counts[-1]]
            if last.get("youngest") in range(len(setup.chairs)):
                setup.youngest = typed("youngest", last["youngest"], int)
            if last.get("deck") in setup.decks():
                setup.deck = last["deck"]
            rules = typed("rules", last.get("rules"), dict)
            for rule, choices in RULEBOOKS[game].HOUSE_RULES.items():
                if rules.get(rule) in choices:
                    setup.rules[rule] = choices[choices.index(rules[rule])]
        return setup

    def remember(self, settings: Settings) -> None:
        choices = asdict(self)
        settings.setups = {**settings.setups, choices.pop("game"): choices}

    @property
    def seat_counts(self) -> range:
        return RULEBOOKS[self.game].DECKS["full"]

    @property
    def people(self) -> list[Chair]:
        return [chair for chair in self.chairs if not chair.bot]

    def decks(self) -> list[str]:
        """List the decks that serve this many players."""
        decks = RULEBOOKS[self.game].DECKS
        return [deck for deck, counts in decks.items() if len(self.chairs) in counts]

    def add_chair(self) -> None:
        self.chairs.append(Chair(self._free_token(after=-1)))
        if self.deck not in self.decks():
            self.deck = "full"

    def remove_chair(self, index: int) -> None:
        del self.chairs[index]
        self.youngest = 0 if index == self.youngest else self.youngest - (index < self.youngest)

    def next_picture(self, index: int) -> None:
        self.chairs[index].token = self._free_token(after=self.chairs[index].token)

    def place(self, index: int, *, here: bool) -> None:
        """Say whether a player sits at this device or plays by message."""
        first_by_message = not here and all(chair.here for chair in self.people)
        self.chairs[index].here = here
        if first_by_message and "short" in self.decks():
            self.deck = "short"  # every turn costs a message

    def deal(self, names: Sequence[str]) -> Save:
        """Deal with the youngest in the first seat, or raise GameFileError."""
        named = [replace(chair, name=name) for chair, name in zip(self.chairs, names, strict=True)]
        seated = named[self.youngest :] + named[: self.youngest]
        players = [Player(chair.name, chair.bot, chair.token) for chair in seated]
        by_message = len(self.people) > 1  # the only person has nobody to send it to
        here = [chair.here or chair.bot or not by_message for chair in seated]
        return Save(
            deal(self.game, players, self.rules, deck=self.deck),
            seats=frozenset(seat for seat in range(len(seated)) if here[seat]),
            helps=frozenset(seat for seat, chair in enumerate(seated) if chair.helps),
        )

    def _free_token(self, after: int) -> int:
        free = set(TOKENS) - {chair.token for chair in self.chairs}
        return min(free, key=lambda token: (token <= after, token))


def _read_chair(value: object) -> Chair:
    stored = typed("chairs", value, dict)
    if stored.get("token") not in TOKENS or stored.get("bot") not in (None, *LEVELS):
        raise wrong_value("chairs", stored)
    return Chair(
        token=typed("token", stored["token"], int),
        name=typed("name", stored.get("name"), str),
        bot=stored.get("bot"),
        helps=typed("helps", stored.get("helps"), bool),
        here=typed("here", stored.get("here"), bool),
    )
