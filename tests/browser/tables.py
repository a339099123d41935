"""Known positions, and ways of looking at the page while they are played."""

import json
from contextlib import contextmanager

import cardtable
from cardtable._play.path.teaching import PATIENCE
from cardtable._rules.squelettos import DECK

PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
TABLET_ON_ITS_SIDE = {"width": 1080, "height": 810}
ROBOT = {"name": "Beep", "bot": "easy"}
# Each player can close a series in two turns.
FOUR_TURNS = "2-red-purple 5-yellow-teal 12-red-purple 12-blue-orange"
# On a slow machine the coach would lose patience in the middle of a test.
PATIENT_COACH = f"""scheduler.postTask = (task, how) => {{
  const isTheCoachs = Math.abs(how?.delay / 1000 - {PATIENCE}) < 0.5;
  if (!isTheCoachs) return Scheduler.prototype.postTask.call(scheduler, task, how);
}}"""
# Pyodide sleeps with `scheduler.postTask`, which Playwright's clock does not know. Frames go on.
_TIMERS_ON_THE_CLOCK = """{
  requestAnimationFrame = realFrame;
  const { postTask } = Scheduler.prototype;
  Scheduler.prototype.postTask = (task, how) =>
    how?.delay ? setTimeout(task, how.delay) : postTask.call(scheduler, task, how);
}"""


def changed(game, **entries):
    return cardtable.loads(json.dumps(json.loads(cardtable.dumps(game)) | entries))


def against_a_robot(game):
    """The same game, with a robot in the second seat."""
    return changed(game, players=[{"name": "Sara"}, ROBOT])


def squelettos(top=FOUR_TURNS, players=("Sara", "Omid"), **entries):
    """A game whose deck starts with these cards. The families are red, blue and yellow."""
    deck = list(dict.fromkeys([*top.split(), *map(str, DECK)]))
    families = ["red", "blue", "yellow"][: len(players)]
    game = cardtable.new("squelettos", list(players))
    return changed(game, deck=deck, families=families, **entries)


def keeping(cards):
    return [move for card in cards.split() for move in ("flip", f"keep:{card}")]


def without_captures(moves, preference):
    """A game of Marshal in which each card goes to the cell with the lowest `preference(x, y)`."""
    game = cardtable.new("marshal", ["Sara", "Omid"], seed=1)
    for _ in range(moves):
        game = game.play(quiet_move(game, preference))
    return game


def quiet_move(game, preference):
    def rank(move):
        return preference(*map(int, move.partition("@")[2].split(",")))

    return next(m for m in sorted(game.legal_moves(), key=rank) if not any(game.play(m).scores()))


def in_a_row(x, y):
    return abs(y), abs(x)


def in_a_column(x, y):
    return abs(x), abs(y)


def in_a_heap(x, y):
    return x * x + y * y


def coach(page):
    return page.locator("[data-slot=coach]")


def move_count(page):
    return int(page.locator("[data-move-count]").get_attribute("data-move-count"))


def values(page, name):
    """List what each element with this data attribute holds in it."""
    read = "(all, name) => all.map(each => each.getAttribute(name))"
    return page.locator(f"[data-{name}]").evaluate_all(read, f"data-{name}")


def markup(page):
    """All that the page holds, hidden or not, apart from its blank templates."""
    parts = page.locator("#screen, #overlay, #notices, #announcer")
    return parts.evaluate_all("all => all.map(each => each.outerHTML).join('')")


def still_page(new_context, **options):
    """A page without motion, whose clock can be stopped."""
    page = new_context(reduced_motion="reduce", service_workers="block", **options).new_page()
    page.context.add_init_script("window.realFrame = requestAnimationFrame.bind(window)")
    page.clock.install()
    page.add_init_script(f"{_TIMERS_ON_THE_CLOCK}; {PATIENT_COACH}")
    return page


@contextmanager
def time_stopped(page):
    """No timer fires, however slow the machine is."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    yield
    page.clock.resume()
