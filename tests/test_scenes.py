"""Cards perform, and each sticker of the paths has a place in its game's scene."""

import re
from base64 import b64encode
from xml.etree import ElementTree as ET

import pytest

import chromium
from cardtable._play.path.stations import stations_of
from cardtable._site import CHECKOUT, styles

GAMES = ("marshal", "squelettos")
PICTURES = [
    f"{file.parent.name}/{file.stem}"
    for pattern in ("cards/marshal/*.svg", "cards/squelettos/[0-9]*.svg")
    for file in sorted(CHECKOUT.glob(pattern))
    if file.stem not in ("back", "cover")
]
CARDS = "".join(
    f'<div class="card square" data-art="{art}" style="--dots: {number % 9 + 1}"></div>'
    if art.startswith("marshal/")
    else f'<div class="card tall"><span class="figure" data-art="{art}"></span></div>'
    for number, art in enumerate(PICTURES)
)

PERFORM = """value => [...document.querySelectorAll("[data-art]")].map(card => {
    card.dataset.performs = value
    return card.getAnimations({subtree: true}).map(({effect}) => ({
        layer: effect.pseudoElement,
        timing: [effect.getTiming().delay, effect.getTiming().duration],
        keys: effect.getKeyframes().flatMap(Object.keys),
    }))
})"""
SEEK = """time => document.getAnimations().forEach(each => {
    each.pause()
    each.currentTime = time
})"""
# The share of each card's pixels that plainly differ between two screenshots.
DIFFERENCES = """async shots => {
    const [one, other] = await Promise.all(shots.map(async base64 => {
        const png = await fetch(`data:image/png;base64,${base64}`)
        const image = await createImageBitmap(await png.blob())
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d")
        pen.drawImage(image, 0, 0)
        return pen
    }))
    return [...document.querySelectorAll(".card")].map(card => {
        const {x, y, width, height} = card.getBoundingClientRect()
        const [a, b] = [one, other].map(pen => pen.getImageData(x, y, width, height).data)
        return a.filter((value, at) => Math.abs(value - b[at]) > 90).length / a.length
    })
}"""


@pytest.fixture(scope="module")
def show(playwright):
    """Put markup on a page that has the site's three sheets."""
    css = "\n".join([styles.sheet(lambda *_: ""), styles.art_sheet(), styles.late_art_sheet()])
    with playwright.chromium.launch(**chromium.launch_options()) as browser:
        page = browser.new_page()
        page.set_content(f"<!doctype html><style>{css}</style><body>")

        def show(markup, size=(1080, 810), motion="no-preference"):
            page.set_viewport_size({"width": size[0], "height": size[1]})
            page.emulate_media(reduced_motion=motion)
            row = f'<div style="display: flex; flex-wrap: wrap; --card: 80px">{markup}</div>'
            page.evaluate("markup => { document.body.innerHTML = markup }", row)
            return page

        yield show


@pytest.mark.parametrize("art", PICTURES)
def test_a_pictures_layers_share_out_all_its_marks(art):
    def marks(svg):
        return [sorted(mark.items()) for mark in ET.fromstring(svg).iter() if not len(mark)]

    whole = (CHECKOUT / f"cards/{art}.svg").read_text("utf-8")
    layers = styles.layers(whole).values()

    assert len(layers) > 1
    assert sorted(mark for layer in layers for mark in marks(layer)) == sorted(marks(whole))


def test_every_move_has_keyframes_and_all_keyframes_are_used():
    css = (CHECKOUT / "css/performances.css").read_text("utf-8")
    defined = re.findall(r"@keyframes (perform-[\w-]+)", css)
    assert sorted(defined) == sorted(set(re.findall(r"(?<!@keyframes )perform-[\w-]+", css)))


def test_the_first_paint_waits_for_no_scene_or_layer():
    first, late = styles.sheet(lambda *_: ""), styles.late_art_sheet()
    for words in ('data-art="scenes/marshal-1"', '.scene[data-game="marshal"]', "--body:"):
        assert words in late
        assert words not in first
    assert "../cards/" not in first + late


@pytest.mark.parametrize("value", ["", "bust"])
def test_cards_perform_after_their_delay_with_what_the_compositor_can_move(show, value):
    cards = CARDS[CARDS.index('<div class="card tall"') :] if value else CARDS
    page = show(f'<div style="--delay: 250ms">{cards}</div>')
    allowed = {"transform", "translate", "rotate", "scale", "opacity"}

    for animations in page.evaluate(PERFORM, value):
        assert "::before" in [each["layer"] for each in animations]
        for each in animations:
            assert each["timing"] == [250, 700]
            assert set(each["keys"]) - allowed == {
                "offset",
                "computedOffset",
                "easing",
                "composite",
            }


def test_a_card_moves_and_looks_as_at_rest_before_and_after(show):
    page = show(CARDS)
    at_rest = b64encode(page.screenshot()).decode()
    # In one go: the compositor hears late of a pause in what it has begun to play.
    page.evaluate(f"() => {{ ({PERFORM})(''); ({SEEK})(0) }}")

    def changes(time):
        page.evaluate(SEEK, time)
        shares = page.evaluate(DIFFERENCES, [at_rest, b64encode(page.screenshot()).decode()])
        return {art for art, share in zip(PICTURES, shares, strict=True) if share > 0.01}

    assert changes(0) == set()
    assert changes(160) | changes(330) == set(PICTURES)
    assert changes(700) == set()


def test_nothing_moves_under_reduced_motion(show):
    page = show(CARDS + '<i data-sticker="won" data-art="figures/easy-glad"></i>', motion="reduce")
    assert page.evaluate(PERFORM, "") == [[]] * (len(PICTURES) + 1)


@pytest.mark.parametrize("size", [(1080, 810), (810, 1080), (320, 640), (740, 360)])
@pytest.mark.parametrize("game", GAMES)
def test_every_sticker_can_be_poked_in_its_scene(show, game, size):
    stickers = [station.sticker for station in stations_of(game)]
    buttons = "".join(f'<button data-sticker="won" data-art="{art}"></button>' for art in stickers)
    page = show(f'<div class="scene" data-game="{game}">{buttons}</div>', size)

    pokeable = page.evaluate("""() => [...document.querySelectorAll("button")].filter(sticker => {
        const scene = sticker.parentElement.getBoundingClientRect()
        const {left, right, top, bottom, width, height} = sticker.getBoundingClientRect()
        return getComputedStyle(sticker).getPropertyValue("--x") && width >= 44
            && left > scene.left - 1 && right < scene.right + 1
            && top > scene.top - 3 && bottom < scene.bottom + 1
            && document.elementFromPoint(left + width / 2, top + height / 2) === sticker
    }).map(sticker => sticker.dataset.art)""")

    assert pokeable == stickers
