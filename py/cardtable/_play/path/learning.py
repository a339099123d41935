"""One person on one game's path: where they are, what they enter, and what they have earned."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from cardtable._bots.advice import Slip
from cardtable._play.family.people import People, Person, robot_player, seats_of
from cardtable._play.path import stations
from cardtable._play.path.exercise import ExerciseMode, ExerciseSession
from cardtable._play.path.progress import (
    MOST_STARS,
    Learner,
    Missed,
    Place,
    Progress,
    merged,
)
from cardtable._play.path.stations import SYLLABUSES, Station, stations_of
from cardtable._play.pictures import Translate
from cardtable._play.protocol import Text, counted
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save, Summary
from cardtable._play.table.state import State
from cardtable._record import Player, deal, to_json
from cardtable._rules.protocol import HEAD_START

_PUPIL = 0  # their seat in a game against a station's robot
_POINTS_A_LOSS, _MOST_POINTS = 3, 15  # of head start, so that no robot bars the path for good
_STATIONS_BEFORE_DAILY = 3
_OWN_MISSES = 3  # in a handful of puzzles


class Stars(NamedTuple):
    """For the template `stars`."""

    won: int

    @property
    def pictures(self) -> tuple[str, ...]:
        return ("path/star",) * self.won + ("path/star-empty",) * (MOST_STARS - self.won)

    @property
    def label(self) -> Text:
        return counted("{count} star", "{count} stars", self.won)


class Marker(NamedTuple):
    """A station as a screen shows it to one person."""

    id: str
    title: Text
    picture: str
    sticker: str
    stars: int
    chapter: int
    has_sticker: bool
    is_open: bool = True
    is_next: bool = False

    @property
    def rating(self) -> Stars:
        return Stars(self.stars)


class Overview(NamedTuple):
    """What a person's corner shows of one game."""

    next: Marker | None  # None once every station has a star
    today: Marker | None  # the puzzle of the day; None for a beginner
    stars: int
    stickers: tuple[str, ...]  # the pictures of those that are won, in the path's order


class StationRun:
    """One go at a station: its exercises in turn, and the stars that they earn."""

    def __init__(
        self, station: Station, place: Place, store: "Callable[[StationRun], object]"
    ) -> None:
        """`store` is called after each change of place, before anyone sees the change."""
        self.station, self.place, self._store = station, place, store
        self.exercises = station.exercises()

    @property
    def is_finished(self) -> bool:
        return self.place.solved >= len(self.exercises)

    @property
    def stars(self) -> int:
        """Three for no slip, two for slips in up to half of the exercises, and else one."""
        slips = len(self.place.slips)
        return MOST_STARS if not slips else 2 if slips <= self.place.solved // 2 else 1

    def session(self, pupil: Player, translate: Translate = str) -> ExerciseSession:
        """Lay out the exercise that is due, with the moves that were made in it."""
        due = self.place.solved
        mode = ExerciseMode(self.exercises[due], due, len(self.exercises))
        session = ExerciseSession(mode, pupil, translate, self.place.moves, self._follow)
        self._follow(mode, session.state)  # in case the stored moves solve today's exercise
        return session

    def _follow(self, mode: ExerciseMode, state: State) -> None:
        place, record = self.place, state.record
        if place.solved != mode.place:
            return
        if (state.hint is not None or mode.has_slipped(record)) and mode.place not in place.slips:
            place = place._replace(slips=(*place.slips, mode.place))
        if mode.goal(record).is_solved:
            place = place._replace(solved=place.solved + 1, moves=())
        else:
            place = place._replace(moves=mode.moves_in(record))
        if place != self.place:
            self.place = place
            self._store(self)


class LearningPath(Learner):
    """One person's way along one game's path.

    Every call starts from what is stored, so that two tabs never undo each other's changes.
    """

    def __init__(self, library: Library, people: People, person: Person, game: str) -> None:
        super().__init__(library, people, person, game)
        self._stations = stations_of(game)

    # What there is to show

    def markers(self) -> tuple[Marker, ...]:
        """List the stations in order."""
        progress = merged(self._progress(), self._earned_in_games())
        ids = [station.id for station in self._stations]
        passed = (place + 1 for place, each in enumerate(ids) if progress.stars.get(each))
        entered = [place for place, each in enumerate(ids) if each in progress.entered]
        reach = max((0, *passed, *entered))
        last = max(entered, key=lambda place: (progress.entered[ids[place]], place), default=0)
        due = next((each for each in ids[last:] + ids if not progress.stars.get(each)), None)
        return tuple(
            _marker(station, progress)._replace(is_open=place <= reach, is_next=station.id == due)
            for place, station in enumerate(self._stations)
        )

    def overview(self) -> Overview:
        markers, progress = self.markers(), self._progress()
        today = None
        if self.game in SYLLABUSES and markers[_STATIONS_BEFORE_DAILY].is_open:
            day = date.fromtimestamp(self._library.now() / 1000)  # noqa: DTZ012 - the local date
            today = _marker(stations.daily(self.game, day), progress)
        stars = {**progress.stars, **{marker.id: marker.stars for marker in markers}}
        return Overview(
            next=next((marker for marker in markers if marker.is_next), None),
            today=today,
            stars=sum(stars.values()),
            stickers=tuple(marker.sticker for marker in markers if marker.has_sticker),
        )

    def station(self, station_id: str) -> Station | None:
        """Find a station by its id, on the path or beside it."""
        on_the_path = next((each for each in self._stations if each.id == station_id), None)
        if on_the_path or self.game not in SYLLABUSES:
            return on_the_path
        kind, _, name = station_id.partition("-")
        turn = self._progress().stops.get(station_id, Place()).round
        if kind == stations.DAILY:
            with suppress(ValueError):
                return stations.daily(self.game, date.fromisoformat(name))
        if kind == stations.PRACTICE and name in SYLLABUSES[self.game].practice:
            return stations.practice(self.game, Slip(name), [*self._waiting(name).values()], turn)
        topic = next((each for each in stations.topics_of(self.game) if each.id == name), None)
        if kind == stations.PUZZLES and topic:
            return stations.more_puzzles(self.game, topic, turn)
        return None

    # Lessons and puzzles

    def enter(self, station: Station) -> None:
        """Begin a station, unless it is under way. One that is locked is skipped to."""
        progress = merged(self._progress(), self._earned_in_games())
        if station in self._stations and not progress.stars.get(station.id):
            latest = max(progress.entered.values(), default=0)
            self._add(Progress(entered={station.id: latest + 1}))
        if not station.level and (run := self.run(station)).is_finished:
            self._add(Progress(stops={station.id: Place(run.place.round + 1)}))

    def enter_practice(self, slip: Slip, misses: Iterable[tuple[str, int]]) -> str:
        """Begin the puzzles against a slip, and return their station's id.

        `misses` are their own, each a save's id and the number of moves before it. The first
        that they have not solved yet are stored, unless the handful is under way.
        """
        station = stations.practice(self.game, slip, [*self._waiting(slip).values()])
        self.enter(station)
        progress, waiting = self._progress(), self._waiting(slip)
        place = progress.stops.get(station.id, Place())
        for save_id, count in misses if place == Place(place.round) else ():
            if len(waiting) >= _OWN_MISSES:
                break
            save = self._library.load_if_readable(save_id)
            if save and count < len(save.record.moves):
                key = f"{slip}/{save.record.id}/{count}"
                if key not in progress.missed:
                    waiting[key] = to_json(save.record.rewound(count + 1))
        self._add(Progress(missed=waiting))
        return station.id

    def _waiting(self, slip: str) -> dict[str, Missed]:
        """Return the stored misses of one kind that are to be asked next."""
        missed = self._progress().missed.items()
        files = [(key, file) for key, file in missed if file and key.startswith(f"{slip}/")]
        return dict(files[:_OWN_MISSES])

    def run(self, station: Station) -> StationRun:
        """Return their latest go at a station's exercises, which may be finished."""
        place = self._progress().stops.get(station.id, Place())
        return StationRun(station, place, self._store_run)

    def _store_run(self, run: StationRun) -> None:
        name, own = run.station.id, self._own_progress()
        # Put in place, not merged: taking a move back leads to an earlier place.
        own = own._replace(stops={**own.stops, name: run.place})
        if run.is_finished:
            kind, _, slip = name.partition("-")
            asked = dict.fromkeys(self._waiting(slip) if kind == stations.PRACTICE else ())
            own = merged(own, Progress(stars={name: run.stars}, missed=asked))
        self._put(own)

    # Games against robots

    def duel(self, station: Station) -> Save | None:
        """Return their game against a station's robot, until its result has been seen."""
        progress = self._progress()
        ids = {key for key, at in progress.duels.items() if at == station.id} - {*progress.results}
        games = (each for each in (self._library.summaries() if ids else ()) if each.id in ids)
        return next(
            filter(None, (self._library.load_if_readable(it.save_id) for it in games)), None
        )

    def close_duel(self, duel: Save) -> int:
        """Note that a finished game's result has been seen, and return its stars."""
        self.store_earnings(duel.summary())
        self._add(Progress(results={duel.record.id: (stars := stars_for(duel.summary()))}))
        return stars

    def head_start(self, station: Station) -> int:
        """Return the points with which they begin their next game against a station's robot."""
        progress = self._progress()
        results = [
            progress.results.get(key) for key, at in progress.duels.items() if at == station.id
        ]
        points = min(results.count(0) * _POINTS_A_LOSS, _MOST_POINTS)
        return 0 if progress.stars.get(station.id) else points

    def store_earnings(self, only: Summary | None = None) -> None:
        """Store what one finished game has earned, or all of them, so that it outlasts the game."""
        self._add(self._earned_in_games(only))

    def deal_duel(self, station: Station, translate: Translate = str) -> None:
        """Deal a game against a station's robot, unless there is one."""
        if station.level is None or self.duel(station):
            return
        library, points = self._library, self.head_start(station)
        players = [self.person.player(translate), robot_player(station.level, translate)]
        rules = {HEAD_START: [points, 0]} if points else {}
        record = deal(self.game, players, rules, rng=library.random, game_id=library.new_id())
        helps = frozenset({_PUPIL} if self.person.helps else ())
        library.add(Save(record, seats=record.all_seats, helps=helps))
        self._add(Progress(duels={record.id: station.id}))

    def _earned_in_games(self, only: Summary | None = None) -> Progress:
        duels, stars, beaten = self._progress().duels, dict[str, int](), set[str]()
        for game, seat in self._with_their_seat([only] if only else self._library.finished()):
            if (at := duels.get(game.id)) and (won := stars_for(game)):
                stars[at] = max(won, stars.get(at, 0))
            if game.players[seat].relieved is None:
                seated = zip(game.players, game.scores, strict=True)
                behind = (player for player, score in seated if score < game.scores[seat])
                beaten.update(each.bot for each in behind if each.bot and not each.stand_in)
        return Progress(stars=stars, beaten=frozenset(beaten))

    def _with_their_seat(self, finished: Iterable[Summary]) -> Iterator[tuple[Summary, int]]:
        games = [each for each in finished if each.game == self.game]
        seated = self._people.at_each(map(seats_of, games))
        for game in games:
            for seat, person in enumerate(seated[seats_of(game)]):
                if person and person.id == self.person.id:
                    yield game, seat


def _marker(station: Station, progress: Progress) -> Marker:
    stars = progress.stars.get(station.id, 0)
    return Marker(
        id=station.id,
        title=Text(station.title),
        picture=station.picture,
        sticker=station.sticker,
        stars=stars,
        chapter=station.chapter,
        has_sticker=bool(station.sticker) and (stars > 0 or station.level in progress.beaten),
    )


def stars_for(duel: Summary) -> int:
    """Count the stars that a finished game against a station's robot earns."""
    pupil = duel.players[_PUPIL]
    if _PUPIL not in duel.winners():
        return 0
    if any(duel.head_start) or pupil.relieved is not None:
        return 1
    return 2 if pupil.helped or len(duel.winners()) > 1 else MOST_STARS
