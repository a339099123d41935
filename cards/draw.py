"""Draw every picture that has a script, and the end of css/scenes.css: python3 -m cards.draw"""

from pathlib import Path

from cards.coach import jester
from cards.figures import bodies
from cards.layers import surprises
from cards.path import goals
from cards.players import animals, robots
from cards.reactions import badges
from cards.scenes import scenery
from cards.squelettos import deck

CARDS = Path(__file__).resolve().parent
SHEET = CARDS.parent / "css/scenes.css"
HEADING = "/* cards/draw.py writes all that follows. */\n"


def write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    for module in (animals, badges, bodies, deck, goals, jester, robots, scenery, surprises):
        for name, svg in module.pictures().items():
            write(CARDS / f"{name}.svg", svg)
    own_rules = SHEET.read_text("utf-8").partition(HEADING)[0]
    write(SHEET, own_rules + HEADING + "".join(scenery.place_rules()))


if __name__ == "__main__":
    main()
