"""The game file: reading and checking one, writing one, and dealing a new one."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from random import Random, SystemRandom
from typing import TypeVar

from cardtable._levels import level_named
from cardtable._record.parsing import (
    BadFile,
    Entries,
    GameFileError,
    compact_json,
    decode,
    parse_json,
    plain,
    typed,
    wrong_value,
)
from cardtable._record.record import (
    FORMAT,
    REACTIONS,
    TOKENS,
    VERSION,
    Challenge,
    Player,
    Reaction,
    Record,
)
from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import (
    HEAD_START,
    HEAD_START_POINTS,
    Deal,
    HouseRules,
    Position,
    Rulebook,
    default_deck,
    with_head_start,
)
from cardtable._rules.refusal import AnyGame, BadDeal, IllegalMove

T = TypeVar("T")

FILE_LIMIT = 1_000_000
EXTRAS_LIMIT = 64_000
LONGEST_NAME = 40
_FIRST_TOKENS = 8  # what the key `token` can hold; further pictures go into `picture`

_KEYS = {"format", "version", "id", "game", "players", "rules", "practice", "moves"}
_ID = re.compile(r"[a-z0-9-]{1,64}")
_NOT_IN_A_NAME = r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]"


# Reading


def loads(data: str | bytes) -> Record:
    """Read a game file, or raise GameFileError."""
    text = decode(data, FILE_LIMIT)
    if text.strip() and not starts_as_file(text) and '"cardtable-' not in text:
        raise GameFileError(BadFile.NOT_A_GAME)
    return from_json(parse_json(text))


def starts_as_file(text: str) -> bool:
    """Whether the text begins as a JSON object does."""
    return bool(re.match(r'[\ufeff\s]*+\{\s*+(?:"|$)', text))


def from_json(value: object) -> Record:
    """Check a parsed game file and replay its moves, or raise GameFileError."""
    file = _open(value)
    game_id = file.required("id", str)
    if not _ID.fullmatch(game_id):
        raise wrong_value("id", game_id)
    game = plain(file.required("game", str))
    rulebook = rulebook_for(game)
    players = tuple(map(read_player, file.required("players", list)))
    rules = _read_rules(file.optional("rules", dict) or {}, rulebook, len(players))
    practice = bool(file.optional("practice", bool))
    deal = _read_deal(file, rulebook)
    moves = file.words("moves")
    try:
        start = rulebook.start(len(players), deal, rules)
    except BadDeal as refusal:
        raise GameFileError(refusal.cause, **refusal.details) from None
    extras = file.extras
    seats = range(len(players))
    seen_deal = _take_flag(extras, "seen_deal")
    hand_overs = _take_number(extras, "hand_overs", least=1) or 0
    challenge = _take(extras, "challenge", lambda value: _challenge(value, start, seats))
    invited = _take(extras, "invited", lambda value: _one_of(value, seats))
    reactions = _take(extras, "reaction", lambda value: _reactions(value, seats)) or {}
    _check_extras(extras, [*players, challenge.challenger] if challenge else players)
    return Record(
        id=game_id,
        game=game,
        players=players,
        rules=rules,
        deal=deal,
        moves=moves,
        position=_replay(start, moves),
        practice=practice,
        extras=extras,
        seen_deal=seen_deal,
        hand_overs=hand_overs,
        challenge=challenge,
        invited=invited,
        reaction=reactions.get(len(moves)),  # a release without reactions passes an old one on
    )


def rulebook_for(game: str) -> Rulebook:
    if game not in RULEBOOKS:
        raise GameFileError(AnyGame.UNKNOWN, name=game)
    return RULEBOOKS[game]


def read_player(value: object) -> Player:
    player = Entries("players", value, ("name", "bot", "token"))
    name = player.required("name", str)
    check_name(name)
    word = player.optional("bot", str)
    bot = None if word is None else level_named(plain(word))
    if word is not None and bot is None:
        raise GameFileError(AnyGame.UNKNOWN, name=plain(word))
    token = player.optional("token", int)
    if token is not None and token not in range(_FIRST_TOKENS):
        raise wrong_value("token", token)
    extras = player.extras
    if token is not None:
        further = TOKENS[token + _FIRST_TOKENS :: _FIRST_TOKENS]
        token = _take(extras, "picture", lambda value: _one_of(value, further)) or token
    return Player(
        name,
        bot,
        token,
        person=_take(extras, "person", _person),
        unnamed=_take_flag(extras, "unnamed"),
        stand_in=_take_flag(extras, "stand_in"),
        relieved=_take_number(extras, "relieved", least=0),
        helped=_take_flag(extras, "helped"),
        extras=extras,
    )


def check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST_NAME or re.search(_NOT_IN_A_NAME, name):
        raise GameFileError(BadFile.BAD_NAME, most=LONGEST_NAME)


def _open(value: object) -> Entries:
    """Check the format and its version, before all else: in another, anything may differ."""
    file = Entries("format", value if isinstance(value, dict) else {}, _KEYS | _deal_keys())
    name = file.known.get("format")
    if not isinstance(name, str) or plain(name) != FORMAT:
        raise GameFileError(BadFile.NOT_A_GAME)
    version = file.required("version", int)
    if version > VERSION:
        raise GameFileError(BadFile.NEWER_VERSION, version=version)
    if version < 1:
        raise wrong_value("version", version)
    return file


def _read_rules(value: object, rulebook: Rulebook, seats: int) -> HouseRules:
    given = Entries("rules", value, (*rulebook.HOUSE_RULES, HEAD_START))
    for name in given.extras:
        if plain(name) in given.known:
            raise GameFileError(BadFile.KEY_TWICE, key=plain(name))
        raise GameFileError(AnyGame.UNKNOWN, name=name)
    rules = {}
    for name, choices in rulebook.HOUSE_RULES.items():
        default = choices[0]
        choice = typed(name, given.known.get(name, default), type(default))
        rules[name] = plain(choice) if isinstance(choice, str) else choice
        if rules[name] not in choices:
            raise GameFileError(AnyGame.UNKNOWN, name=f"{name}: {choice}")
    return with_head_start(rules, _read_head_start(given, seats))


def _read_head_start(rules: Entries, seats: int) -> list[int]:
    given = rules.optional(HEAD_START, list)
    if given is None:
        return []
    if len(given) != seats or any(type(n) is not int or n not in HEAD_START_POINTS for n in given):
        raise GameFileError(BadFile.BAD_HEAD_START, most=HEAD_START_POINTS[-1])
    return given


def _deal_keys() -> set[str]:
    return {key for rulebook in RULEBOOKS.values() for key in rulebook.DEAL_KEYS}


def _read_deal(file: Entries, rulebook: Rulebook) -> Deal:
    for key, value in file.known.items():
        if key not in _KEYS and key not in rulebook.DEAL_KEYS:
            raise wrong_value(key, value)
    return {key: file.words(key) for key in rulebook.DEAL_KEYS}


def _take(extras: dict[str, object], key: str, read: Callable[[object], T | None]) -> T | None:
    """Take an optional key out of the extras.

    A value for which `read` gives None stays there, since a later release may have written it.
    """
    value = read(extras[key]) if key in extras else None
    if value is not None:
        del extras[key]
    return value


def _take_flag(extras: dict[str, object], key: str) -> bool:
    return bool(_take(extras, key, lambda value: value is True or None))


def _take_number(extras: dict[str, object], key: str, least: int) -> int | None:
    return _take(
        extras, key, lambda value: value if type(value) is int and value >= least else None
    )


def _one_of(value: object, numbers: range) -> int | None:
    return value if type(value) is int and value in numbers else None


def _reactions(value: object, seats: range) -> dict[int, Reaction] | None:
    """The reaction, by the count of moves that it was sent with."""
    match value:
        case [int(move_count), int(seat), str(picture)] if _one_of(seat, seats) is not None:
            return {move_count: Reaction(seat, picture)} if picture in REACTIONS else None
    return None


def _person(value: object) -> str | None:
    return value if isinstance(value, str) and _ID.fullmatch(value) else None


def _challenge(value: object, start: Position, seats: range) -> Challenge | None:
    try:
        given = Entries("challenge", value, ("challenger", "seat", "moves"))
        challenger = read_player(given.required("challenger", dict))
        challenge = Challenge(challenger, given.required("seat", int), given.words("moves"))
        finished = _replay(start, challenge.moves).to_move is None
    except GameFileError:
        return None
    is_valid = finished and challenge.seat in seats and _write_challenge(challenge) == value
    return challenge if is_valid else None


def _check_extras(extras: Mapping[str, object], players: Sequence[Player]) -> None:
    everyones = [extras, *(player.extras for player in players)]
    if not any(everyones):
        return
    # A game out of a save or from `deal` has not met a file's limits yet, and must be exportable.
    parse_json(compact_json({**extras, "players": everyones[1:]}))
    if sum(len(compact_json(own).encode()) for own in everyones if own) > EXTRAS_LIMIT:
        raise GameFileError(BadFile.TOO_MANY_EXTRAS, kilobytes=EXTRAS_LIMIT // 1000)


def _replay(position: Position, moves: Sequence[str]) -> Position:
    for number, move in enumerate(moves, start=1):
        try:
            position = position.play(move)
        except IllegalMove as reason:
            raise GameFileError(BadFile.ILLEGAL_MOVE, number=number, reason=reason) from None
    return position


# Writing


def dumps(record: Record) -> str:
    """The game file, with one line for each key, so that no extras swell it past the limit."""
    lines = (f"  {_json(key)}: {_json(value)}" for key, value in to_json(record).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def to_json(record: Record) -> dict[str, object]:
    unless_empty = {"rules": _write_rules(record.rules), "practice": record.practice}
    optional = {
        "seen_deal": record.seen_deal,
        "hand_overs": record.hand_overs or None,
        "challenge": record.challenge and _write_challenge(record.challenge),
        "invited": record.invited,
        "reaction": record.reaction and [len(record.moves), *record.reaction],
    }
    # Left out, a key would be replaced on reading by an extra that is spelled like it.
    lookalikes = set(map(plain, record.extras))
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "game": record.game,
        "players": [write_player(player) for player in record.players],
        **{key: value for key, value in unless_empty.items() if value or key in lookalikes},
        **{key: list(cards) for key, cards in record.deal.items()},
        "moves": list(record.moves),
        **_with_extras(optional, record.extras),
    }


def write_player(player: Player) -> dict[str, object]:
    token, picture = player.token, None
    if token is not None and token in TOKENS[_FIRST_TOKENS:]:
        token, picture = token % _FIRST_TOKENS, token
    own = {"name": player.name, "bot": player.bot, "token": token}
    optional = {
        "picture": picture,
        "person": player.person,
        "unnamed": player.unnamed,
        "stand_in": player.stand_in,
        "relieved": player.relieved,
        "helped": player.helped,
    }
    given = {key: value for key, value in own.items() if value is not None}
    return given | _with_extras(optional, player.extras)


def _with_extras(optional: Mapping[str, object], extras: Mapping[str, object]) -> dict[str, object]:
    """The optional keys that are set, then the extras that have other names."""
    given = {
        key: value for key, value in optional.items() if value is not None and value is not False
    }
    return given | {key: value for key, value in extras.items() if key not in given}


def _write_rules(rules: Mapping[str, object]) -> dict[str, object]:
    return {name: list(rule) if isinstance(rule, tuple) else rule for name, rule in rules.items()}


def _write_challenge(challenge: Challenge) -> dict[str, object]:
    return {
        "challenger": write_player(challenge.challenger),
        "seat": challenge.seat,
        "moves": list(challenge.moves),
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


# Dealing


def new_id(rng: Random | None = None) -> str:
    """A game's id, in the spelling that a link packs most tightly."""
    return (rng or SystemRandom()).randbytes(8).hex()


def new_person_id(rng: Random | None = None) -> str:
    """A person's id, in the spelling that a link packs most tightly."""
    return "".join((rng or SystemRandom()).choices("abcdefghijklmnopqrstuvwxyz0123456789", k=8))


def deal(
    game: str,
    players: Sequence[Player],
    rules: Mapping[str, object],
    *,
    deck: str | None = None,
    rng: Random | None = None,
    game_id: str | None = None,
) -> Record:
    """Shuffle and deal. The game goes through the reader, so none is made that it would refuse."""
    rulebook = rulebook_for(plain(game))
    if deck is None:
        deck = default_deck(rulebook)
    if deck not in rulebook.DECKS:
        raise ValueError(f"{game} has no deck {deck!r}")
    try:
        shuffled = rulebook.shuffle(len(players), rng or SystemRandom(), deck)
    except BadDeal as refusal:
        raise GameFileError(refusal.cause, **refusal.details) from None
    return from_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "id": game_id or new_id(),
            "game": game,
            "players": [write_player(player) for player in players],
            "rules": _write_rules(rules),
            **{key: list(cards) for key, cards in shuffled.items()},
            "moves": [],
        }
    )
