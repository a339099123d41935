"""The drawn pictures in cards/ are what their script draws."""

import shutil
import subprocess
import sys
from pathlib import Path

CARDS = Path(__file__).parent.parent / "cards"


def pictures_in(root):
    return {
        path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
        for folder in ("squelettos", "families")
        for path in (root / folder).glob("*.svg")
    }


def test_committed_pictures_equal_the_scripts_output(tmp_path):
    scripts = tmp_path / "squelettos"
    shutil.copytree(CARDS / "squelettos", scripts, ignore=shutil.ignore_patterns("*.svg"))
    (tmp_path / "families").mkdir()

    subprocess.run([sys.executable, scripts / "draw.py"], check=True)

    drawn = pictures_in(tmp_path)
    assert drawn.keys() >= {
        f"squelettos/{value}-{family}.svg"
        for value in range(1, 13)
        for family in ("yellow", "red", "blue")
    }
    assert pictures_in(CARDS) == drawn, "run python3 cards/squelettos/draw.py"
