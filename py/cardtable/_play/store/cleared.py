"""What is kept of a finished game that has been cleared to make room."""

from cardtable._play.store.storage import object_in
from cardtable._play.store.summary import Summary
from cardtable._play.store.values import (
    count_in,
    hand_overs_in,
    head_start_in,
    players_in,
    points_in,
    seats_in,
)
from cardtable._record.entries import typed
from cardtable._record.text import compact_json
from cardtable._record.writer import write_player


def write_cleared(summary: Summary) -> str:
    """Write what the records need of a finished game, to be kept in its place."""
    optional = {
        "head_start": any(summary.head_start) and summary.head_start,
        "practice": summary.practice,
        "seen_deal": summary.seen_deal,
        "challenge": summary.is_challenge,
        "hand_overs": summary.hand_overs,
    }
    return compact_json(
        {
            "id": summary.id,
            "game": summary.game,
            "updated": summary.updated,
            "players": [write_player(player) for player in summary.players],
            "move_count": summary.move_count,
            "scores": summary.scores,
            "deck_size": summary.deck_size,
            "seats": sorted(summary.here),
            **{key: value for key, value in optional.items() if value},
        }
    )


def read_cleared(save_id: str, text: str) -> Summary:
    kept = object_in(text)
    players = players_in(kept)
    stand_ins = frozenset(seat for seat, player in enumerate(players) if player.stand_in)
    return Summary(
        save_id=save_id,
        updated=count_in(kept, "updated"),
        id=typed("id", kept.get("id"), str),
        game=typed("game", kept.get("game"), str),
        players=players,
        move_count=count_in(kept, "move_count"),
        to_move=None,
        scores=points_in(kept, "scores", len(players)),
        practice=kept.get("practice") is True,
        stand_ins=stand_ins,
        seen_deal=kept.get("seen_deal") is True,
        head_start=head_start_in(kept, len(players)),
        deck_size=count_in(kept, "deck_size"),
        here=seats_in(kept, "seats", len(players)),
        is_challenge=kept.get("challenge") is True,
        hand_overs=hand_overs_in(kept),
        cleared=True,
    )
