"""One person on one game's path. Every call starts from what is stored, as other tabs may walk."""

from datetime import date
from functools import reduce

from cardtable._bots import Search
from cardtable._play.family.people import People
from cardtable._play.family.person import Person, robot_player
from cardtable._play.games import GAMES
from cardtable._play.path import duels
from cardtable._play.path.map import Map, Marker, Reward
from cardtable._play.path.own_puzzles import AGES, OWN, find_missed, own_station
from cardtable._play.path.progress import PROGRESS, Stop, Trail, joined
from cardtable._play.path.stations import Station, daily, stations_of
from cardtable._play.path.syllabus import Praise, syllabus_of
from cardtable._play.path.visit import Visit
from cardtable._play.pictures import Translate
from cardtable._play.protocol import Remark
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._play.store.summary import Summary
from cardtable._play.table.dealer import Dealer
from cardtable._rules.refusal import N_

_STATIONS_BEFORE_EXTRAS = 3
_GAMES_A_LOOK = 3  # of a person's own, searched each time that the map opens
_CHEERS = "", N_("You did it!"), N_("Very good!"), N_("Perfect!")  # by stars


class Walk:
    def __init__(self, library: Library, people: People, person: Person, game: str) -> None:
        self._library, self._people = library, people
        self.person, self.game = person, game
        self._stations = stations_of(game)

    def map(self) -> Map:
        trail, ids = self._trail(), [station.id for station in self._stations]
        passed = (place + 1 for place, each in enumerate(ids) if trail.stars.get(each))
        entered = [place for place, each in enumerate(ids) if each in trail.entered]
        reach = max((0, *passed, *entered))
        last = max(entered, key=lambda place: (trail.entered[ids[place]], place), default=0)
        due = next((each for each in ids[last:] + ids if not trail.stars.get(each)), None)
        markers = tuple(
            _marker(station, trail)._replace(is_open=place <= reach, is_next=station.id == due)
            for place, station in enumerate(self._stations)
        )
        extras = self._extras(trail) if reach >= _STATIONS_BEFORE_EXTRAS else []
        beside = tuple(_marker(extra, trail) for extra in extras)
        return Map(self.game, self.person.id, self.person.picture, markers, beside)

    def station(self, station_id: str) -> Station | None:
        stations = (*self._stations, *self._extras(self._trail()))
        return next((station for station in stations if station.id == station_id), None)

    def is_midway(self, station: Station) -> bool:
        trail = self._trail()
        return station.id in trail.stops or self._duel_at(station, trail) is not None

    def visit(self, station: Station) -> Visit:
        """Begin a station's exercises, or go on with them. One that was locked is skipped to."""
        visit = Visit(station, self._enter(station).stops.get(station.id, Stop()), self._note)
        self._note(visit)
        return visit

    def duel(self, station: Station, translate: Translate) -> Dealer:
        """Begin the game against a station's robot, or go on with it."""
        trail, level = self._enter(station), str(station.level)
        if (save := self._duel_at(station, trail)) is None:
            pupil, robot = self.person.player(translate), robot_player(level, translate)
            points = self._head_start(station, trail)
            save = duels.new_duel(self.game, pupil, robot, points, helps=self.person.helps)
            save = self._library.add(save)
            self._add(Trail(duels={save.record.id: station.id}))
        return Dealer(self._library, save, duels.DuelMode())

    def reward(self, visit: Visit) -> Reward:
        marker = _marker(visit.station, Trail())._replace(stars=visit.stars)
        return Reward(self.game, marker, Remark(_CHEERS[visit.stars]))

    def collect(self) -> Reward | None:
        """Give the stars for a duel that has ended, wherever it was played out."""
        trail = self._trail()
        for summary in self._open_duels(trail):
            station = self.station(trail.duels[summary.id])
            if summary.to_move is None and station:
                stars = duels.stars_for(summary)
                self._add(Trail(stars={station.id: stars}, results={summary.id: stars}))
                return self._duel_reward(station, summary, stars)
        return None

    def look_through_games(self) -> Search[None]:
        """Find a puzzle in the person's latest games of some days ago, unless one is waiting."""
        trail = self._trail()
        if not GAMES[self.game].syllabus or self._own_station(trail):
            return
        now = self._library.now()
        due = [
            (summary, seat)
            for summary in self._library.summaries()
            if summary.game == self.game and summary.to_move is None and not summary.cleared
            if summary.id not in trail.missed and now - summary.updated in AGES
            for seat, person in enumerate(self._people.at(summary.players))
            if person and person.id == self.person.id
        ]
        for summary, seat in sorted(due, key=lambda each: -each[0].updated)[:_GAMES_A_LOOK]:
            save = self._load(summary)
            missed = (yield from find_missed(save.record, seat)) if save else None
            self._add(Trail(missed={summary.id: missed}))
            if missed:
                return

    def _extras(self, trail: Trail) -> list[Station]:
        if not GAMES[self.game].syllabus:
            return []
        today = daily(self.game, date.fromtimestamp(self._library.now() / 1000))  # noqa: DTZ012
        return [today, *filter(None, [self._own_station(trail)])]

    def _own_station(self, trail: Trail) -> Station | None:
        waiting = (own_station(self.game, key, it) for key, it in trail.missed.items() if it)
        return next(waiting, None)

    def _enter(self, station: Station) -> Trail:
        if station in self._stations and not self._trail().stars.get(station.id):
            self._add(Trail(entered={station.id: self._library.now()}))
        return self._trail()

    def _note(self, visit: Visit) -> None:
        name, own = visit.station.id, self._own_trail()
        stops = {key: stop for key, stop in own.stops.items() if key != name}
        if not visit.stars:
            self._put(
                own._replace(stops={**stops, name: visit.stop._replace(when=self._library.now())})
            )
            return
        asked = {name.removeprefix(OWN): None} if name.startswith(OWN) else {}
        self._put(joined(own._replace(stops=stops), Trail({name: visit.stars}, missed=asked)))

    def _open_duels(self, trail: Trail) -> list[Summary]:
        ids = trail.duels.keys() - trail.results.keys()
        return [each for each in self._library.summaries() if each.id in ids] if ids else []

    def _duel_at(self, station: Station, trail: Trail) -> Save | None:
        games = (each for each in self._open_duels(trail) if trail.duels[each.id] == station.id)
        return next(filter(None, map(self._load, games)), None)

    def _head_start(self, station: Station, trail: Trail) -> int:
        results = [trail.results.get(key) for key, at in trail.duels.items() if at == station.id]
        return 0 if trail.stars.get(station.id) else duels.head_start_after(results.count(0))

    def _duel_reward(self, station: Station, summary: Summary, stars: int) -> Reward:
        marker = _marker(station, Trail())._replace(stars=stars)
        if stars:
            return Reward(self.game, marker, Remark(_CHEERS[stars]))
        praise, save = None, self._load(summary)
        if save and GAMES[self.game].syllabus:
            praise = syllabus_of(self.game).praise(save.record.position, duels.PUPIL)
        remark, cards = praise or Praise(Remark(N_("You played to the very end!")))
        points = self._head_start(station, self._trail())
        return Reward(self.game, marker, remark, cards, points)

    def _load(self, summary: Summary) -> Save | None:
        return self._library.load_if_readable(summary.save_id)

    def _trail(self) -> Trail:
        """Join the person's own trail with those of whoever has been merged into them."""
        progress = self._library.documents.get(PROGRESS)
        keys = (f"{each}/{self.game}" for each in self._people.ids_of(self.person.id))
        return reduce(joined, (progress[key] for key in keys if key in progress), Trail())

    def _own_trail(self) -> Trail:
        return self._library.documents.get(PROGRESS).get(f"{self.person.id}/{self.game}", Trail())

    def _add(self, news: Trail) -> None:
        self._put(joined(self._own_trail(), news))

    def _put(self, trail: Trail) -> None:
        documents = self._library.documents
        documents.put(PROGRESS, {**documents.get(PROGRESS), f"{self.person.id}/{self.game}": trail})


def _marker(station: Station, trail: Trail) -> Marker:
    stars = trail.stars.get(station.id, 0)
    return Marker(
        station.id, station.title, station.picture, station.sticker, stars, station.weakness
    )
