"""Reading a game file: check each entry, then replay the moves through the rules."""

import re
from collections.abc import Mapping, Sequence

from cardtable._levels import level_named
from cardtable._record.entries import Entries, plain, typed, wrong_value
from cardtable._record.errors import BadFile, GameFileError
from cardtable._record.record import FORMAT, TOKENS, VERSION, Player, Record
from cardtable._record.text import compact_json, decode, parse_json
from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import Deal, HouseRules, Position, Rulebook
from cardtable._rules.refusal import BadDeal, IllegalMove

FILE_LIMIT = 1_000_000
EXTRAS_LIMIT = 64_000
LONGEST_NAME = 40

_DEAL_KEYS = {key for rulebook in RULEBOOKS.values() for key in rulebook.DEAL_KEYS}
_KEYS = {"format", "version", "id", "game", "players", "rules", "practice", "moves", *_DEAL_KEYS}
_ID = re.compile(r"[a-z0-9-]{1,64}")
_NOT_IN_A_NAME = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def loads(data: str | bytes) -> Record:
    return from_json(parse_json(decode(data, FILE_LIMIT)))


def from_json(value: object) -> Record:
    file = _open(value)
    game_id = file.required("id", str)
    if not _ID.fullmatch(game_id):
        raise wrong_value("id", game_id)
    game = plain(file.required("game", str))
    rulebook = rulebook_for(game)
    players = tuple(map(read_player, file.required("players", list)))
    rules = _read_rules(file.optional("rules", dict) or {}, rulebook)
    practice = bool(file.optional("practice", bool))
    deal = _read_deal(file, rulebook)
    moves = file.words("moves")
    _check_extras(file.extras, players)
    try:
        position = _replay(rulebook.start(len(players), deal, rules), moves)
    except BadDeal as refusal:
        raise GameFileError(refusal.cause, **refusal.details) from None
    return Record(game_id, game, players, rules, deal, moves, position, practice, file.extras)


def rulebook_for(game: str) -> Rulebook:
    if game not in RULEBOOKS:
        raise GameFileError(BadFile.UNKNOWN_GAME, name=game)
    return RULEBOOKS[game]


def read_player(value: object) -> Player:
    player = Entries("players", value, ("name", "bot", "token"))
    name = player.required("name", str)
    check_name(name)
    word = player.optional("bot", str)
    bot = None if word is None else level_named(plain(word))
    if word is not None and bot is None:
        raise GameFileError(BadFile.UNKNOWN_LEVEL, name=plain(word))
    token = player.optional("token", int)
    if token is not None and token not in TOKENS:
        raise wrong_value("token", token)
    return Player(name, bot, token, player.extras)


def check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST_NAME or _NOT_IN_A_NAME.search(name):
        raise GameFileError(BadFile.BAD_NAME, most=LONGEST_NAME)


def _open(value: object) -> Entries:
    """Make sure of the format and its version first: in another, anything may differ."""
    file = Entries("format", value if isinstance(value, dict) else {}, _KEYS)
    name = file.known.get("format")
    if not isinstance(name, str) or plain(name) != FORMAT:
        raise GameFileError(BadFile.NOT_A_GAME)
    version = file.required("version", int)
    if version > VERSION:
        raise GameFileError(BadFile.NEWER_VERSION, version=version)
    if version < 1:
        raise wrong_value("version", version)
    return file


def _read_rules(value: object, rulebook: Rulebook) -> HouseRules:
    given = Entries("rules", value, rulebook.HOUSE_RULES)
    for name in given.extras:
        if plain(name) in given.known:
            raise GameFileError(BadFile.KEY_TWICE, key=plain(name))
        raise GameFileError(BadFile.UNKNOWN_RULE, name=name)
    rules = {}
    for name, choices in rulebook.HOUSE_RULES.items():
        default = choices[0]
        choice = typed(name, given.known.get(name, default), type(default))
        rules[name] = plain(choice) if isinstance(choice, str) else choice
        if rules[name] not in choices:
            raise GameFileError(BadFile.UNKNOWN_RULE, name=f"{name}: {choice}")
    return rules


def _read_deal(file: Entries, rulebook: Rulebook) -> Deal:
    for key, value in file.known.items():
        if key in _DEAL_KEYS and key not in rulebook.DEAL_KEYS:
            raise wrong_value(key, value)
    return {key: file.words(key) for key in rulebook.DEAL_KEYS}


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
