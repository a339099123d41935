"""Every screen, walked in a few languages, which share the sizes, the themes and axe-core.

`CARDTABLE_LANGUAGES=fr,de` walks those instead, for their layout on the narrowest phone.
"""

import os
from typing import NamedTuple

import pytest
from driver import QUIET, advanced, go_home, lift_curtain, open_game, play
from inspector import Inspector, Look
from tour import NAMES, NO_SHARING, tour

import cardtable
from cardtable._site import messages
from cardtable._site.tools import node_modules

AXE = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const ledge = document.querySelector(".ledge")?.style; // what has scrolled under it is not small
  ledge?.setProperty("position", "static");
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  ledge?.removeProperty("position");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
# A tap on Marshal's table goes to the nearest free cell, however small the cells are drawn.
SMALL_CONTROLS = """() =>
  [...document.querySelectorAll("a, button:not([data-cell]), input, select, summary, textarea")]
    .filter((control) => {
      const { width, height } = control.getBoundingClientRect();
      return control.checkVisibility() && Math.min(width, height) < 43.99;
    })
    .map((control) => `under 44 px: ${control.cloneNode().outerHTML}`)"""
PHONE, SMALL_PHONE = Look(360, 640), Look(360, 560)
BAD_SCREEN = """<main>
  <p style="color: #777; background: #888; padding: 9px">Faint words</p>
  <button style="width: 99px; height: 20px; clip-path: inset(0)"></button>
  <p style="overflow: clip; width: 99px; white-space: pre">Wide words</p>
  <p style="width: 40px; overflow-wrap: anywhere">Unbreakable</p>
  <p class="panel" style="height: 9px">Tall words<br>in two lines</p>
  <a href="#">Link</a><div style="position: relative; top: -50px; height: 99px"></div>
</main>"""
PAINT = """(colours) => colours.map((colour) => {
  document.body.style.color = `var(--${colour})`;
  return getComputedStyle(document.body).color.match(/[\\d.]+/g).map(Number);
})"""
# axe cannot judge what lies on a gradient or a picture. Text needs 4.5, and a mark needs 3.
ON_GRADIENTS = [
    ("cream", "felt", 4.5),
    ("cream", "felt-shade", 4.5),
    ("cream", "curtain", 4.5),
    ("cream", "good", 4.5),
    ("cream", "bad", 4.5),
    ("outline", "cream", 4.5),
    ("outline", "accent", 4.5),
    ("ink", "wood", 4.5),
    ("accent", "felt", 3),
    ("clash", "felt", 3),
]


class Walk(NamedTuple):
    language: str
    looks: list[Look]  # it taps its way in the first and the last, by turns
    theme: str | None = None  # in which axe-core and the focus rings are checked too


def walks():
    """Each size comes once with plain text and once with large text."""
    if named := os.environ.get("CARDTABLE_LANGUAGES"):
        return [Walk(tag, [SMALL_PHONE]) for tag in named.split(",")]
    languages = messages.languages()
    longest = max((each for each in languages if each.direction == "ltr"), key=letters_in)
    first, *others = sorted((e.tag for e in languages if e.direction == "rtl"), reverse=True)
    return [
        Walk("en", [PHONE, Look(360, 560, 200), Look(844, 390), Look(1080, 810)], "light"),
        Walk(
            longest.tag, [SMALL_PHONE, Look(1080, 810, 200), Look(810, 1080, 200), Look(1440, 900)]
        ),
        Walk(first, [PHONE, Look(844, 390, 200), Look(1440, 900, 200), Look(810, 1080)], "dark"),
        *(Walk(tag, [SMALL_PHONE]) for tag in others),
    ]


def letters_in(language):
    """The length of all its templates, which differ from another language's only in their words."""
    return sum(map(len, language.templates.values())) if language.compiled else 0


def faults(page, inspector, walk, number=0):
    """Pixels are slow, so each kind of control shows its focus once, in each look in turn."""
    page.evaluate("inspector.settled()")
    for look in inspector.through(walk.looks):
        found = []
        if look == walk.looks[0]:
            found += page.evaluate(SMALL_CONTROLS)
        if look == walk.looks[0] and walk.theme:
            with inspector.painting():  # or axe would take every text for hidden
                found += page.evaluate(AXE)
        found += inspector.layout()
        if look == walk.looks[number % len(walk.looks)] and walk.theme:
            found += inspector.unseen_focus()
        yield from (f"{look}, {fault}" for fault in found)


def inspector_of(page, walk):
    if walk.theme:
        page.emulate_media(color_scheme=walk.theme)
        page.evaluate((node_modules() / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    inspector = Inspector(page)
    inspector.take(walk.looks[0])
    return inspector


def luminance(colour):
    shares = (channel / 255 for channel in colour)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.fixture
def page(new_context):
    context = new_context(**QUIET)
    context.add_init_script(NO_SHARING)
    return context.new_page()


@pytest.fixture
def without_python(page, url):
    page.route("**/*.wasm", lambda _route: None)
    page.goto(url)
    return page


@pytest.mark.parametrize("walk", walks(), ids=lambda walk: walk.language)
def test_every_screen_is_accessible(page, visit, walk):
    visit(page, f"?lang={walk.language}")
    assert page.get_attribute("html", "lang") == walk.language
    inspector, found = inspector_of(page, walk), []
    try:
        for number, stop in enumerate(tour(page), start=1):
            found += [f"{stop}: {fault}" for fault in faults(page, inspector, walk, number)]
    finally:
        print(*found, sep="\n")  # also those of a walk that got stuck
    assert not found


def test_the_checks_notice_faults(without_python):
    page, walk = without_python, Walk("en", [Look(360, 560, 200), SMALL_PHONE], "dark")
    page.locator("#screen").evaluate("(screen, html) => screen.innerHTML = html", BAD_SCREEN)
    found = "\n".join(faults(page, inspector_of(page, walk), walk))
    for fault in ("under 44 px", "button-name", "color-contrast", "focus unseen: <button"):
        assert fault in found
    for fault in ("cut off: “Wide", "spills: “Tall", "breaks a word: “Unb", "covered: <a"):
        assert fault in found


def test_colours_on_gradients_have_contrast(without_python):
    page = without_python
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        for *pair, needed in ON_GRADIENTS:
            darker, lighter = sorted(map(luminance, page.evaluate(PAINT, pair)))
            assert (lighter + 0.05) / (darker + 0.05) >= needed, (theme, pair)


def test_the_table_keeps_its_place_between_turns(page, visit):
    page.set_viewport_size({"width": PHONE.width, "height": PHONE.height})
    visit(page, "?lang=hu")
    for name, players in (("squelettos", 4), ("marshal", 6)):
        game = advanced(cardtable.new(name, NAMES[:players], seed=1), 24)
        open_game(page, game)
        places = set()
        for _ in range(players):
            places.add(tuple(page.locator(".board").bounding_box().values()))
            lift_curtain(page)
            places.add(tuple(page.locator(".board").bounding_box().values()))
            game = play(page, game)
        assert len(places) == 1, name
        go_home(page)
