"""What people and devices do in the household, as the rules of a Hypothesis state machine.

No step names a feature's controls unless it has a goal, such as exchanging backups. So a new
screen joins by itself. A choice is made from a seed and the control's name, so that the steps
still mean the same when shrinking has taken earlier ones out.
"""

import json
import sys
from collections import Counter
from contextlib import contextmanager
from functools import partial
from hashlib import blake2s
from itertools import islice
from math import log
from random import Random
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

import cardtable
from cardtable import _bots
from cardtable._bots.proofs import points_won
from cardtable._levels import LEVELS
from cardtable._play.app.core import Field, Upload
from cardtable._play.app.device import PickedFile
from cardtable._play.app.screens import games
from cardtable._play.family import assessments
from cardtable._play.games import GAMES
from cardtable._play.store import library
from cardtable._play.store.device import PREFIX
from cardtable._play.store.library import DAY
from cardtable._play.table import review, state
from cardtable._play.table.commands import Look, Play, PutDown
from cardtable._play.table.session import GameSession
from cardtable._record import dumps
from cardtable._rules import marshal, squelettos
from pupils import right_move
from wifi import code_on, scan

from . import invariants
from .reach import place_of
from .world import RELEASES, ROOM, TABS, World

NAMES = ("Sara", "Sara", "sara ", "Omid", "Omid", "نیلوفر", "<b>{name}", "", "W" * 45)
WAYS_OUT = ("home", "close", "leave-table", "back", "good-night", "menu", "onward")
WAYS_IN = ("link", "paste", "file")
HOUR = DAY // 24
HOUSEHOLDS = 5  # in one run; the next run steers by what these have reached
RULES = 80  # in a household's life; most take several steps

_assessed = {}
tabs = st.sampled_from(range(len(TABS)))
seeds = st.integers(0, 2**16)


def small_deck(seats, rng, deck="full"):
    """Two cards more than the hands hold. Most have a twin, and as in a real deck, not all."""
    marshal.check_seats(seats, marshal.DECKS[deck])
    cards = [design for design, copies in marshal.COPIES.items() for _ in range(copies)]
    few = [*cards[: seats * marshal.HAND_SIZE + 1], cards[-1]]
    return {"deck": tuple(rng.sample(few, len(few)))}


def early_closing_cards(seats, rng, deck="full"):
    """Squelettos takes no smaller deck, so the cards that end a player's game come early."""
    squelettos.check_seats(seats, squelettos.DECKS[deck])
    cards = sorted(squelettos.DECK, key=lambda card: rng.random() / (3 if card.closes else 1))
    return {"deck": tuple(map(str, cards)), "families": tuple(rng.sample(squelettos.ONES, seats))}


def quick_robot(players, view, level, seed):
    """The robots that look ahead think for long, and their play is tested elsewhere."""
    return _bots.choose(players, view, min(level, LEVELS[3], key=LEVELS.index), seed)


def last_decisions(record, seat, all_of_them=review._decisions):
    """The coach would take longer over whole games than all else does together."""
    return list(all_of_them(record, seat))[-5:]


def assess_once(record, seat):
    """The samples' games are in many households."""
    key = dumps(record), seat
    if key not in _assessed:
        _assessed[key] = yield from review.assess(record, seat)
    return _assessed[key]


def choose(options, seed, weight=lambda _option: 1):
    """Draw by weight. The same seed prefers the same options, whichever others there are."""

    def key(option):
        digest = blake2s(repr((seed, option)).encode(), digest_size=4).digest()
        return -log(1 - int.from_bytes(digest) / 2**32) / weight(option)

    return min(options, key=key)


@contextmanager
def smaller_app():
    """Make games short and limits near, so that a household's short life gets past them."""
    with (
        patch.object(marshal, "shuffle", small_deck),
        patch.object(squelettos, "shuffle", early_closing_cards),
        patch.object(games, "PAGE", 2),
        patch.object(library, "KEPT_WHOLE", 1),
        patch.object(state, "choose", quick_robot),
        patch.object(review, "_decisions", last_decisions),
        patch.object(assessments, "assess", assess_once),
    ):
        yield


def run(seed, reach, *, shrinks=True):
    """Let a few households live. If an invariant breaks, raise with the fewest steps to it."""
    chosen = settings(
        max_examples=HOUSEHOLDS,
        stateful_step_count=RULES,
        phases=[Phase.generate, *[Phase.shrink] * shrinks],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    appeals = reach.appeals()  # fixed for this run, or a household could not be run again
    # Hypothesis would mix in numbers from whichever modules happen to be imported.
    with smaller_app(), patch.object(providers, "_get_local_constants", Constants):
        run_state_machine_as_test(seeded(seed)(lambda: Household(reach, appeals)), settings=chosen)


class Household(RuleBasedStateMachine):
    def __init__(self, reach, appeals):
        """`appeals` rates each choice by what earlier households have done."""
        super().__init__()
        self.reach, self.appeals, self.world = reach, appeals, None
        self.chosen = Counter()  # how often this household has made each choice

    def teardown(self):
        if isinstance(sys.exception(), Exception):
            self.reach.steps_to_find = self.reach.steps_to_find or self.reach.steps
        if self.world:
            note("\n".join(self.world.log))

    @initialize(seed=seeds, releases=st.tuples(*[st.sampled_from([None, None, *RELEASES])] * 3))
    def move_in(self, seed, releases):
        self.world = World(seed, releases, self.reach)

    def take(self, number):
        """Bring a tab into view, which hides the device's other one."""
        tab = self.world.tab(number)
        device = tab.device
        if device.in_view not in (None, tab):
            self.world.say(tab, "comes into view")
            device.in_view.do(device.in_view.app.hide)
            tab.do(tab.app.refresh)
        device.in_view, tab.patient = tab, True
        if device.updates:
            device.updates, device.is_update_waiting = 0, False
            self.restart(device)
        return tab

    # Tapping

    @rule(number=tabs, seed=seeds, taps=st.integers(1, 40))
    def tap_about(self, number, seed, taps):
        """A hasty person does not wait for robots, restores and other work."""
        tab, is_hasty = self.take(number), not choose(range(3), (seed, "hasty"))
        for count in range(taps):
            tab.patient = not is_hasty or count % 5 == 4
            tab = self.do_something(tab, (seed, count))
        tab.patient = True
        tab.settle()

    @rule(number=tabs, seed=seeds, taps=st.integers(10, 60))
    def start_from_home(self, number, seed, taps):
        self.go_home(self.take(number))
        self.tap_about(number, seed, taps)

    def do_something(self, tab, seed):
        """Do any one thing. Return the tab, or the one that it has sent something to."""
        place, options, last_sent = place_of(tab), self.options(tab, seed), self.world.post[-1]
        assert options, f"{tab.where} is a dead end"
        likings = {action: self.liking(place, action) for action in options}
        # Playing is never new, but all else in a game comes of it.
        likings |= {it: max(likings.values()) for it in options if it[1] in ("move", "reveal")}
        chosen = choose(options, seed, likings.get)
        self.chosen[place, chosen] += 1
        options[chosen]()
        if self.world.post[-1] != last_sent and choose(range(3), (seed, "arrives")):
            tab = self.pass_on(tab, seed)
        self.reach.note_choice(place, options, chosen, place_of(tab))
        return tab

    def options(self, tab, seed):
        """What can be done now, by action: each control's, the browser's Back, and playing."""
        controls, session = {}, None if tab.app.dialog else tab.app.screen.session
        for control in tab.controls():
            controls.setdefault((control.panel.template, control.action), []).append(control)
        options = {action: partial(self.use, tab, each, seed) for action, each in controls.items()}
        if tab.app.dialog or tab.app.screen.back:
            options["browser", "back"] = partial(self.go_back, tab)
        if tab.moves():
            options["board", "move"] = lambda: self.move(tab, choose(tab.moves(), seed))
        if session:
            options["board", "wrong move"] = partial(self.wrong_move, tab, seed)
        if session and tab.where == "table":
            options["board", "finish"] = partial(self.play_out, tab, seed)
        return options

    def liking(self, place, action):
        """People like what is new to their household and to the run, and stay where they are."""
        liking = self.appeals.get((place, action), 1) ** 2 / (1 + self.chosen[place, action])
        return liking / 5 if action[1] in WAYS_OUT[:4] else liking

    def go_back(self, tab):
        self.world.step(tab, "Back")
        tab.back()

    def use(self, tab, controls, seed):
        """Use one of these controls."""
        control = controls[choose(range(len(controls)), seed)]
        match tab.app.actions_of(control.panel)[control.action]:
            case Upload():
                text = choose([*self.world.post, "no game"], seed)
                tab.act(control, [PickedFile("file", text.encode())])
            case Field() if control.value.isdigit():  # a slider
                tab.act(control, str(choose(range(int(control.value) + 2), seed)))
            case Field():
                texts = NAMES if control.action == "name" else [*self.world.post, "no game"]
                tab.act(control, choose(texts, seed))
            case _:
                tab.act(control)

    def move(self, tab, move):
        model, session = tab.app.screen.view().model, tab.app.screen.session
        self.send(tab, Play(model.to_move, model.move_count, move))
        if isinstance(session, GameSession) and session.model().move_count > model.move_count:
            record = session.save.record
            invariants.the_move_is_stored(tab, record.id, record.moves)

    def wrong_move(self, tab, seed):
        """What else a board can send: a move that is illegal or late, or a peek."""
        model = tab.model
        seat = choose(range(len(model.seats)), seed)
        moves = ["flip", "star@40,40", "keep:7-red-pink"]
        commands = [Play(model.to_move or 0, model.move_count, move) for move in moves[1:]]
        commands += [Play(seat, model.move_count - 1, moves[0]), PutDown()]
        command = choose(commands + [Look(seat)] * model.seats[seat].may_peek, seed)
        if isinstance(command, Look):
            tab.asked_to_look = seat
        self.send(tab, command)

    def send(self, tab, command):
        self.world.step(tab, command)
        tab.do(partial(tab.app.screen.send, command))
        self.world.wifi.wait()

    # No dead end

    def go_home(self, tab):
        for _ in range(30):
            if tab.where == "home":
                return tab
            offered = [way for way in WAYS_OUT if tab.offers(way)]
            if tab.app.dialog and "home" not in offered:
                self.go_back(tab)
            else:
                assert offered, f"there is no way home from {tab.where}"
                tab.tap(offered[0])
        raise AssertionError(f"the way home goes round in circles, by {tab.where}")

    @rule(number=tabs, seed=seeds, moves=st.integers(0, 6))
    def start_a_game(self, number, seed, moves):
        self.deal(self.take(number), seed)
        self.play_a_little(number, seed, moves)

    def deal(self, tab, seed, *wishes):
        """Tap about in set-up, then use each of the actions that are wished for, and start."""
        new_game = f"new-{choose(list(GAMES), seed)}"
        self.go_home(tab).tap(new_game)
        for count in range(seed % 4):
            if tab.app.screen.template == "setup":
                self.do_something(tab, (seed, count))
        if tab.where != "setup":
            self.go_home(tab).tap(new_game)
        for wish in (*wishes, "start"):
            self.use_any(tab, [wish], seed)
        for count in range(8):
            if tab.where == "setup":  # too few are at the table
                self.use_any(tab, ("person", "robot"), (seed, count))
                tab.tap("start")

    def use_any(self, tab, actions, seed):
        """Use a control of one of these actions, and tell whether there was any."""
        offered = [each for each in tab.controls() if each.action in actions]
        if offered:
            action = choose([each.action for each in offered], seed)
            self.use(tab, [each for each in offered if each.action == action], seed)
        return bool(offered)

    @rule(number=tabs, seed=seeds, moves=st.integers(1, 12))
    def play_a_little(self, number, seed, moves):
        tab = self.take(number)
        for count in range(moves):
            if offered := tab.moves():
                self.move(tab, choose(offered, (seed, count)))
            elif tab.offers("reveal"):
                tab.tap("reveal")

    @rule(number=tabs, seed=seeds, taps=st.integers(0, 8))
    def finish(self, number, seed, taps):
        """Play any game to its end on this device, or solve any exercise, and then tap about."""
        tab = self.take(number)
        if tab.where == "home" and tab.offers("continue"):
            tab.tap("continue")
        self.play_out(tab, seed)
        self.tap_about(number, seed, taps)

    def play_out(self, tab, seed):
        session, tab.patient = tab.app.screen.session, True
        tab.settle()
        if isinstance(session, GameSession):
            self.finish_game(tab, seed)
        elif session and session.model().goal:
            self.solve(tab)

    @rule(number=tabs, seed=seeds, games=st.integers(2, 4))
    def play_an_evening(self, number, seed, games):
        tab = self.take(number)
        self.deal(tab, seed)
        for count in range(games):
            self.use_any(tab, ["rematch"], seed)
            self.play_out(tab, (seed, count))
        self.tap_about(number, seed, 8)

    def finish_game(self, tab, seed):
        """Some people take whatever points there are, and the others play anyhow."""
        is_keen = choose([False, True], (seed, "keen"))

        def liking(move):
            position = tab.app.screen.session.save.record.position
            points = points_won(position, move) if is_keen and move in position.legal_moves() else 0
            return (1 + (move != "flip")) * 30**points

        ways_on = "play-here", "take-seats", "seat-back", "reveal"
        for count in range(600):
            if tab.app.screen.template != "table" or tab.model.outcome:
                return
            if moves := tab.moves():
                self.move(tab, choose(moves, (seed, count), liking))
            elif way := next(filter(tab.offers, ways_on), None):
                tab.tap(way)
            elif tab.app.dialog:
                self.go_back(tab)
            elif tab.offers("seats"):
                tab.tap("seats")
            elif any(seat.apart for seat in tab.model.seats):
                tab.tap("menu").tap("phones")
            elif tab.tap("menu").offers("players") and tab.tap("players").offers("seats"):
                tab.tap("seats")
            elif tab.offers("come-back"):  # only the one who is far away is left
                tab.tap("come-back")
            else:  # a challenge that is back at its sender, who must not play for its taker
                assert tab.app.screen.session.save.record.challenge, "a game cannot be finished"
                return
        raise AssertionError("a game does not come to its end")

    def solve(self, tab):
        """Take back whatever has been played, and then follow the solution."""
        session = tab.app.screen.session
        while tab.app.dialog:
            self.go_back(tab)
        for _ in range(40):
            if tab.app.screen.session is not session or tab.model.goal.is_solved:
                return
            if session.mode.has_slipped(session.save.record) or not tab.moves():
                tab.tap("undo")
            else:
                self.move(tab, right_move(session))
        raise AssertionError(f"an exercise cannot be solved: {tab.text}")

    @rule(number=tabs, seed=seeds, exercises=st.integers(1, 4))
    def do_exercises(self, number, seed, exercises):
        """Find a station or a puzzle by tapping about. Get some moves right and some wrong."""
        tab = self.go_home(self.take(number))
        ways = ("corner", "path", "today", "practise", "puzzles", "station", "onward", "skip-ahead")
        for count in range(12 * exercises):
            session = tab.app.screen.session
            if session and session.model().goal and not tab.app.dialog and tab.moves():
                for is_right in choose([(), (0,), (1, 0), (0, 1, 0), (1, 1, 0)], (seed, count)):
                    is_assessed = is_right and not session.mode.has_slipped(session.save.record)
                    if moves := tab.moves():
                        self.move(tab, right_move(session) if is_assessed else choose(moves, seed))
                if seed % 3 == 0:
                    tab.reload()
                if tab.app.screen.session and tab.model.goal:
                    self.solve(tab)
            elif count % 5 == 4 or not self.use_any(tab, ways, (seed, count)):
                tab = self.do_something(tab, (seed, count))

    # The post

    @rule(number=tabs, seed=seeds, way=st.sampled_from(WAYS_IN))
    def receive(self, number, seed, way):
        """Anything that has ever been sent arrives: late, twice, or back at its sender."""
        self.deliver(self.take(number), self.any_post(seed), way)
        self.tap_about(number, seed, seed % 5)

    @rule(number=tabs, seed=seeds, work=st.integers(0, 40))
    def die_while_receiving(self, number, seed, work):
        tab = self.take(number)
        tab.patient = False
        self.deliver(tab, self.any_post(seed), "paste")
        for job in tab.app.jobs():
            if job.key[1] == "restore":
                tab.device.hear_what_was_sent()
            list(islice(job.work, work))
        self.start_again(number, "kill")

    def any_post(self, seed):
        post = self.world.post
        return post[choose(range(len(post)), seed, lambda place: 2 ** (place - len(post)) + 0.1)]

    def pass_on(self, sender, seed):
        """What was sent last arrives in any tab. Its people may tidy up before and after."""
        text, sender.patient = self.world.post[-1], True
        sender.settle()
        tab = self.take(choose(range(len(TABS)), (seed, "to")))
        tidies_up = not choose(range(3), (seed, "tidies up"))
        if tidies_up:
            self.tidy_up(tab, (seed, "before"))
        self.deliver(tab, text, choose(WAYS_IN, seed))
        if tidies_up:
            self.tidy_up(tab, (seed, "after"))
        return tab

    def deliver(self, tab, text, way):
        self.world.step(tab, f"gets as a {way}: {text[:60]!r}")
        deleted = tab.device.kept.deleted
        if way == "link" and "#" in text and "cardtable-backup" not in text:
            tab.load(link=text.split()[-1])
        elif way == "file":
            self.go_home(tab)
            tab.act(tab._find("import"), [PickedFile("file", text.encode())])
        else:
            tab.paste(text)
        invariants.no_rivals_seat_is_offered(tab, deleted)

    @rule(number=tabs, seed=seeds)
    def get_own_message_back(self, number, seed):
        """Between sending and getting it back, and after that, someone tidies up the games."""
        tab = self.take(number)
        text = choose(tab.device.sent[-2:] or [self.back_up(tab)], seed)
        self.tidy_up(tab, (seed, "before"))
        self.deliver(tab, text, "paste")
        self.tidy_up(tab, (seed, "after"))

    def tidy_up(self, tab, seed):
        self.go_home(tab).tap("games")
        for count in range(choose(range(2, 6), seed)):
            self.use_any(tab, ("more", "delete", "deleted", "bring-back"), (seed, count))

    @rule(number=tabs, to=tabs, seed=seeds, turns=st.integers(1, 6))
    def play_by_message(self, number, to, seed, turns):
        tab = self.take(number)
        if not (tab.where == "table" and tab.model.send_to):
            self.deal(tab, seed, "far-away", "face", "done")
        for count in range(turns):
            tab, last_sent = self.take(number), self.world.post[-1]
            self.use_any(tab, ["take-seats"], seed)
            self.play_a_little(number, seed + count, moves=8)
            self.use_any(tab, ("send-link", "send-file", "send"), seed)
            if self.world.post[-1] == last_sent:
                return
            self.deliver(self.take(to), self.world.post[-1], "link")
            number, to = to, number

    @rule(number=tabs, to=tabs, seed=seeds)
    def challenge(self, number, to, seed):
        """Someone sends a game that they have played alone, and it is taken up."""
        tab, last_sent = self.take(number), self.world.post[-1]
        self.deal(tab, seed, "clear", "person")
        self.play_out(tab, seed)
        for action in ("menu", "send-challenge", "send-link"):
            self.use_any(tab, [action], seed)
        if self.world.post[-1] != last_sent:
            self.deliver(self.take(to), self.world.post[-1], "link")
            self.tap_about(to, seed, seed % 4)
            self.use_any(self.take(to), ["take-seats"], seed)
            self.finish(to, seed, taps=8)

    @rule(
        number=tabs, seed=seeds, names=st.lists(st.sampled_from(NAMES[:6]), min_size=2, max_size=3)
    )
    def get_a_file_from_another_program(self, number, seed, names):
        """Its players have names and no ids."""
        game = cardtable.new(choose(list(GAMES), seed), names, seed=seed)
        file = json.loads(cardtable.dumps(game)) | {"id": f"game-{len(self.world.post)}"}
        self.world.add_to_post(text := json.dumps(file))
        self.deliver(self.take(number), text, "paste")
        self.tap_about(number, seed, 2)

    # Agreement and the sums

    @rule(one=tabs, other=tabs)
    def exchange_backups(self, one, other):
        if TABS[one] == TABS[other]:
            other = (other + 2) % len(TABS)
        ours, theirs = self.take(one), self.take(other)
        for tab in (ours, theirs):
            self.make_room(tab)
        self.restore(theirs, self.back_up(ours))
        self.restore(ours, backup := self.back_up(theirs))
        invariants.devices_agree(*map(invariants.what_the_family_sees, (ours, theirs)))
        before = invariants.what_the_family_sees(ours), invariants.held_by(ours)
        self.restore(ours, backup)
        after = invariants.what_the_family_sees(ours), invariants.held_by(ours)
        assert after == before, "a second restore has changed something"

    def back_up(self, tab):
        return self.go_home(tab).tap("settings").tap("backup").device.sent[-1]

    def restore(self, tab, backup):
        self.go_home(tab).tap("settings")
        tab.act(tab._find("restore"), [PickedFile("backup", backup.encode())])
        invariants.the_records_are_sums(tab)

    @rule(number=tabs)
    def count_up(self, number):
        invariants.the_records_are_sums(self.take(number))

    # Phones

    @rule(number=tabs, other=tabs, seed=seeds, then=st.sampled_from(["plays", "quiet", "reloads"]))
    def seat_a_phone(self, number, other, seed, then):
        if TABS[number] == TABS[other]:
            other = (other + 2) % len(TABS)
        host, phone = self.take(number), self.take(other)
        if host.where not in ("table", "phones-dialog"):
            self.deal(host, seed, *choose([(), ("add", "done")], seed))
        if host.where == "table" and host.offers("menu") and host.tap("menu").offers("phones"):
            host.tap("phones")
        if not (seats := host.offers("invite")):
            return
        if invitation := code_on(host.tap("invite", choose(seats, seed))):
            self.deliver(phone, invitation, "link")
        if invitation and (reply := code_on(phone)):
            self.world.say(host, "sees the phone's reply")
            if host.device.cameras.running:
                scan(host, reply)
            else:
                host.act(host._find("pairing-text"), reply)
        self.tap_about(number, seed, seed % 3)
        if then == "quiet":
            self.go_quiet(other, seconds=6, stays_quiet=True)
        elif then == "reloads":
            self.start_again(other, "reload")
        self.play_round_the_table(seed, rounds=seed % 4)
        self.tap_about(choose([number, other], seed), seed, 6)
        self.world.wifi.mend(phone)

    @rule(seed=seeds, rounds=st.integers(1, 8))
    def play_round_the_table(self, seed, rounds):
        for count in range(rounds):
            for device in self.world.devices:
                if tab := device.in_view:
                    if tab.where == "phones-dialog":
                        self.go_back(tab)
                    self.play_a_little(self.world.number_of(tab), seed + count, moves=3)

    @rule(number=tabs, seconds=st.integers(1, 6), stays_quiet=st.booleans())
    def go_quiet(self, number, seconds, stays_quiet):
        tab, wifi = self.take(number), self.world.wifi
        self.world.say(tab, f"is cut off for {seconds} s")
        wifi.cut(tab)
        wifi.wait(seconds)
        if not stays_quiet:
            wifi.mend(tab)
            wifi.wait(2)

    # Faults

    @rule(number=tabs, fault=st.sampled_from(["reload", "restart", "kill", "wrong day"]))
    def start_again(self, number, fault):
        tab = self.take(number)
        device = tab.device
        self.world.say(tab, fault)
        if fault == "reload":
            tab.reload()
            return
        if fault == "kill":
            device.browser.kill()
        if fault == "wrong day":
            device.time += 40 * DAY
            self.restart(device)
            self.go_home(tab)
            device.time -= 40 * DAY
        self.restart(device)
        device.browser.flush()

    def restart(self, device):
        for tab in device.tabs:
            tab.load()

    @rule(number=tabs, seed=seeds, taps=st.integers(0, 8))
    def start_before_the_journal_answers(self, number, seed, taps):
        tab = self.take(number)
        self.world.say(tab, "reloads, and the journal is slow")
        journal = tab.load(
            bookmark=tab.app.bookmark, has_prompt_journal=False
        ).device.browser.journal
        self.tap_about(number, seed, taps)
        journal.reply()
        journal.is_prompt = True
        self.take(number).do(tab.app.refresh)

    @rule(number=tabs, name=st.sampled_from(["evenings", "seen-deals"]))
    def damage_a_document(self, number, name):
        tab = self.take(number)
        self.make_room(tab)
        self.world.say(tab, f"the document {name} is damaged")
        key, storage = f"{PREFIX}doc:{name}", tab.device.storage
        if not (storage.get(key) or "").startswith(invariants.DAMAGED):
            storage.set(key, f"{invariants.DAMAGED} {len(self.world.log)}")
        tab.do(tab.app.refresh)

    @rule(number=tabs, room=st.sampled_from([0, 300, 3000, None, None]))
    def fill_storage(self, number, room):
        """Another page of the website takes all but some characters, or gives them back."""
        tab = self.take(number)
        local = tab.device.browser.local
        if room is None:
            self.make_room(tab)
        else:
            self.world.say(tab, f"has room for {room} characters")
            local.room = local.used + room

    def make_room(self, tab):
        self.world.say(tab, "has room")
        tab.device.browser.local.room = ROOM
        tab.do(tab.app.refresh)

    @rule(number=tabs, is_open=st.booleans())
    def clear_storage(self, number, is_open):
        """Another page of the website calls `localStorage.clear()`. Open tabs hear of it."""
        tab = self.take(number)
        self.make_room(tab)
        self.world.say(tab, f"localStorage is cleared; the app is open: {is_open}")
        tab.device.browser.local.texts.clear()
        if is_open:
            tab.do(tab.app.refresh)
        else:
            self.restart(tab.device)

    @rule(number=tabs, seed=seeds, taps=st.integers(1, 12))
    def stay_up_past_midnight(self, number, seed, taps):
        """The clock counts a millisecond at each look, so the day changes among the taps."""
        device = self.take(number).device
        self.world.say(device, "it is almost midnight")
        device.time += DAY - device.time % DAY - taps
        self.tap_about(number, seed, taps)

    @rule(number=tabs, hours=st.sampled_from([1, 5, 13, 30, -1, -13, -30]))
    def change_the_clock(self, number, hours):
        tab = self.take(number)
        self.world.say(tab, f"the clock jumps {hours} hours")
        tab.device.time += hours * HOUR

    @rule(number=tabs, seed=seeds)
    def get_an_update(self, number, seed):
        tab = self.take(number)
        self.world.say(tab, "an update is waiting")
        tab.device.is_update_waiting = True
        tab.do(tab.app.refresh)
        self.tap_about(number, seed, seed % 6)

    @rule(number=tabs, seed=seeds)
    def change_the_device(self, number, seed):
        tab = self.take(number)
        tab.device.change(Random(seed))
        self.world.say(tab, "the device changes")
        tab.do(tab.app.refresh)
