"""The pictures in cards/ are small, whole, and what their scripts draw."""

import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest

from cardtable._levels import LEVELS

CARDS = Path(__file__).parent.parent / "cards"
DRAWN = (
    *(f"{folder}/*.svg" for folder in ("squelettos", "families", "players", "moods")),
    *(f"{folder}/*.svg" for folder in ("figures", "coach", "reactions", "scenes", "layers")),
    "../css/scenes.css",
    *(f"path/goal-{name}.svg" for name in ("family", "too-low", "next-number", "both", "block")),
)


def drawn_in(root):
    return {
        path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
        for pattern in DRAWN
        for path in root.glob(pattern)
    }


@pytest.mark.parametrize("level", LEVELS)
def test_every_robot_has_three_different_faces(level):
    names = f"players/{level}", f"moods/{level}-glad", f"moods/{level}-sad"
    assert len({(CARDS / f"{name}.svg").read_bytes() for name in names}) == 3


@pytest.mark.parametrize("level", LEVELS)
def test_every_robot_has_five_different_poses(level):
    poses = "idle", "think", "glad", "sad", "lay"
    assert len({(CARDS / f"figures/{level}-{pose}.svg").read_bytes() for pose in poses}) == 5


def test_there_are_24_different_animals():
    assert len({(CARDS / f"players/{number}.svg").read_bytes() for number in range(24)}) == 24


def test_committed_pictures_equal_the_scripts_output(tmp_path):
    copy = tmp_path / "cards"
    shutil.copytree(CARDS, copy, ignore=shutil.ignore_patterns("*.svg"))
    shutil.copytree(CARDS.parent / "css", tmp_path / "css")

    subprocess.run([sys.executable, "-m", "cards.draw"], cwd=tmp_path, check=True)

    drawn = drawn_in(copy)
    assert drawn.keys() >= {
        f"squelettos/{value}-{family}.svg"
        for value in range(1, 13)
        for family in ("yellow", "red", "blue")
    }
    assert drawn_in(CARDS) == drawn, "run python3 -m cards.draw"


def test_every_picture_is_well_formed_and_scales():
    # A browser shows a broken picture as nothing, with no error.
    pictures = list(CARDS.glob("*/*.svg"))
    assert pictures
    assert [path for path in pictures if "viewBox" not in ET.parse(path).getroot().attrib] == []


@pytest.mark.parametrize(
    ("folder", "limit"),
    [
        ("icons", 500),
        ("players", 1250),
        ("moods", 1250),
        ("path", 1500),
        ("figures", 3000),
        ("coach", 2000),
        ("reactions", 1000),
    ],
)
def test_pictures_stay_small(folder, limit):
    assert max(path.stat().st_size for path in (CARDS / folder).glob("*.svg")) <= limit


def test_every_icon_is_used_and_every_template_has_its_icons():
    """The style sheet carries them all, so an idle one is downloaded for nothing."""

    def texts(pattern):
        return [path.read_text(encoding="utf-8") for path in CARDS.parent.glob(pattern)]

    markup = "".join(texts("templates/*.html") + texts("index.html"))
    code = "".join(text for text in texts("py/cardtable/**/*.py") if re.search("icon[=:]", text))
    icons = {path.stem for path in CARDS.glob("icons/*.svg")}
    in_markup = set(re.findall(r'data-icon="([a-z-]+)"', markup))
    assert in_markup - icons == set()
    assert icons - in_markup - set(re.findall(r'"([a-z-]+)"', code)) == set()


def test_the_link_preview_has_the_size_that_messengers_expect():
    png = (CARDS / "table/preview.png").read_bytes()
    assert struct.unpack(">II", png[16:24]) == (1200, 630)
    assert len(png) < 60_000
