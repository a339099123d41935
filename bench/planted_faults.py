"""Puts old faults back, one at a time, and counts the steps until the household finds each.

python3 bench/planted_faults.py --seed 7
python3 bench/planted_faults.py --seed 7 "a fork locks"

Each fault has a seed of its own, counted from that one. What broke is printed too, which tells
whether it was the planted fault. See docs/testing.md.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from run import python_with_tools  # noqa: E402


class Fault(NamedTuple):
    file: str  # in _play
    right: str
    wrong: str


FAULTS = {
    "a restore ignores a merge": Fault(
        "family/roster.py", "union(ours.answers, theirs.answers, max)", "ours.answers"
    ),
    "bringing back doubles a game": Fault(
        "store/arrivals.py", "(copies := _copies(library, entry.id))", "(copies := [])"
    ),
    "a full device loses stars unsaid": Fault(
        "store/documents.py", "document.write(value)), precious=True", "document.write(value))"
    ),
    "a damaged document is overwritten": Fault(
        "store/documents.py", "if not self._current(document)[1]:", "if False:"
    ),
    "cleared storage loses everything": Fault(
        "store/journal.py", "if self._has_mark and not self._mark().stamp:", "if False:"
    ),
    "a wrong clock empties Recently deleted": Fault(
        "store/library.py", "min(earlier, today) - kept", "today - kept"
    ),
    "a phone speaks secrets": Fault("live/host.py", "send_to=(),", "send_to=(), may_speak=True,"),
    "one's own link offers the rival's seat": Fault(
        "store/arrivals.py", "else _last_deleted(library, record.id)", "else None"
    ),
    "a fork locks": Fault("path/exercise.py", "deal=after.deal, moves", "moves"),
    "an update reloads a host": Fault(
        "app/screens/phones.py", "not all(channel.is_closed for channel in channels)", "False"
    ),
    "choosing seats counts as sending": Fault(
        "table/step.py",
        "seen=seen, sealed=len(record.moves))",
        "seen=seen, sealed=len(record.moves)).as_sent()",
    ),
    "the biggest family is one too small": Fault(
        "family/feats.py",
        "sum(each.own_family for each in tallies)",
        "sum(each.own_family for each in tallies) - 1",
    ),
}


def planted(name: str) -> str:
    """Return the text of a fault's file, with the fault in it."""
    file, right, wrong = FAULTS[name]
    text = (ROOT / "py/cardtable/_play" / file).read_text("utf-8")
    if text.count(right) != 1:
        sys.exit(f"“{name}” no longer fits: {file} has “{right}” {text.count(right)} times.")
    return text.replace(right, wrong)


def hunt(file: str, text: str, seconds: float, seed: int) -> tuple[str | None, str]:
    """Soak a copy in which a file has this text. Return any find, and the count of steps."""
    with tempfile.TemporaryDirectory() as folder:
        for part in ("bench", "py", "templates", "tests"):
            shutil.copytree(ROOT / part, Path(folder, part))
        Path(folder, "py/cardtable/_play", file).write_text(text, "utf-8")
        options = [f"--seconds={seconds}", f"--seed={seed}", "--no-shrinking"]
        command = [python_with_tools(), Path(folder, "bench/soak.py"), *options]
        said = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    *lines, steps = said.splitlines()
    return next((line for line in lines if line.startswith("Found: ")), None), steps


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", default=list(FAULTS), help="by default, all")
    parser.add_argument("--seconds", type=float, default=300, help="at most, for each")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.faults) - FAULTS.keys():
        parser.error(f"no such fault: {', '.join(unknown)}. There are: {', '.join(FAULTS)}")
    texts, are_found = {name: planted(name) for name in options.faults}, True
    for name, text in texts.items():
        seed = options.seed + list(FAULTS).index(name)
        find, steps = hunt(FAULTS[name].file, text, options.seconds, seed)
        print(f"{name}. {steps}. {find or 'Not found.':.110}", flush=True)
        are_found &= find is not None
    return 0 if are_found else 1


if __name__ == "__main__":
    sys.exit(main())
