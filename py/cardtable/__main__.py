"""`python -m cardtable` is the `cardtable` command."""

import sys

from cardtable._cli import main

sys.exit(main())
