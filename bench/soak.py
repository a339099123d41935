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
from copy import deepcopy
from itertools import count
from pathlib import Path
from textwrap import fill

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "py"), str(ROOT / "tests")]

from run import python_with_tools  # noqa: E402

if not importlib.util.find_spec("hypothesis"):
    sys.exit(subprocess.call([python_with_tools(), __file__, *sys.argv[1:]]))

from household import steps  # noqa: E402
from household.reach import Reach  # noqa: E402


def soak(seconds: float, seed: int, *, shrinks: bool) -> bool:
    """Tell whether every invariant has held. The count of steps is printed last."""
    reach = Reach()
    for batch in count():
        before = deepcopy(reach)
        find = find_in(f"{seed}/{batch}", reach, shrinks=False)
        if find or time.process_time() > seconds:
            break
    if find:
        report(find)
        if shrinks:
            print("Shrinking it to the fewest steps, which takes up to five minutes.", flush=True)
            report(find_in(f"{seed}/{batch}", before, shrinks=True) or find)
        print(f"--seed {seed} finds it again, until the app or the household changes.")
    else:
        missed = [f"{panel}/{action}" for panel, action in sorted(reach.actions() - reach.taken)]
        print(fill(f"Not reached: {', '.join(missed) or 'nothing'}", 100, break_on_hyphens=False))
        print(f"Actions reached: {len(reach.taken)} of {len(reach.actions())}")
    print(f"Steps: {reach.steps_to_find or reach.steps}")
    return find is None


def find_in(batch: str, reach: Reach, *, shrinks: bool) -> Exception | None:
    try:
        steps.run(batch, reach, shrinks=shrinks)
    except Exception as find:  # noqa: BLE001 - a crash is a find too
        return find
    return None


def report(find: Exception) -> None:
    traceback.print_exception(find, file=sys.stdout)
    print(f"Found: {type(find).__name__}: {find}", flush=True)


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
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=60, help="of processor time, at least")
    parser.add_argument("--seed", type=int, default=0, help="the same seed takes the same steps")
    parser.add_argument("--no-shrinking", action="store_true", help="report a find only as it came")
    parser.add_argument("--branches", action="store_true", help="count the branches of _play too")
    options = parser.parse_args()
    if not options.seconds >= 0:
        parser.error("--seconds must be 0 or more")
    if options.branches:
        return 0 if soak_counting_branches(options.seconds, options.seed) else 1
    return 0 if soak(options.seconds, options.seed, shrinks=not options.no_shrinking) else 1


if __name__ == "__main__":
    sys.exit(main())
