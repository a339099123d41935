"""The devices and their tabs. Every change in a tab is held against the invariants."""

import json
from functools import partial
from operator import is_not
from pathlib import Path
from random import Random

from cardtable._play.app.device import Sent
from cardtable._play.app.screens.pairing import NoCamera
from cardtable._play.store.device import PREFIX
from cardtable._rules.refusal import Refusal
from storages import BrowserStorage
from tabs import Device, Tab
from wifi import Wifi

from . import invariants

SAMPLES = Path(__file__).parents[1] / "samples"
RELEASES = sorted(path.stem.removeprefix("device-") for path in SAMPLES.glob("device-*.json"))
TABS = (0, 0, 1, 1, 2)  # each one's device
START = 1_798_020_000_000  # some hours after the last thing that happens in the samples
ROOM = 5_200_000
DAMAGED_BACKUP = json.dumps({"format": "cardtable-backup", "version": 1, "saves": ["{", "{}"]})


class World:
    def __init__(self, seed, releases, reach):
        """`releases` names for each device the release whose stored data it starts with, if any."""
        self.reach = reach
        self.log = []
        self.wifi = Wifi()
        self.post = [DAMAGED_BACKUP]  # and every link, file and backup that has left a device
        self.devices = [
            HomeDevice(self, name, seed + number, release)
            for number, (name, release) in enumerate(zip("ABC", releases, strict=True))
        ]
        self._tabs = {}

    def tab(self, number):
        """A tab is opened when it is first used."""
        if number not in self._tabs:
            device = self.devices[TABS[number]]
            self._tabs[number] = WatchedTab(device, f"{device.name}{len(device.tabs) + 1}")
        return self._tabs[number]

    def number_of(self, tab):
        return next(number for number, each in self._tabs.items() if each is tab)

    def say(self, who, what):
        self.log.append(f"{who.name}: {what}")

    def step(self, tab, what):
        self.say(tab, what)
        self.reach.steps += 1

    def add_to_post(self, text):
        if text in self.post:
            self.post.remove(text)
        self.post.append(text)


class HomeDevice(Device):
    def __init__(self, world, name, seed, release):
        super().__init__(seed)
        self.world, self.name, self.wifi, self.time = world, name, world.wifi, START
        self.browser = BrowserStorage(ROOM)
        self.tabs = []
        self.in_view = None  # the tab that was used last
        self.seated = {}  # by game id: the seats whose secrets have been shown here
        self.invited = {}  # by a phone's channel and a game's id: the phone's person and seat in it
        self.change(Random(seed))
        world.say(self, f"starts with samples/device-{release}.json" if release else "starts empty")
        if release:
            self.browser.local.texts = json.loads((SAMPLES / f"device-{release}.json").read_bytes())
            self.browser.flush()
        self.kept = invariants.holdings(self.stored())
        self.given_up = frozenset()  # games as they were before a take-back that is not stored yet
        # Each as its id and its moves. The samples do not tell which really were sent.
        self.sent_games = set(self.kept.games)

    def change(self, rng):
        """Become another kind of device, or one that refuses other things."""
        for name in ("has_voice", "reduces_motion", "may_lose_storage", "has_separate_app"):
            setattr(self, name, rng.random() < 0.5)
        self.draws_codes = rng.random() < 0.8
        self.sharing = rng.choice([Sent.DONE, *Sent])
        self.copying = rng.choice([Sent.DONE, Sent.FAILED])
        self.clipboard = rng.choice(["", *self.world.post[-1:]])
        self.cameras.refusal = rng.choice([None, None, *NoCamera])
        self.address = rng.choice([Device.address] * 3 + ["http://localhost:8000/"])

    def draw_qr(self, text, done):
        if self.draws_codes:
            super().draw_qr(text, done)
        else:
            self.answers.append(partial(done, None))

    def stored(self):
        texts = self.browser.local.texts.items()
        return {key.removeprefix(PREFIX): text for key, text in texts}

    def update(self):
        super().update()
        invariants.no_phone_is_seated_at(self.active_tab)

    def _send(self, texts, outcome, done):
        super()._send(texts, outcome, done)
        for text in texts if outcome is Sent.DONE else ():
            self.post(text)

    def hear_what_was_sent(self):
        """A backup tells what has been sent from its device."""
        self.sent_games = set().union(*(each.sent_games for each in self.world.devices))

    def post(self, text):
        self.world.add_to_post(text)
        self.sent_games |= invariants.games_in_message(text)


class WatchedTab(Tab):
    def __init__(self, device, name):
        self.name, self.world, self.device, self.app = name, device.world, device, None
        device.tabs.append(self)
        self.world.wifi.tabs.append(self)
        self.load()

    def load(self, *, link="", bookmark=None, has_prompt_journal=True):
        device = self.device
        self.action = None  # that is being carried out
        self.before_job = None  # what a job found, if it ends in a notice with numbers
        self.asked_to_look = None  # the seat whose curtain was lifted last
        self._drawn, self._checked = None, {}
        device.storage = device.browser.open(device.now, is_prompt=has_prompt_journal)
        super().__init__(device, link=link, bookmark=bookmark)
        return self

    def reload(self):
        return self.load(bookmark=self.app.bookmark)

    def drawn(self):
        if self._drawn is None:
            self._drawn = super().drawn()
            for panel in self._drawn:
                self.world.reach.note_drawn(panel)
        return self._drawn

    def is_new(self, check, *things):
        """Whether a check last ran on other objects than these very ones."""
        before, self._checked[check] = self._checked.get(check), things
        return before is None or any(map(is_not, before, things))

    def act(self, control, value=None):
        """Use a control, with what is typed or picked if it takes that."""
        panel, self.action = control.panel, control.action
        self.world.step(self, f"{panel.template}: {control.action} {value or control.value!s:.40}")
        self.world.reach.taken.add((panel.template, control.action))
        self.doubles = invariants.doubles_on(self.device)
        if control.action == "reveal" and self.model.curtain is not None:
            self.asked_to_look = self.model.curtain
        return self.do(partial(self.app.act, panel, control.action, value or control.value))

    def tap(self, action, value=None):
        return self.act(self._find(action, value))

    def run_job(self, job):
        self.before_job = invariants.before_job(self, job.key[1])
        super().run_job(job)

    def apply(self, change):
        before, refusals = dict(self.device.browser.local.texts), []

        def watched():
            try:
                change()
            except Refusal as refusal:
                invariants.a_refusal_changes_nothing(before, self.device.browser.local.texts)
                refusals.append(refusal)
                raise

        super().apply(watched)
        self._drawn = None
        for refusal in refusals:
            invariants.the_refusal_is_told(self, refusal)
        if self.is_new("post", self.app.dialog):
            for text in invariants.shown_to_copy(self):
                self.device.post(text)
        invariants.after_each_change(self)
        self.action = self.before_job = None
