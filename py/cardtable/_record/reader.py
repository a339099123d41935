"""Reading a game file: check each entry, then replay the moves through the rules."""

import re
from collections.abc import Mapping, Sequence

from cardtable._levels import level_named
from cardtable._record.comforts import claim, claim_count, claim_flag
from cardtable._record.entries import Entries, plain, typed, wrong_value
from cardtable._record.errors import BadFile, GameFileError
from cardtable._record.record import FORMAT, TOKENS, VERSION, Challenge, Player, Record
from cardtable._record.text import compact_json, decode, parse_json
from cardtable._record.writer import write_challenge
from cardtable._rules import RULEBOOKS
from cardtable._rules.head_start import HEAD_START, HEAD_START_POINTS, with_head_start
from cardtable._rules.protocol import Deal, HouseRules, Position, Rulebook
from cardtable._rules.refusal import BadDeal, IllegalMove

FILE_LIMIT = 1_000_000
EXTRAS_LIMIT = 64_000
LONGEST_NAME = 40

_KEYS = {"format", "version", "id", "game", "players", "rules", "practice", "moves"}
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
    rules = _read_rules(file.optional("rules", dict) or {}, rulebook, len(players))
    practice = bool(file.optional("practice", bool))
    deal = _read_deal(file, rulebook)
    moves = file.words("moves")
    try:
        start = rulebook.start(len(players), deal, rules)
    except BadDeal as refusal:
        raise GameFileError(refusal.cause, **refusal.details) from None
    extras = file.extras
    seen_deal = claim_flag(extras, "seen_deal")
    hand_overs = claim_count(extras, "hand_overs", least=1) or 0
    challenge = claim(extras, "challenge", lambda value: _challenge(value, start, len(players)))
    invited = claim(extras, "invited", lambda value: _seat(value, len(players)))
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
    )


def _seat(value: object, seats: int) -> int | None:
    return value if type(value) is int and value in range(seats) else None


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
    extras = player.extras
    return Player(
        name,
        bot,
        token,
        person=claim(extras, "person", _person),
        unnamed=claim_flag(extras, "unnamed"),
        stand_in=claim_flag(extras, "stand_in"),
        relieved=claim_count(extras, "relieved", least=0),
        helped=claim_flag(extras, "helped"),
        extras=extras,
    )


def check_name(name: str) -> None:
    if not 1 <= len(name) <= LONGEST_NAME or _NOT_IN_A_NAME.search(name):
        raise GameFileError(BadFile.BAD_NAME, most=LONGEST_NAME)


def _open(value: object) -> Entries:
    """Make sure of the format and its version first: in another, anything may differ."""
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
        raise GameFileError(BadFile.UNKNOWN_RULE, name=name)
    rules = {}
    for name, choices in rulebook.HOUSE_RULES.items():
        default = choices[0]
        choice = typed(name, given.known.get(name, default), type(default))
        rules[name] = plain(choice) if isinstance(choice, str) else choice
        if rules[name] not in choices:
            raise GameFileError(BadFile.UNKNOWN_RULE, name=f"{name}: {choice}")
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


def _person(value: object) -> str | None:
    return value if isinstance(value, str) and _ID.fullmatch(value) else None


def _challenge(value: object, start: Position, seats: int) -> Challenge | None:
    try:
        given = Entries("challenge", value, ("challenger", "seat", "moves"))
        challenger = read_player(given.required("challenger", dict))
        challenge = Challenge(challenger, given.required("seat", int), given.words("moves"))
        finished = _replay(start, challenge.moves).to_move is None
    except GameFileError:
        return None
    ours = finished and challenge.seat in range(seats) and write_challenge(challenge) == value
    return challenge if ours else None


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
