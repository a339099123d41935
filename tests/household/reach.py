"""What the households of one run have reached, and which choices would reach more."""

import re
from collections import Counter, defaultdict

from tabs import TEMPLATES

# Every panel has these ways out, though most leave them to the browser or to a dialog's frame.
WAYS_OUT = {"back", "close", "dismiss"}
# A board keeps these to itself, or turns them into commands, which the household sends directly.
OF_BOARDS = {
    *("lay", "pick", "choose", "peek", "repeat"),
    *("fit", "zoom-in", "zoom-out", "open-deck", "open-put-out"),
}
# The result's menu is made of the table's tiles, but a finished game has no seats to hand over.
NEVER_OFFERED = {("result-menu", "players")}

_NAMED = {name: set(re.findall(r'data-action="([\w-]+)"', it)) for name, it in TEMPLATES.items()}
_FORESIGHT = 8  # choices
_FADING = 0.9  # of a choice's appeal, for each choice that has to come before it


def place_of(tab):
    """The kind of screen and what is on top: a lesson and a game share one template."""
    return type(tab.app.screen).__name__, tab.where


class Reach:
    """An action is a panel's template and a `data-action`. A choice is a place and an action."""

    def __init__(self):
        self.steps = 0
        self.steps_to_find = None  # until an invariant first broke
        self.taken = set()
        self._listed, self._templates = set(), set()
        self._visits, self._offered = Counter(), Counter()  # of places, and of choices
        self._led_to = defaultdict(Counter)  # by choice

    def actions(self):
        """Those of the panels that have been drawn, and of the templates that never were."""
        unseen = {
            (template, action)
            for template in _NAMED.keys() - self._templates
            for action in _NAMED[template] - WAYS_OUT - OF_BOARDS
        }
        return (self._listed | unseen) - NEVER_OFFERED

    def note_drawn(self, panel):
        template, drawn = panel.shown.template, {control.action for control in panel.controls}
        assert NEVER_OFFERED.isdisjoint((template, action) for action in drawn)
        named = set().union(*map(_NAMED.get, panel.templates)) - WAYS_OUT
        self._listed |= {(template, each) for each in drawn | (named & panel.shown.offers.keys())}
        self._templates |= panel.templates

    def note_choice(self, place, offered, chosen, led_to):
        self._visits[place] += 1
        self._offered.update((place, action) for action in offered)
        self._led_to[place, chosen][led_to] += 1

    def appeals(self):
        """Rate each choice, up to 1, by how seldom it was made or those that it leads to."""
        worth = dict.fromkeys(self._visits, 0)  # of a place; an unvisited one is worth 1
        for _ in range(_FORESIGHT):
            appeals = {choice: self._appeal(choice, worth) for choice in self._offered}
            for (place, action), appeal in appeals.items():
                chance = self._offered[place, action] / self._visits[place]
                worth[place] = max(worth[place], chance * appeal)
        return appeals

    def _appeal(self, choice, worth):
        if not (places := self._led_to.get(choice)):
            return 1
        onward = sum(worth.get(place, 1) * times for place, times in places.items())
        return max(1 / (1 + places.total()), _FADING * onward / places.total())
