"""What would make the next game an even one: a fitting robot, and a head start."""

from collections.abc import Iterable, Mapping, Sequence

from cardtable._levels import LEVELS
from cardtable._play.family.finishes import Finish
from cardtable._rules.head_start import HEAD_START_POINTS

_IN_A_ROW = 2  # wins that bring the next robot, and losses that bring the one before
_MARGINS = 15  # the latest games of two players that count
_FEWEST_MARGINS = 2  # one game may be luck
_SMALLEST_OFFER = 2


def key(*names: str) -> str:
    return " ".join(names)


def suited_robots(finishes: Iterable[Finish]) -> dict[str, str]:
    """Find the robot for each `key(game, person)`, from games with the earliest first."""
    rungs: dict[str, int] = {}
    runs: dict[str, tuple[int, bool, int]] = {}
    for finish in finishes:
        robot = finish.strongest_robot
        if robot is None or finish.practice or finish.is_challenge:
            continue
        rung = LEVELS.index(robot.who)
        for own in finish.people:
            won, whose = own.score >= robot.score, key(finish.game, own.who)
            if won and own.earned < robot.earned:  # the head start has made this robot fit
                rungs[whose], runs[whose] = rung, (rung, won, 0)
                continue
            *before, length = runs.get(whose, (rung, won, 0))
            length = length + 1 if before == [rung, won] else 1
            runs[whose] = rung, won, length
            if length >= _IN_A_ROW:
                rungs[whose] = min(rung + 1, len(LEVELS) - 1) if won else max(rung - 1, 0)
            else:  # so one brave try against the champion changes nothing
                rungs[whose] = (max if won else min)(rungs.get(whose, 0), rung)
    return {whose: LEVELS[rung] for whose, rung in rungs.items()}


def margins(finishes: Iterable[Finish]) -> dict[str, list[float]]:
    """List for each `key(game, person, rival)` how far the person fell behind, per card."""
    found: dict[str, list[float]] = {}
    for finish in finishes:
        for own in () if finish.practice else finish.people:
            for rival in finish.performances:
                if rival is not own:
                    behind = (rival.earned - own.earned) / finish.share
                    found.setdefault(key(finish.game, own.who, rival.who), []).append(behind)
    return {pair: [round(each, 3) for each in behind[-_MARGINS:]] for pair, behind in found.items()}


def head_start(
    known: Mapping[str, Sequence[float]], game: str, players: Sequence[str], deck_size: int
) -> list[int]:
    """Give each person what they usually lack against the rival who beats them by most.

    The median, because that many points would have turned half of those games.
    """

    def points(who: str) -> int:
        histories = (known.get(key(game, who, rival), ()) for rival in players)
        usual = [_median(behind) for behind in histories if len(behind) >= _FEWEST_MARGINS]
        lacking = round(max(usual, default=0) * deck_size / len(players))
        return min(lacking, HEAD_START_POINTS[-1]) if lacking >= _SMALLEST_OFFER else 0

    return list(map(points, players))


def _median(values: Sequence[float]) -> float:
    """The module `statistics` would take longer to import than all of set-up."""
    ordered, middle = sorted(values), len(values) // 2
    return (ordered[middle] + ordered[~middle]) / 2
