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


def test_the_same_checks_pass_over_nccl_on_the_mock_gpus(jobs, request):
    if not request.config.getoption("gpu"):
        pytest.skip("needs --gpu")
    pytest.importorskip("mpi4py", reason="needs mpi4py")
    job = jobs.start(2, "nccl.py", path=[PROGRAMS.parents[1]])
    status, output = jobs.finish(job, limit=300)  # it may have all its kernels to compile
    assert status == 0, output
    passed = re.findall(r"passed check_(\w+)", output)
    assert passed[:-4] == CHECKS and passed[-1] == "processes_join_by_a_unique_id"
