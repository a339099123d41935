"""Thousands of seeded random taps on every screen, with reloads and the Back button among them.

It takes minutes, so it runs only when named: python3 tests/run.py tests/browser/random_taps.py
"""

import random
from collections import Counter

import driver
import pytest
import tables

TAPS = 1500
# The page deals from this, so that a seed also fixes the cards.
SEEDED_DEALS = """{
  let state = Number(sessionStorage.state ?? %d);
  crypto.getRandomValues = (bytes) => {
    for (let i = 0; i < bytes.length; i++) bytes[i] = (state = (state * 48271) %% 2147483647) >> 8;
    sessionStorage.state = state;
    return bytes;
  };
}"""
LOOK = """() => {
  const within = document.querySelector("dialog[open]") ?? document;
  const open = localStorage["cardtable:open"];
  const save = JSON.parse(localStorage[`cardtable:game:${open}`] ?? "null");
  const game = save && document.querySelector("[data-move-count]:not([data-exercise])");
  window.controls = [...within.querySelectorAll("button, summary, input:not([type=file]), select")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => !each.closest(":disabled, [aria-disabled=true]:not([data-resting])"));
  return {
    screen: within === document ? document.querySelector("main").className : "dialog",
    controls: controls.map((each) => each.dataset.action ?? (each.dataset.cell ? "cell" : "other")),
    shown: game && Number(game.dataset.moveCount),
    saved: game && save.game.moves.length,
    id: game && save.game.id,
  };
}"""
REACH = """(index) => {
  const control = controls[index];
  if (control.matches("select")) {
    control.selectedIndex = (control.selectedIndex + 1) % control.length;
    control.dispatchEvent(new Event("change", { bubbles: true }));
    return null;
  }
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
# Most taps play on, or no game would ever end.
LIKING = {"cell": 40, "choose": 30, "reveal": 30, "pick": 10, "start": 4, "skip": 30, "close": 2}


@pytest.mark.parametrize(
    ("seed", "language", "viewport"),
    [(1, "en", {"width": 810, "height": 1080}), (2, "fa", tables.PHONE), (3, "hu", tables.PHONE)],
)
def test_random_taps(new_context, visit, seed, language, viewport):
    rng, screens = random.Random(seed), Counter()
    page = new_context(viewport=viewport, has_touch=True, service_workers="block").new_page()
    page.add_init_script(SEEDED_DEALS % seed)
    visit(page, f"?lang={language}")
    page.evaluate("""localStorage["cardtable:settings"] = '{"version": 1, "fast": true}'""")
    driver.open_game(page, driver.advanced(driver.short_marshal(), 10))

    for _ in range(TAPS):
        seen = page.evaluate(LOOK)
        screens[seen["screen"]] += 1
        assert seen["controls"], f"a dead end on {seen['screen']}"
        assert seen["shown"] == seen["saved"]
        luck = rng.random()
        if luck < 0.004:
            driver.reload(page)
            again = page.evaluate(LOOK)
            if seen["id"]:  # a computer may have moved since
                assert again["id"] == seen["id"]
                assert again["shown"] >= seen["shown"]
        elif luck < 0.02 and "home" not in seen["screen"]:
            page.go_back()
        elif luck < 0.1:
            x, y = rng.randrange(viewport["width"]), rng.randrange(viewport["height"])
            if not page.evaluate(
                "([x, y]) => !!document.elementFromPoint(x, y).closest('a')", [x, y]
            ):
                page.touchscreen.tap(x, y)
        else:
            kinds = sorted(set(seen["controls"]))
            [kind] = rng.choices(kinds, [LIKING.get(kind, 1) for kind in kinds])
            index = rng.choice([n for n, each in enumerate(seen["controls"]) if each == kind])
            if point := page.evaluate(REACH, index):
                page.touchscreen.tap(*point)

    print(dict(screens))
    assert {"home page", "setup page", "game", "result page", "dialog"} <= screens.keys()
