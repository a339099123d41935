"""Finished games as the records see them: each once, and each seat somebody's or nobody's."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable._levels import LEVELS
from cardtable._play.family.roster import Roster, marks_of
from cardtable._play.store.summary import Summary
from cardtable._record import Player


class Performance(NamedTuple):
    """How one player did in one game."""

    who: str  # a person's id, or a robot's level
    seat: int
    score: int
    earned: int  # the score without the head start
    won: bool
    helped: bool


class Finish(NamedTuple):
    id: str
    save_id: str
    game: str
    updated: int
    performances: Sequence[Performance]  # of those for whom the game counts
    company: Sequence[str]  # the people who sat down to it, sorted
    share: float  # cards of the deck for each seat, which margins grow with
    practice: bool
    is_challenge: bool

    @property
    def people(self) -> list[Performance]:
        return [each for each in self.performances if each.who not in LEVELS]

    @property
    def strongest_robot(self) -> Performance | None:
        robots = (each for each in self.performances if each.who in LEVELS)
        return max(robots, key=lambda each: LEVELS.index(each.who), default=None)


def finishes(summaries: Sequence[Summary], roster: Roster) -> list[Finish]:
    """List the games, the earliest first. Of copies that differ, the first to end counts."""
    first: dict[str, Summary] = {}
    for summary in sorted(summaries, key=lambda summary: (summary.updated, summary.save_id)):
        first.setdefault(summary.id, summary)
    tables = {summary.players for summary in first.values()}
    owners = {players: _owners(players, roster) for players in tables}
    return [_finish(summary, owners[summary.players]) for summary in first.values()]


def is_relieved(summary: Summary, seat: int) -> bool:
    """Tell whether a robot has moved for this seat's person."""
    player = summary.players[seat]
    # The first release noted only that a seat was handed over, and did not count how often.
    return player.relieved is not None or (player.stand_in and not summary.hand_overs)


def had_help(summary: Summary, seat: int) -> bool:
    if not summary.practice or summary.seen_deal or summary.hand_overs:
        return summary.players[seat].helped
    # The first release noted help for the game as a whole, so there it may have been anyone's.
    return summary.players[seat].helped or not any(each.helped for each in summary.players)


def _owners(players: Sequence[Player], roster: Roster) -> list[str | None]:
    people = (roster.get(mark) if mark else None for mark in marks_of(players))
    return [person.id if person else None for person in people]


def _finish(summary: Summary, owners: Sequence[str | None]) -> Finish:
    counted: dict[str, Performance] = {}
    best = max(summary.scores)
    for seat, (owner, score) in enumerate(zip(owners, summary.scores, strict=True)):
        who = owner or summary.players[seat].bot
        if not who or is_relieved(summary, seat):
            continue
        # Two seats are one player's after a merge, or with two robots of a kind.
        if who not in counted or not counted[who].won:
            earned, helped = score - summary.head_start[seat], had_help(summary, seat)
            counted[who] = Performance(
                who, seat, score, earned, won=score == best, helped=bool(owner) and helped
            )
    return Finish(
        summary.id,
        summary.save_id,
        summary.game,
        summary.updated,
        performances=list(counted.values()),
        company=sorted(set(filter(None, owners))),
        share=max(summary.deck_size, 1) / len(owners),
        practice=summary.seen_deal,
        is_challenge=summary.is_challenge,
    )
