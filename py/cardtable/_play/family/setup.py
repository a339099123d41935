"""The choices made before a deal."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from cardtable._levels import EASY, LEVELS, ROBOT_NAMES
from cardtable._play.games import GAMES
from cardtable._play.pictures import PICTURE_NAMES
from cardtable._play.store.save import Save
from cardtable._play.store.settings import Settings
from cardtable._record import TOKENS, GameFileError, Player, deal
from cardtable._record.entries import typed, wrong_value
from cardtable._rules.protocol import default_deck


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
    chairs: list[Chair] = field(default_factory=lambda: [Chair(0, helps=True), Chair(1, bot=EASY)])
    youngest: int = 0
    deck: str = ""  # empty: the usual one
    rules: dict[str, str | bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.deck = self.deck or self.usual_deck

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
            for rule, choices in GAMES[game].rules.HOUSE_RULES.items():
                if rules.get(rule) in choices:
                    setup.rules[rule] = choices[choices.index(rules[rule])]
        return setup

    def remember(self, settings: Settings) -> None:
        choices = asdict(self)
        settings.setups = {**settings.setups, choices.pop("game"): choices}

    @property
    def usual_deck(self) -> str:
        return default_deck(GAMES[self.game].rules)

    @property
    def seat_counts(self) -> range:
        return GAMES[self.game].rules.DECKS[self.usual_deck]

    @property
    def people(self) -> list[Chair]:
        return [chair for chair in self.chairs if not chair.bot]

    def decks(self) -> list[str]:
        """List the decks that serve this many players."""
        decks = GAMES[self.game].rules.DECKS
        return [deck for deck, counts in decks.items() if len(self.chairs) in counts]

    def add_chair(self) -> None:
        self.chairs.append(Chair(self._free_token(after=-1)))
        if self.deck not in self.decks():
            self.deck = self.usual_deck

    def remove_chair(self, index: int) -> None:
        del self.chairs[index]
        self.youngest = 0 if index == self.youngest else self.youngest - (index < self.youngest)

    def next_picture(self, index: int) -> None:
        self.chairs[index].token = self._free_token(after=self.chairs[index].token)

    def place(self, index: int, *, here: bool) -> None:
        """Say whether a player sits at this device or plays by message."""
        first_by_message = not here and all(chair.here for chair in self.people)
        self.chairs[index].here = here
        quick = GAMES[self.game].quick_deck
        if first_by_message and quick and quick in self.decks():
            self.deck = quick  # every turn costs a message

    def set_rule(self, rule: str, *, on: bool) -> None:
        self.rules[rule] = GAMES[self.game].rules.HOUSE_RULES[rule][on]

    def has_rule(self, rule: str) -> bool:
        usual = GAMES[self.game].rules.HOUSE_RULES[rule][0]
        return self.rules.get(rule, usual) != usual

    def names(self, translate: Callable[[str], str], numeral: Callable[[int], str]) -> list[str]:
        """Name everyone, those who have typed nothing included."""
        names, robots = [], Counter[str]()
        for chair in self.chairs:
            if chair.bot:
                robots[chair.bot] += 1
                name, count = translate(ROBOT_NAMES[chair.bot]), robots[chair.bot]
                names.append(f"{name} {numeral(count)}" if count > 1 else name)
            else:
                names.append(chair.name or translate(PICTURE_NAMES[chair.token]))
        return names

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
