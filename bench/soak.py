"""Runs the simulated household for longer than the tests do. See docs/testing.md.

python3 bench/soak.py --seconds 1800 --seed 7
python3 bench/soak.py --seconds 600 --seed 7 --branches
"""

import argparse
import importlib.util
import json
import subprocess
import sys
import tempfile
import time
import traceback
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "py"), str(ROOT / "tests")]

from run import python_with_tools  # noqa: E402

if not importlib.util.find_spec("hypothesis"):
    sys.exit(subprocess.call([python_with_tools(), __file__, *sys.argv[1:]]))

from household import steps  # noqa: E402
from household.reach import Reach  # noqa: E402


def soak(seconds: float, seed: int, *, shrinks: bool) -> bool:
    """Tell whether every invariant has held. The count of steps is printed last."""
    reach, has_held = Reach(), True
    for batch in count():
        try:
            steps.run(f"{seed}/{batch}", reach, shrinks=shrinks)
        except Exception as find:  # noqa: BLE001 - a crash is a find too
            traceback.print_exc(file=sys.stdout)
            print(f"Found: {type(find).__name__}: {find}")
            has_held = False
        if not has_held or time.process_time() > seconds:
            break
    missed = sorted(reach.actions() - reach.taken)
    print("Not reached:", ", ".join(f"{panel}/{action}" for panel, action in missed) or "nothing")
    print(f"Actions reached: {len(reach.taken)} of {len(reach.actions())}")
    print(f"Steps: {reach.steps_to_find or reach.steps}")
    return has_held


def soak_counting_branches(seconds: float, seed: int) -> bool:
    """Soak under coverage.py, and print the share of the branches in `_play` that were taken."""
    coverage = [python_with_tools("branches", "branch-tools"), "-m", "coverage"]
    measured = ["--branch", f"--source={ROOT / 'py/cardtable/_play'}"]
    command = [ROOT / "bench/soak.py", f"--seconds={seconds}", f"--seed={seed}", "--no-shrinking"]
    with tempfile.TemporaryDirectory() as folder:
        soaked = subprocess.run([*coverage, "run", *measured, *command], cwd=folder, check=False)
        subprocess.run([*coverage, "json", "--quiet"], cwd=folder, check=True)
        totals = json.loads(Path(folder, "coverage.json").read_bytes())["totals"]
    taken, branches = totals["covered_branches"], totals["num_branches"]
    print(f"Branches reached: {taken} of {branches} ({taken / branches:.0%})")
    return soaked.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of processor time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-shrinking", action="store_true", help="report a find at once")
    parser.add_argument("--branches", action="store_true", help="count the branches of _play too")
    options = parser.parse_args()
    if options.branches:
        return 0 if soak_counting_branches(options.seconds, options.seed) else 1
    return 0 if soak(options.seconds, options.seed, shrinks=not options.no_shrinking) else 1


if __name__ == "__main__":
    sys.exit(main())
