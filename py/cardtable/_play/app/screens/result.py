"""The result of a game: who won and why, and what to do next."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cardtable._levels import LEVELS
from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, FixedPanel, Handler, Screen, Service
from cardtable._play.app.routes import Route
from cardtable._play.app.screens.outbox import Outbox
from cardtable._play.app.screens.table import GameScreen, TableScreen
from cardtable._play.family import challenges, feats, rematches
from cardtable._play.family.evening import Evening, Placing, places
from cardtable._play.family.people import robot_player
from cardtable._play.family.setup import Setup
from cardtable._play.games import GAMES
from cardtable._play.path.learning import LearningPath
from cardtable._play.pictures import names, picture_of, pictures
from cardtable._play.protocol import Job, Text, Winnings, timer
from cardtable._play.store.save import Save
from cardtable._play.table.model import Offer
from cardtable._play.table.session import GameSession, LocalSession, Session
from cardtable._play.table.state import way_back_in_a_copy
from cardtable._record import Player
from cardtable._rules.protocol import default_deck
from cardtable._rules.refusal import N_

_PACE = 0.5  # seconds for each card that is counted


class Finisher(NamedTuple):
    """One line of the result."""

    seat: int | None  # None for a challenger, who played these cards in a game of their own
    name: str
    picture: str
    score: int
    winnings: Winnings
    head_start: int = 0
    had_help: bool = False
    went_well: feats.Distinction | None = None
    level: str | None = None  # of the robot who played the seat

    @property
    def glad_picture(self) -> str:
        return f"moods/{self.level}-glad" if self.level else self.picture


class Verdict(NamedTuple):
    title: Text
    winners: tuple[Finisher, ...]
    is_celebrated: bool  # someone at this screen has won, by their own play


def verdict_on(winners: Sequence[Finisher], *, is_celebrated: bool) -> Verdict:
    called = tuple(each.name for each in winners)
    title = Text(N_("{name} wins!"), {"name": called})
    if winners[1:]:
        title = Text(N_("{names} share the win!"), {"names": called})
    return Verdict(title, tuple(winners), is_celebrated)


def longest_word(*texts: str) -> int:
    """Count the letters that must fit on one line, so that a style can size a name by them."""
    return max((len(word) for text in texts for word in text.split()), default=1)


class Row(NamedTuple):
    player: Finisher
    letters: int
    points: int  # as far as the count has got
    won: tuple[object, ...]
    face_down: tuple[object, ...] = ()
    place: int | None = None  # None until the count has ended
    is_winner: bool = False
    with_help: bool = False
    went_well: feats.Distinction | None = None

    @property
    def picture(self) -> str:
        if self.place is None or not self.player.level:
            return self.player.picture
        return f"moods/{self.player.level}-{'glad' if self.is_winner else 'sad'}"


class Suggestion(NamedTuple):
    action: str
    text: Text
    icon: str | None = None
    art: str | None = None


class ResultView(NamedTuple):
    game: str
    move_count: int
    verdict: Verdict | None  # None while the cards are counted
    letters: int
    rows: tuple[Row, ...]
    seats: int
    sound: str | None
    tally: tuple[Placing, ...]
    suggestion: Suggestion | None
    is_practice: bool = False
    has_real_cards: bool = False

    @property
    def is_counting(self) -> bool:
        return self.verdict is None

    @property
    def is_celebrated(self) -> bool:
        return self.verdict is not None and self.verdict.is_celebrated

    @property
    def outcome(self) -> str | None:
        return self.verdict and ("won" if self.is_celebrated else "lost")


class _LastCounted(Service):
    """Remembers the last result that was counted up, so that coming back skips the count."""

    finishers: Sequence[Finisher] = ()


class Scoreboard:
    """The part of a result that all games have, also those with real cards."""

    def __init__(
        self, app: App, game: str, finishers: Sequence[Finisher], verdict: Verdict
    ) -> None:
        self._app, self._game, self._finishers, self._verdict = app, game, finishers, verdict
        self._cards = max(len(each.winnings.points) for each in finishers)
        is_instant = app.device.reduces_motion or app.service(_LastCounted).finishers == finishers
        self._counted = None if is_instant or not self._cards else 0

    @property
    def is_counting(self) -> bool:
        return self._counted is not None

    def view(self, tally: Sequence[Placing], suggestion: Suggestion | None) -> ResultView:
        ranks = places([each.score for each in self._finishers])
        rows = list(map(self._row, self._finishers, ranks))
        rows.sort(key=lambda row: row.place or 0)
        is_over = not self.is_counting
        ending = "win" if self._verdict.is_celebrated else "loss"
        return ResultView(
            self._game,
            move_count=0,
            verdict=self._verdict if is_over else None,
            letters=longest_word(self._app.words.worded(self._verdict.title)),
            rows=tuple(rows),
            seats=len(rows),
            sound=ending if is_over else f"count {self._counted}",
            tally=tuple(tally) if is_over else (),
            suggestion=suggestion if is_over else None,
        )

    def legend(self) -> Handler | None:
        has_cards = any(each.winnings.items for each in self._finishers)
        return partial(self._app.open, FixedPanel(f"{self._game}-legend")) if has_cards else None

    def jobs(self) -> Iterator[Job[Handler]]:
        if self._counted is not None:
            yield timer(self._counted, _PACE, partial(self._count, self._counted + 1))

    def _count(self, cards: int) -> None:
        self._counted = cards if cards <= self._cards else None
        self._app.service(_LastCounted).finishers = self._finishers

    def _row(self, player: Finisher, place: int) -> Row:
        (items, points), letters = player.winnings, longest_word(player.name)
        if (n := self._counted) is not None:  # nothing gives the winner away yet
            return Row(player, letters, player.head_start + sum(points[:n]), items[:n], items[n:])
        row = Row(player, letters, player.score, items, place=place)
        if player in self._verdict.winners:
            return row._replace(is_winner=True, with_help=player.had_help)
        return row._replace(went_well=player.went_well)


def evening_so_far(app: App, game_id: str) -> Evening:
    return Evening(app.library, app.scorebook.stats().games, game_id)


def tally_of(app: App, evening: Evening) -> list[Placing]:
    """Return the evening's tally, from its second game on."""
    return evening.tally(app.people.faces()) if evening.games[1:] else []


def podium_suggestion() -> Suggestion:
    return Suggestion("end-evening", Text(N_("To the podium")), "podium")


def ask_who_plays(app: App, game: str) -> None:
    app.go(routes.SetUp(game))
    app.tell(Text(N_("Choose who plays this time.")))


class MenuView(NamedTuple):
    steps: tuple[Suggestion, ...]
    has_table: bool = True  # and so the tiles of the table's menu too


def table_or_result(
    app: App,
    route: Route,
    session: Session,
    *,
    back: Route | None = None,
    onward: Handler | None = None,
) -> Screen:
    kind = ResultScreen if session.model().outcome else TableScreen
    return kind(app, route, session, back=back, onward=onward)


class ResultScreen(GameScreen):
    """The result of a game that was played in the app."""

    template = "result"

    def __init__(
        self,
        app: App,
        route: Route,
        session: Session,
        *,
        back: Route | None = None,
        onward: Handler | None = None,
        save: Save | None = None,
    ) -> None:
        """A session whose game is held on another device comes with `save`, this device's copy."""
        super().__init__(app, route, session, back=back, onward=onward)
        if (save := session.save if isinstance(session, LocalSession) else save) is None:
            raise ValueError("a result needs its game")
        self._save, self._record = save, save.record
        self._comparison = challenges.compare(save.record)
        self._board = Scoreboard(app, save.record.game, *self._standings())
        self._moves = self.model.shown
        self._may_go_on = isinstance(session, GameSession) and Offer.PLAY_AGAIN in self.model.offers
        self._look_ahead()
        session.watch(self._follow_session)

    def enter(self) -> None:
        app, game = self.app, self._record.game
        app.settings.mark_learned(game)
        for person in filter(None, app.people.at(self._record.players)):
            LearningPath(app.library, app.people, person, game).store_earnings(self._save.summary())

    def view(self) -> ResultView:
        view = self._board.view(self._tally, self._suggestion)
        return view._replace(move_count=len(self._record.moves), is_practice=self._record.seen_deal)

    def actions(self) -> Actions:
        suggestion = None if self._board.is_counting else self._suggestion
        return {
            "home": self.app.to(routes.Home()),
            "menu": self._open_menu,
            "legend": self._board.legend(),
            "rematch": self._play_again if self._may_go_on and not self.onward else None,
            "onward": self.onward,
            **({suggestion.action: self._steps[suggestion.action][1]} if suggestion else {}),
        }

    def jobs(self) -> Iterator[Job[Handler]]:
        return self._board.jobs()

    def refresh(self) -> None:
        super().refresh()
        self._look_ahead()

    def _follow_session(self) -> None:
        if self.app.screen is not self:
            return
        if self.model.shown != self._moves:  # the host has dealt again
            self.app.go(self.route)
        elif isinstance(self.session, LocalSession):  # the game may have been sent
            self._save = self.session.save
            self._look_ahead()

    # Who won

    def _standings(self) -> tuple[list[Finisher], Verdict]:
        model, record = self.model, self._record
        people = [n for n, seat in enumerate(model.seats) if seat.is_persons]
        watchers = [n for n in people if model.seats[n].here] or people
        finishers = [self._finisher(seat, watchers) for seat in range(len(model.seats))]
        if self._comparison:
            challenger = self._challenger(self._comparison)
            taker = finishers[self._comparison.seat]
            return [*finishers, challenger], self._verdict_on_challenge(taker, challenger)
        winners = record.winners()
        by_own_play = [seat for seat in winners if record.players[seat].relieved is None]
        is_celebrated = any(seat in watchers for seat in by_own_play)
        verdict = verdict_on([finishers[seat] for seat in winners], is_celebrated=is_celebrated)
        if len(winners) == 1 and not by_own_play and not model.seats[winners[0]].level:
            name = finishers[winners[0]].name
            verdict = verdict._replace(title=Text(N_("{name} and a robot win!"), {"name": name}))
        return finishers, verdict

    def _finisher(self, number: int, watchers: Collection[int]) -> Finisher:
        record, seat = self._record, self.model.seats[number]
        player, name = record.players[number], seat.name
        if player.relieved is not None and seat.level:
            # Translators: the robot that played on for a person who left.
            name = self.app.words.worded(Text(N_("{name}’s robot"), {"name": name}))
        is_consoled = number in watchers and player.relieved is None
        return Finisher(
            number,
            name,
            seat.picture,
            record.position.scores()[number],
            GAMES[record.game].presenter().winnings(self.model.arrangement, number),
            seat.head_start,
            had_help=player.helped or (player.relieved is not None and not seat.level),
            went_well=feats.went_well(feats.in_record(record, number)) if is_consoled else None,
            level=seat.level,
        )

    def _challenger(self, comparison: challenges.Comparison) -> Finisher:
        seat, theirs = comparison.seat, comparison.theirs
        is_here = seat in self._save.away
        return Finisher(
            None,
            names(theirs.players, self.app.words.translate)[seat],
            pictures(theirs.players)[seat],
            theirs.position.scores()[seat],
            Winnings(),
            theirs.head_start[seat],
            had_help=theirs.players[seat].helped,
            went_well=feats.went_well(feats.in_record(theirs, seat)) if is_here else None,
        )

    def _verdict_on_challenge(self, taker: Finisher, challenger: Finisher) -> Verdict:
        """Compare the taker's score with the challenger's. The robots' do not count."""
        seat = taker.seat or 0
        is_own_play = self._record.players[seat].relieved is None
        if taker.score == challenger.score:
            return verdict_on([taker, challenger], is_celebrated=is_own_play)
        loser, winner = sorted((taker, challenger), key=lambda each: each.score)
        title = Text(N_("{name} beats {other}!"), {"name": winner.name, "other": loser.name})
        if seat in self._save.away:
            return Verdict(title, (winner,), is_celebrated=winner is challenger)
        return Verdict(title, (winner,), is_celebrated=winner is taker and is_own_play)

    # What next

    def _look_ahead(self) -> None:
        """Work out what depends on the other games, which would be too slow for each redraw."""
        evening = evening_so_far(self.app, self._record.id) if self._may_go_on else None
        self._tally = tally_of(self.app, evening) if evening else []
        self._steps = {step.action: (step, act) for step, act in self._next_steps()}
        fitting = (self._steps[name][0] for name in self._preferences() if name in self._steps)
        self._suggestion = next(fitting, None)

    def _next_steps(self) -> Iterator[tuple[Suggestion, Handler]]:
        """Yield all that More offers besides the table's menu."""
        app, save, record = self.app, self._save, self._record
        if Offer.REVIEW in self.model.offers:
            review = app.to(routes.Review(save.save_id, back=self.route))
            # Translators: a menu tile: look back at the game with the coach. Short.
            yield Suggestion("review", Text(N_("Review")), "chart"), review
        if not (self._may_go_on and self.outbox and isinstance(self.session, GameSession)):
            return
        if save.is_unsent or (self._comparison and not save.away):
            to = [self.model.seats[seat].name for seat in save.send_to]
            to = [self._challenger(self._comparison).name] if self._comparison else to
            # Translators: a button. {to} is one or more names.
            text = Text(N_("Send to {to}"), {"to": tuple(to)})
            yield Suggestion("send", text, "send"), self.outbox.offer_ways
        if self._comparison and self._comparison.shared_moves is not None:
            yield Suggestion("parting", Text(N_("Compare the games")), "fork"), self._compare
        if level := self._next_robot():
            robot = robot_player(level, app.words.translate)
            text = Text(N_("Can you beat {name}?"), {"name": robot.name})
            play = partial(self._play_again, robot)
            yield Suggestion("next-level", text, art=picture_of(level)), play
        if self._tally:
            yield podium_suggestion(), app.to(routes.Podium(save.save_id))
        if challenges.can_challenge(save):
            dare = Outbox(app, self.session, challenges.challenge_of(save)).offer_ways
            yield Suggestion("send-challenge", Text(N_("Challenge someone")), "challenge"), dare
        if other := self._other_game():
            # Translators: a button. {game} is Marshal or Squelettos.
            text = Text(N_("Play {game}"), {"game": app.words.translate(GAMES[other].title)})
            play = partial(self._play_other, other)
            yield Suggestion("other-game", text, art=f"{other}/cover"), play
        same_deal = partial(self._play_again, same_deal=True)
        yield Suggestion("same-deal", Text(N_("Same deal, seats changed")), "swap"), same_deal
        if isinstance(moves := way_back_in_a_copy(save), int) and record.challenge is None:
            # Translators: a button: undo a move. Short.
            yield Suggestion("undo", Text(N_("Take back")), "undo"), partial(self._play_on, moves)

    def _preferences(self) -> Iterator[str]:
        """Yield the actions that would fit as the suggestion, the best first."""
        save = self._save
        yield from ("send", "parting")
        if save.is_alone and self._may_go_on and Setup(save.record.game, self.app.scorebook).away:
            yield "send-challenge"
        yield "next-level"
        if not save.is_alone:
            yield from ("end-evening", "other-game")
        elif save.here[0] in save.record.winners():
            yield "send-challenge"
        yield "review"

    def _next_robot(self) -> str | None:
        """Return the next robot up or down, if this duel has made it the one that suits."""
        record, stats = self._record, self.app.scorebook.stats()
        duel = next((game for game in stats.games if game.id == record.id), None)
        if not duel or duel.is_challenge or record.players[2:] or len(duel.people) != 1:
            return None
        [own], robot = duel.people, duel.strongest_robot
        latest = [game.id for game, _own in stats.results_of(duel.game, own.who)[-1:]]
        if robot is None or latest != [record.id]:
            return None
        suited = stats.robot_for(duel.game, own.who)
        step = LEVELS.index(suited) - LEVELS.index(robot.who)
        return suited if step == (1 if own.won else -1) else None

    def _other_game(self) -> str | None:
        seats = len(self._record.players)
        others = (game for name, game in GAMES.items() if name != self._record.game)
        fitting = (each for each in others if seats in each.rules.DECKS[default_deck(each.rules)])
        return next((each.name for each in fitting), None)

    def _open_menu(self) -> None:
        steps = [each for name, each in self._steps.items() if name != "send"]  # the menu has it
        view = MenuView(tuple(step for step, _act in steps))
        actions = {**self.menu_actions(), **{step.action: act for step, act in steps}}
        self.app.open(FixedPanel("result-menu", view, actions))

    def _play_again(self, robot: Player | None = None, *, same_deal: bool = False) -> None:
        if table := self._next_table(self._record.game):
            table = rematches.against(table, robot) if robot else table
            self._go_to(rematches.rematch(self.app.library, table, same_deal=same_deal))

    def _play_other(self, game: str) -> None:
        app = self.app
        if table := self._next_table(game):
            setup = Setup(game, app.scorebook)
            setup.seat_as_in(table)
            self._go_to(app.library.add(setup.deal()))

    def _next_table(self, game: str) -> Save | None:
        """Seat the same people again. If they cannot all play, go to set-up instead."""
        table = rematches.next_table(self._save, self.app.people)
        if table is None:
            ask_who_plays(self.app, game)
        return table

    def _play_on(self, move_count: int) -> None:
        self._go_to(rematches.play_on(self.app.library, self._save, move_count))

    def _compare(self) -> None:
        rematches.note_seen(self.app.library, self._record)  # it shows everyone's cards
        self.app.go(routes.Comparison(self._save.save_id))

    def _go_to(self, save: Save) -> None:
        self.app.go(routes.Game(save.save_id))
