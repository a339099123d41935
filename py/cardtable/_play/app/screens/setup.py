"""The screen before the deal: who is playing?"""

from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

from cardtable._bots.weaknesses import weakness_of
from cardtable._levels import LEVELS
from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Choice, Panel, Screen
from cardtable._play.app.screens.faces import NewPersonDialog, PersonDialog, ask_who
from cardtable._play.family import counting
from cardtable._play.family.people import Face, Person
from cardtable._play.family.setup import Setup
from cardtable._play.games import GAMES
from cardtable._play.protocol import Text
from cardtable._rules.protocol import HEAD_START_POINTS
from cardtable._rules.refusal import N_


class Candidate(NamedTuple):
    """A person or a robot who can be tapped to sit down or to get up."""

    face: Face
    is_seated: bool


class Rung(NamedTuple):
    height: int
    is_seated: bool
    suits: tuple[str, ...]  # the pictures of the people whom this robot suits


class Seat(NamedTuple):
    face: Face
    badge: str | None  # an icon; a robot has none
    points: int  # of head start


class SetupView(NamedTuple):
    game: str
    title: Text
    people: tuple[Candidate, ...]
    robots: tuple[Candidate, ...]  # those at the table, or else the one that suits
    has_robot: bool
    weakness: Text | None
    ladder: tuple[Rung, ...]
    seats: tuple[Seat, ...]
    head_starts: tuple[Text, ...]  # those that the switch gives
    has_head_start: bool
    on_phones: bool
    lies_flat: bool
    has_options: bool  # the game has a template for its decks and house rules
    chosen: SimpleNamespace  # by the name of each deck and house rule: whether it is on
    unusual: tuple[Text, ...]  # options that are on, and must not apply unseen


class SetupScreen(Screen):
    template = "setup"

    def __init__(self, app: App, route: routes.SetUp) -> None:
        super().__init__(app, route)
        self.setup, self._game = Setup(route.game, app.scorebook), GAMES[route.game]

    def refresh(self) -> None:
        self.setup.refresh()

    def faces(self) -> dict[str, Face]:
        """Return every face by id or level, with that of someone who is not on the list yet."""
        translate, everyone = self.app.words.translate, self.setup.everyone
        unlisted = {it.id: Face(it.id, it.called(translate), it.picture) for it in everyone}
        return unlisted | self.app.people.faces()

    def view(self) -> SetupView:
        setup, faces, rules = self.setup, self.faces(), self._game.rules
        players, head_start = setup.players, setup.head_start
        house_rules = {rule: setup.has_rule(rule) for rule in rules.HOUSE_RULES}
        unusual = {
            N_("Phones"): setup.on_phones,
            N_("Short deck"): setup.deck != setup.usual_deck,
            N_("House rules"): any(house_rules.values()),
        }
        weakness = weakness_of(setup.game, setup.robots[0]) if len(setup.robots) == 1 else ""
        return SetupView(
            game=setup.game,
            title=Text(self._game.title),
            people=tuple(Candidate(faces[it.id], it.id in players) for it in setup.everyone),
            robots=tuple(Candidate(faces[it], it in players) for it in self._robots_shown),
            has_robot=bool(setup.robots),
            weakness=Text(weakness) if weakness else None,
            ladder=self._ladder(),
            seats=tuple(Seat(faces[who], self._badge(who), head_start[who]) for who in players),
            head_starts=tuple(
                # Translators: one player's head start, such as "Sara +3".
                Text(N_("{name} {points}"), {"name": faces[who].name, "points": signed})
                for who, points in setup.offer.items()
                if points and (signed := self.app.words.signed(points))
            ),
            has_head_start=any(head_start.values()),
            on_phones=setup.on_phones,
            lies_flat=self.app.settings.flat,
            has_options=bool(house_rules) or len(rules.DECKS) > 1,
            chosen=SimpleNamespace(**house_rules, **{it: it == setup.deck for it in rules.DECKS}),
            unusual=tuple(Text(title) for title, is_on in unusual.items() if is_on),
        )

    def actions(self) -> Actions:
        app, setup, rules = self.app, self.setup, self._game.rules
        has_head_start = any(setup.head_start.values())
        actions: Actions = {
            "person": Choice([person.id for person in setup.everyone], self._tap),
            "robot": Choice(self._robots_shown, self._tap),
            "add": self._add,
            "far-away": self._ask_who_is_away,
            "easier": partial(setup.shift_robots, -1) if setup.can_shift_robots(-1) else None,
            "harder": partial(setup.shift_robots, 1) if setup.can_shift_robots(1) else None,
            "seat": Choice([person.id for person in setup.seated], self._open_seat),
            "take-head-start": partial(setup.switch_head_start, on=not has_head_start)
            if any(setup.offer.values())
            else None,
            "start": self._deal,
            "real-cards": self._count if setup.game in counting.DECK_SIZES else None,
            "challenge": self._deal_challenge if setup.challenger else None,
        }
        folded_away: Actions = {
            "own-phones": partial(setup.use_phones, on=not setup.on_phones),
            "flat": None if rules.SECRET_EACH_TURN else self._switch_flat,
            "deck": Choice([it for it in setup.decks if it != setup.usual_deck], self._switch_deck),
            "rule": Choice(rules.HOUSE_RULES, self._switch_rule),
            "robots": lambda: app.open(_RobotsDialog(self)),
            "head-start": (lambda: app.open(_HeadStartDialog(self))) if setup.players else None,
            "clear": setup.clear if setup.players else None,
            "rules": app.to(routes.Rules(setup.game, back=self.route)),
        }
        return {**actions, **folded_away}

    @property
    def _robots_shown(self) -> list[str]:
        return self.setup.robots or [self.setup.suited_robot]

    def _ladder(self) -> tuple[Rung, ...]:
        setup = self.setup
        suited = {person.picture: setup.robot_for(person) for person in setup.seated}
        return tuple(
            Rung(height, level in setup.robots, tuple(it for it in suited if suited[it] == level))
            for height, level in enumerate(LEVELS, 1)
        )

    def _badge(self, who: str) -> str | None:
        return None if who in LEVELS else "far-away" if who in self.setup.away else "edit"

    def _tap(self, who: str) -> None:
        self.app.tell()  # "The table is full" has been answered
        if who in LEVELS:
            self.setup.tap_robot(who)
        else:
            self.setup.tap_person(who)

    def _add(self, *, away: bool = False) -> None:
        add = partial(self.setup.add_person, away=away)
        self.app.open(NewPersonDialog(self.app, self.setup.newcomer(), add))

    def _ask_who_is_away(self) -> None:
        setup, faces, add = self.setup, self.faces(), partial(self._add, away=True)
        here = [person for person in setup.seated if person.id not in setup.away]
        if others := [faces[person.id] for person in setup.everyone if [person] != here]:
            place = partial(setup.place, away=True)
            ask_who(self.app, Text(N_("Who is far away?")), others, place, someone_new=add)
        else:
            add()

    def _open_seat(self, who: str) -> None:
        self.setup.keep_ready_made()
        if person := self.app.people.get(who):
            self.app.open(_SeatDialog(self.app, person, self.setup))

    def _switch_flat(self) -> None:
        self.app.settings.flat = not self.app.settings.flat

    def _switch_deck(self, deck: str) -> None:
        self.setup.choose_deck(self.setup.usual_deck if deck == self.setup.deck else deck)

    def _switch_rule(self, rule: str) -> None:
        self.setup.set_rule(rule, on=not self.setup.has_rule(rule))

    def _deal(self) -> None:
        app = self.app
        save_id = app.library.add(self.setup.deal()).save_id
        on_phones = self.setup.on_phones
        app.go(routes.Phones(save_id, is_new=True) if on_phones else routes.Game(save_id))

    def _count(self) -> None:
        app, setup = self.app, self.setup
        people = setup.seat_people()
        head_start = [setup.head_start[person.id] for person in setup.seated]
        counting.start(app.library, setup.game, people, head_start, app.words.translate)
        app.go(routes.Count())

    def _deal_challenge(self) -> None:
        save = self.app.library.add(self.setup.deal_challenge())
        self.app.go(routes.Game(save.save_id))


class SeatOptions(NamedTuple):
    is_youngest: bool
    is_away: bool


class _SeatDialog(PersonDialog):
    """Changes someone at the table, and whether they start or are far away."""

    template = "seat-dialog"

    def __init__(self, app: App, person: Person, setup: Setup) -> None:
        super().__init__(app, person)
        self._setup = setup

    def more(self) -> SeatOptions:
        who = self.person.id
        return SeatOptions(self._setup.players[:1] == [who], who in self._setup.away)

    def actions(self) -> Actions:
        setup, who, (is_youngest, is_away) = self._setup, self.person.id, self.more()
        has_company = who in setup.players and len(setup.seated) > 1
        youngest = partial(setup.set_youngest, who, is_so=not is_youngest)
        return {
            **super().actions(),
            "youngest": youngest if has_company else None,
            "elsewhere": partial(setup.place, who, away=not is_away) if has_company else None,
        }


class RobotsView(NamedTuple):
    robots: tuple[Candidate, ...]


class _RobotsDialog(Panel):
    """Shows all ten robots, to choose any one or several."""

    template = "robots-dialog"

    def __init__(self, screen: SetupScreen) -> None:
        self._screen, self._setup = screen, screen.setup

    def view(self) -> RobotsView:
        faces, seated = self._screen.faces(), self._setup.robots
        return RobotsView(tuple(Candidate(faces[level], level in seated) for level in LEVELS))

    def actions(self) -> Actions:
        return {"robot": Choice(LEVELS, self._setup.tap_robot)}


class HeadStartView(NamedTuple):
    seats: tuple[Seat, ...]


class _HeadStartDialog(Panel):
    template = "head-start-dialog"

    def __init__(self, screen: SetupScreen) -> None:
        self._screen, self._setup = screen, screen.setup

    def view(self) -> HeadStartView:
        faces, given = self._screen.faces(), self._setup.head_start
        return HeadStartView(tuple(Seat(faces[who], None, n) for who, n in given.items()))

    def actions(self) -> Actions:
        return {"give": self._change_by(1), "give-less": self._change_by(-1)}

    def _change_by(self, step: int) -> Choice:
        after = {who: points + step for who, points in self._setup.head_start.items()}
        allowed = [who for who, points in after.items() if points in HEAD_START_POINTS]
        return Choice(allowed, lambda who: self._setup.give(who, after[who]))
