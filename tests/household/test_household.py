"""The household, on fixed seeds. `bench/soak.py` lets it live for longer, on any."""

import pytest

from . import steps
from .reach import Reach


@pytest.mark.parametrize("seed", range(2))
def test_every_invariant_holds(seed):
    reach = Reach()
    for batch in range(2):
        steps.run(f"{seed}/{batch}", reach)
    assert len(reach.taken) > len(reach.actions()) / 2
