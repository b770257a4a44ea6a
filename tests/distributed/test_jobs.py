"""Collectives and training under real MPI. The checks themselves are in ``programs``."""

import re
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"
CHECKS = [
    name
    for program in ("collectives.py", "training.py")
    for name in re.findall(r"^def check_(\w+)", (PROGRAMS / program).read_text(), re.MULTILINE)
]


@pytest.mark.parametrize(("count", "backend"), [(2, "gloo"), (4, "mpi")])
def test_every_check_of_collectives_and_training_passes(jobs, count, backend):
    status, output = jobs.run(count, "everything.py", backend)
    assert status == 0, output
    assert re.findall(r"passed check_(\w+)", output) == CHECKS
