"""The sticker scenes, the places of the stickers in them, and the chapters' backdrops."""

from collections.abc import Iterator

from cards.pen import numbers
from cards.scenes.camp import CAMP
from cards.scenes.chapters import backdrops
from cards.scenes.layout import COLUMNS
from cards.scenes.party import PARTY

SCENES = {"marshal": CAMP, "squelettos": PARTY}


def pictures() -> dict[str, str]:
    """Each picture, by its name under cards/."""
    drawn = backdrops() | {
        f"{game}-{shape}": scene.picture(shape)
        for game, scene in SCENES.items()
        for shape in COLUMNS
    }
    return {f"scenes/{name}": svg for name, svg in drawn.items()}


def place_rules() -> Iterator[str]:
    """Yield a CSS rule with each sticker's place."""
    for game, scene in SCENES.items():
        wide, tall = scene.stickers("wide"), scene.stickers("tall")
        for sticker in sorted(wide):
            # A robot has the same place in any mood.
            art = f'^="{sticker}-"' if sticker.startswith("figures/") else f'="{sticker}"'
            places = "".join(
                f" --{shape}-x: {numbers(x)}; --{shape}-y: {numbers(y)};"
                for shape, (x, y) in (("wide", wide[sticker]), ("tall", tall[sticker]))
            )
            yield f'.scene[data-game="{game}"] > [data-art{art}] {{{places} }}\n'
