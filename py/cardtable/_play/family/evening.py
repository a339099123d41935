"""Tonight: the games that the same people have played one after another."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardtable._levels import LEVELS
from cardtable._play.family.distinctions import Distinction, distinctions, feats_in, over_games
from cardtable._play.family.finishes import Finish
from cardtable._play.family.records import Form
from cardtable._play.store.documents import Document
from cardtable._play.store.library import Library

_LONGEST_BREAK = 4 * 60 * 60 * 1000  # milliseconds
_KEPT = 40


def _read(entries: dict[str, Any]) -> list[str]:
    return list(map(str, entries.get("ended_with", [])))


def _joined(earlier: list[str], later: list[str]) -> list[str]:
    return list(dict.fromkeys([*earlier, *later]))[-_KEPT:]


# The ids of the games after which an evening was ended.
EVENINGS = Document("evenings", _read, lambda ids: {"ended_with": ids}, _joined)


class Placing(NamedTuple):
    who: str  # a person's id, or a robot's level
    wins: int
    place: int


def places(scores: Sequence[int]) -> list[int]:
    """Rank from 1. Those who tie share a place."""
    return [1 + sum(other > score for other in scores) for score in scores]


class Evening:
    def __init__(self, library: Library, form: Form, game_id: str) -> None:
        """Gather the evening up to this game."""
        self._library, self._last = library, game_id
        ended = library.documents.get(EVENINGS)
        chain: list[Finish] = []
        for finish in reversed(form.latest()):
            if not chain:
                chain = [finish] if finish.id == game_id else []
            elif finish.company == chain[0].company:
                if finish.id in ended or chain[0].updated - finish.updated > _LONGEST_BREAK:
                    break
                chain.insert(0, finish)
        self.games = [finish for finish in chain if not finish.practice]

    def tally(self) -> list[Placing]:
        """List everyone who has played, the one with most wins first."""
        wins = Counter({who: 0 for finish in self.games for who in finish.company})
        for finish in self.games:
            wins.update({each.who: int(each.won) for each in finish.performances})
        ranked = sorted(wins, key=lambda who: (-wins[who], who in LEVELS))
        counts = [wins[who] for who in ranked]
        return list(map(Placing, ranked, counts, places(counts)))

    def distinctions(self) -> list[Distinction]:
        """Find one for each placing in the tally."""
        feats: dict[str, list[Counter[str]]] = {each.who: [] for each in self.tally()}
        for finish in self.games:
            # A game that is gone has only its result to give.
            if save := self._library.load_if_readable(finish.save_id):
                for each in finish.performances:
                    feats[each.who].append(feats_in(save.record, each.seat))
        joined = Counter(
            who
            for game in self.games
            for who in {*game.company, *(p.who for p in game.performances)}
        )
        return distinctions(list(map(over_games, feats.values())), [joined[who] for who in feats])

    def end(self) -> None:
        documents = self._library.documents
        documents.put(EVENINGS, _joined(documents.get(EVENINGS), [self._last]))
