"""What a player did well: measured in each game, and put into one true sentence."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from cardtable._play.protocol import Text, counted
from cardtable._play.store.save import Summary
from cardtable._record import Record
from cardtable._rules.marshal import Cell, Won
from cardtable._rules.protocol import History
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos import Kept, PutOut, SquelettosPosition, Tally, tally


class Distinction(NamedTuple):
    art: str
    text: Text


class _Kind(NamedTuple):
    game: str | None  # in which it can be done; None for any
    art: str
    least: int  # that is worth a word
    superlative: Callable[[int], Text]
    plain: Callable[[int], Text]


# The most telling first.
_KINDS = {
    "line": _Kind(
        "marshal",
        "table/award-line",
        2,
        lambda n: counted("The longest line: {count} card", "The longest line: {count} cards", n),
        lambda n: counted("Won a line of {count} card", "Won a line of {count} cards", n),
    ),
    "flip": _Kind(
        "squelettos",
        "table/award-flip",
        3,
        lambda n: counted("The boldest flip: {count} card", "The boldest flip: {count} cards", n),
        lambda n: counted("Dared to flip {count} card", "Dared to flip {count} cards", n),
    ),
    "comeback": _Kind(
        None,
        "table/award-comeback",
        3,
        lambda n: counted(
            "The best comeback: {count} point", "The best comeback: {count} points", n
        ),
        lambda n: counted("Won from {count} point behind", "Won from {count} points behind", n),
    ),
    "lines": _Kind(
        "marshal",
        "table/award-line",
        2,
        lambda n: counted("The top collector: {count} line", "The top collector: {count} lines", n),
        lambda n: counted("Won {count} line", "Won {count} lines", n),
    ),
    "steady": _Kind(
        "squelettos",
        "table/award-steady",
        2,
        lambda n: counted(
            "The longest run with no bust: {count} turn",
            "The longest run with no bust: {count} turns",
            n,
        ),
        lambda n: counted(
            "{count} turn in a row with no bust", "{count} turns in a row with no bust", n
        ),
    ),
    "family": _Kind(
        "squelettos",
        "table/award-heart",
        3,  # everyone has their 1
        lambda n: counted(
            "The biggest family: {count} card", "The biggest family: {count} cards", n
        ),
        lambda n: counted("A family of {count} card", "A family of {count} cards", n),
    ),
    "score": _Kind(
        None,
        "table/award-heart",
        3,
        lambda n: counted("The best score: {count} point", "The best score: {count} points", n),
        lambda n: counted(
            "Scored {count} point in one game", "Scored {count} points in one game", n
        ),
    ),
}


class Feats(NamedTuple):
    """What one seat did in one game, by kind."""

    measured: Counter[str]
    unknown: frozenset[str] = frozenset()  # what a game without its moves cannot tell
    head_start: int = 0


def in_record(record: Record, seat: int) -> Feats:
    position, head_start = record.position, record.head_start[seat]
    measured = _in_moves(position.history, seat)
    measured["score"] = position.scores()[seat] - head_start
    if isinstance(position, SquelettosPosition):
        measured["family"] = _family_size(tally(position.families[seat], position.piles[seat]))
    # With a head start, the scores that the players saw do not tell who was really behind.
    if seat in record.winners() and not any(record.head_start):
        measured["comeback"] = _largest_deficit(record, seat)
    return Feats(+measured, head_start=head_start)


def in_result(summary: Summary, seat: int, tallies: Sequence[Tally]) -> Feats:
    """Measure a game whose moves are not here: it was cleared, or played with real cards."""
    head_start = summary.head_start[seat]
    measured = Counter(score=summary.scores[seat] - head_start)
    if tallies:
        measured["family"] = _family_size(tallies)
    possible = {name for name, kind in _KINDS.items() if kind.game in (None, summary.game)}
    return Feats(+measured, frozenset(possible - measured.keys()), head_start)


def _in_moves(history: History, seat: int) -> Counter[str]:
    measured, steady = Counter[str](), 0
    for event in (each for move in history for each in move if each.seat == seat):
        if isinstance(event, Won):
            for line in lines_in(event.cards):
                measured |= Counter(line=len(line), lines=measured["lines"] + 1)
        elif isinstance(event, Kept):
            steady += 1
            measured |= Counter(flip=len(event.under) + 1, steady=steady)
        elif isinstance(event, PutOut):
            steady = 0
    return measured


def lines_in(won: Iterable[Cell]) -> list[list[Cell]]:
    """Split a capture into its row and its column. The card just laid is first, and in both."""
    laid, *others = won
    lines = ([cell for cell in others if cell[axis] == laid[axis]] for axis in (1, 0))
    return [[laid, *line] for line in lines if line]


def _family_size(tallies: Iterable[Tally]) -> int:
    """Count the cards that the result marks as the player's own family."""
    return sum(each.own_family for each in tallies)


def _largest_deficit(record: Record, seat: int) -> int:
    position, largest = record.rewound(0).position, 0
    for move in record.moves:
        scores = position.scores()
        largest = max(largest, max(scores) - scores[seat])
        position = position.play(move)
    return largest


def went_well(feats: Feats) -> Distinction:
    """Name the most telling thing that a seat did in one game, without comparing it to others."""
    name = next(iter(_worthy(feats.measured, _KINDS)), None)
    if name is None:
        # Translators: praise for a player of any gender, as are all awards.
        return Distinction("table/award-heart", Text(N_("Played right to the end")))
    return _plain(name, feats.measured)


def distinctions(
    players: Sequence[Sequence[Feats]], joined: Sequence[int], uncredited: Sequence[Feats] = ()
) -> list[Distinction]:
    """Give each player one, from their feats in each game, or else for the games that they joined.

    No kind is named twice, or one child's would be a lesser copy of another's. `uncredited` are
    the feats of seats that count for nobody, which a superlative has to beat too.
    """
    totals = [_over_games(games) for games in players]
    everything = [*uncredited, *(game for games in players for game in games)]
    unknown = {name for game in everything for name in game.unknown}
    given: dict[int, Distinction] = {}
    unused = dict(_KINDS)
    for name, kind in _KINDS.items():
        counts = [total[name] for total in totals]
        best = max(counts)
        player = counts.index(best)
        rivals = [*counts[:player], *counts[player + 1 :], _over_games(uncredited)[name]]
        if name == "score":  # a result shows each score with its head start
            rivals += [
                each.measured[name] + each.head_start for each in everything if each.head_start
            ]
        if name not in unknown and kind.least <= best > max(rivals) and player not in given:
            given[player] = Distinction(kind.art, kind.superlative(best))
            del unused[name]

    # Whoever has the least to choose from chooses first.
    while choices := {
        player: names
        for player, total in enumerate(totals)
        if player not in given and (names := _worthy(total, unused))
    }:
        player = min(choices, key=lambda each: len(choices[each]))
        name = choices[player][0]
        given[player] = _plain(name, totals[player])
        del unused[name]
    return [given.get(player) or _for_joining_in(games) for player, games in enumerate(joined)]


def _over_games(games: Sequence[Feats]) -> Counter[str]:
    """Combine games: the sum of the lines, if all are known, and the best of each other feat."""
    total = Counter[str]()
    for game in games:
        total |= game.measured
    is_known = not any("lines" in game.unknown for game in games)
    total["lines"] = sum(game.measured["lines"] for game in games) if is_known else 0
    return total


def _worthy(measured: Counter[str], kinds: Mapping[str, _Kind]) -> list[str]:
    return [name for name, kind in kinds.items() if measured[name] >= kind.least]


def _plain(name: str, measured: Counter[str]) -> Distinction:
    return Distinction(_KINDS[name].art, _KINDS[name].plain(measured[name]))


def _for_joining_in(games: int) -> Distinction:
    text = counted("Joined in {count} game", "Joined in {count} games", games)
    return Distinction("table/award-heart", text)
