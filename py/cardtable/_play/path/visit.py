"""A visit to a station's exercises, one after another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cardtable._levels import LEVELS
from cardtable._play.family.person import robot_player
from cardtable._play.path.progress import MOST_STARS, Stop
from cardtable._play.path.stations import Station
from cardtable._play.path.trial import Trial
from cardtable._play.pictures import Translate
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._play.store.storage import Memory, Storage
from cardtable._play.table.dealer import Dealer
from cardtable._play.table.sitting import Sitting
from cardtable._record import Player, Record
from cardtable._rules.refusal import Refusal


class Visit:
    def __init__(self, station: Station, stop: Stop, note: Callable[["Visit"], None]) -> None:
        """`note` is told of every change, before anyone sees it."""
        self.station, self._note = station, note
        self._exercises = station.exercises()
        self.stop = stop if stop.solved < len(self._exercises) else Stop()

    @property
    def stars(self) -> int:
        """Three for no slip at all, two for slips in up to half; none until it is over."""
        asked = sum(not exercise.is_shown for exercise in self._exercises)
        if self.stop.solved < len(self._exercises):
            return 0
        slips = len(self.stop.slips)
        return MOST_STARS if not slips else 2 if slips <= asked // 2 else 1

    def deal(self, pupil: Player, translate: Translate) -> Dealer:
        """Lay out the exercise that is due, with the moves that were made in it."""
        place = self.stop.solved
        exercise = self._exercises[place]
        goal = exercise.goal._replace(place=place, exercises=len(self._exercises))
        trial = Trial(exercise._replace(goal=goal))
        record = _seated(exercise.record, pupil, translate)
        with suppress(Refusal):  # a newer release may have had another exercise here
            for move in self.stop.moves:
                if not trial.goal(record).halts:
                    record = trial.play(record, move)

        def watch(sitting: Sitting) -> None:
            stop, record = self.stop, sitting.record
            if stop.solved != place:
                return
            has_slipped = sitting.hint is not None or trial.has_slipped(record)
            if has_slipped and not exercise.is_shown and place not in stop.slips:
                stop = stop._replace(slips=(*stop.slips, place))
            if trial.goal(record).is_solved:
                stop = stop._replace(solved=place + 1, moves=())
            else:
                stop = stop._replace(moves=record.moves[len(exercise.record.moves) :])
            if stop != self.stop:
                self.stop = stop
                self._note(self)

        return _WatchedDealer(record, trial, watch)


class _WatchedDealer(Dealer):
    """It has a library of its own, so an exercise is never among the saved games."""

    def __init__(self, record: Record, trial: Trial, watch: Callable[[Sitting], None]) -> None:
        library, seats = Library(Storage(Memory())), record.all_seats
        super().__init__(library, library.add(Save(record, seats, seen=len(record.moves))), trial)
        self._watch = watch

    def adopt(self, after: Sitting) -> None:
        super().adopt(after)
        self._watch(self.sitting)


def _seated(record: Record, pupil: Player, translate: Translate) -> Record:
    robots = (robot_player(level, translate) for level in LEVELS[2:])
    seats = range(len(record.players))
    players = tuple(pupil if seat == record.position.to_move else next(robots) for seat in seats)
    return replace(record, players=players, challenge=None)
