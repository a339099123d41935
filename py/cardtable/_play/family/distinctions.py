"""Something true and good to say of each player, taken from their moves."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from cardtable._play.protocol import Remark, counted
from cardtable._record import Record
from cardtable._rules.marshal.moves import Won
from cardtable._rules.squelettos.moves import Kept, PutOut


class Distinction(NamedTuple):
    art: str
    remark: Remark


class _Feat(NamedTuple):
    art: str
    least: int  # that is worth a word
    unmatched: Callable[[int], Remark]  # for someone who did better than all others
    plain: Callable[[int], Remark]


# The most telling first.
_FEATS = {
    "line": _Feat(
        "table/award-line",
        2,
        lambda n: counted("The longest line: {count} card", "The longest line: {count} cards", n),
        lambda n: counted("Won a line of {count} card", "Won a line of {count} cards", n),
    ),
    "flip": _Feat(
        "table/award-flip",
        2,
        lambda n: counted("The boldest flip: {count} card", "The boldest flip: {count} cards", n),
        lambda n: counted("Dared to flip {count} card", "Dared to flip {count} cards", n),
    ),
    "comeback": _Feat(
        "table/award-comeback",
        3,
        lambda n: counted(
            "The best comeback: {count} point", "The best comeback: {count} points", n
        ),
        lambda n: counted("Won from {count} point behind", "Won from {count} points behind", n),
    ),
    "lines": _Feat(
        "table/award-line",
        2,
        lambda n: counted("The top collector: {count} line", "The top collector: {count} lines", n),
        lambda n: counted("Won {count} line", "Won {count} lines", n),
    ),
    "steady": _Feat(
        "table/award-steady",
        2,
        lambda n: counted(
            "The most careful: {count} turn with no bust",
            "The most careful: {count} turns with no bust",
            n,
        ),
        lambda n: counted("{count} turn with no bust", "{count} turns with no bust", n),
    ),
    "family": _Feat(
        "table/award-heart",
        2,
        lambda n: counted(
            "The biggest family: {count} card", "The biggest family: {count} cards", n
        ),
        lambda n: counted(
            "Found {count} card of the family", "Found {count} cards of the family", n
        ),
    ),
    "score": _Feat(
        "table/trophy",
        3,
        lambda n: counted("The best score: {count} point", "The best score: {count} points", n),
        lambda n: counted(
            "Scored {count} point in one game", "Scored {count} points in one game", n
        ),
    ),
}


def feats_in(record: Record, seat: int) -> Counter[str]:
    """Measure what a seat did in one game."""
    feats, steady = +Counter(score=record.position.scores()[seat]), 0
    for event in (each for move in record.position.history for each in move if each.seat == seat):
        if isinstance(event, Won):
            feats |= Counter(line=len(event.cards), lines=feats["lines"] + 1)
        elif isinstance(event, Kept):
            steady += 1
            feats |= Counter(flip=len(event.under) + 1, steady=steady)
            feats["family"] += event.card.family == record.deal["families"][seat]
        elif isinstance(event, PutOut):
            steady = 0
    if seat in record.winners():
        position = record.rewound(0).position
        for move in record.moves:
            scores = position.scores()
            feats |= Counter(comeback=max(scores) - scores[seat])
            position = position.play(move)
    return feats


def over_games(games: Iterable[Counter[str]]) -> Counter[str]:
    """Lines add up. Of all else, the best counts."""
    feats = Counter[str]()
    for game in games:
        feats |= game + Counter(lines=feats["lines"])
    return feats


def distinctions(feats: Sequence[Mapping[str, int]], played: Sequence[int]) -> list[Distinction]:
    """Give each player one. No feat is named twice, or one child's would be a lesser copy."""
    given: dict[int, Distinction] = {}
    unused = dict(_FEATS)
    for name, feat in _FEATS.items():
        counts = [each.get(name, 0) for each in feats]
        best = max(counts)
        if best >= feat.least and counts.count(best) == 1 and counts.index(best) not in given:
            given[counts.index(best)] = Distinction(feat.art, feat.unmatched(best))
            del unused[name]

    def worthy(player: int) -> list[str]:
        return [name for name, feat in unused.items() if feats[player].get(name, 0) >= feat.least]

    # Whoever has the least to choose from chooses first.
    while waiting := [each for each in range(len(feats)) if each not in given and worthy(each)]:
        player = min(waiting, key=lambda each: len(worthy(each)))
        feat = unused.pop(name := worthy(player)[0])
        given[player] = Distinction(feat.art, feat.plain(feats[player][name]))
    return [given.get(player) or _for_joining_in(count) for player, count in enumerate(played)]


def _for_joining_in(games: int) -> Distinction:
    remark = counted("Joined in {count} game", "Joined in {count} games", games)
    return Distinction("table/award-heart", remark)
