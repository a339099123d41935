"""Reading a save's summary without replaying its moves, which lists have no time for."""

import json
from functools import lru_cache

from cardtable._play.store.save import FORMAT, VERSION, as_listed, read_save
from cardtable._play.store.storage import object_in
from cardtable._play.store.summary import Summary
from cardtable._play.store.values import (
    count_in,
    hand_overs_in,
    head_start_in,
    open_envelope,
    players_in,
    points_in,
    seats_in,
)
from cardtable._record import GameFileError, from_json
from cardtable._record import record as game_file
from cardtable._record.entries import typed, wrong_value
from cardtable._record.reader import rulebook_for
from cardtable._rules.head_start import HEAD_START


def read_summary(save_id: str, text: str) -> Summary:
    try:
        return _stored_summary(save_id, open_envelope(object_in(text), FORMAT, VERSION))
    except GameFileError:
        return read_save(save_id, text).summary()


def _stored_summary(save_id: str, envelope: dict[str, object]) -> Summary:
    """Take from the summary only what a replay alone could tell, and the rest from the game."""
    file = open_envelope(envelope.get("game"), game_file.FORMAT, game_file.VERSION)
    stored = typed("summary", envelope.get("summary"), dict)
    players, move_count = players_in(file), len(typed("moves", file.get("moves"), list))
    seats = len(players)
    to_move = None if stored.get("to_move") is None else count_in(stored, "to_move")
    own = {"id": file.get("id"), "game": file.get("game"), "move_count": move_count}
    if any(stored.get(key) != value for key, value in own.items()) or (to_move or 0) >= seats:
        raise wrong_value("summary", stored)
    _check_cards(file, seats)
    stand_ins = seats_in(envelope, "stand_ins", seats)
    here = None if envelope.get("seats") is None else seats_in(envelope, "seats", seats)
    away = set() if here is None else {n for n, each in enumerate(players) if not each.bot} - here
    is_awaited = bool(away) if to_move is None else to_move in away
    return Summary(
        save_id=save_id,
        updated=count_in(envelope, "updated"),
        id=typed("id", file.get("id"), str),
        game=typed("game", file.get("game"), str),
        players=as_listed(players, stand_ins),
        move_count=move_count,
        to_move=to_move,
        scores=points_in(stored, "scores", seats) if to_move is None else (),
        practice=file.get("practice") is True,
        stand_ins=stand_ins,
        seen_deal=file.get("seen_deal") is True,
        head_start=head_start_in(typed("rules", file.get("rules", {}), dict), seats),
        deck_size=len(typed("deck", file.get("deck", []), list)),
        here=here or frozenset(),
        is_challenge=isinstance(file.get("challenge"), dict),
        hand_overs=hand_overs_in(file),
        unsent=max(0, move_count - count_in(envelope, "sealed")) if is_awaited else 0,
    )


def _check_cards(file: dict[str, object], seats: int) -> None:
    """Refuse a card or a house rule that we do not know, as a newer release's game may have."""
    game = typed("game", file.get("game"), str)
    rules = typed("rules", file.get("rules", {}), dict)
    cards = {key: typed(key, file.get(key), list) for key in rulebook_for(game).DEAL_KEYS}
    try:
        in_order = {key: sorted(each) for key, each in cards.items()}
    except TypeError:
        raise wrong_value("deck", cards) from None
    house_rules = {name: choice for name, choice in rules.items() if name != HEAD_START}
    _deal_unshuffled(seats, json.dumps({"game": game, "rules": house_rules, **in_order}))


@lru_cache(maxsize=256)  # unshuffled, a family's games are a few kinds of deal
def _deal_unshuffled(seats: int, entries: str) -> None:
    blank = {"format": game_file.FORMAT, "version": game_file.VERSION, "id": "-", "moves": []}
    from_json({**blank, "players": [{"name": "-"}] * seats, **json.loads(entries)})
