"""Build Cardtable and open it in the browser. `python3 serve.py --help` lists the commands."""

import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Cardtable needs Python 3.11 or newer: get it from python.org.")

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from cardtable._cli import main

    sys.exit(main())
