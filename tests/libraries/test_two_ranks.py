"""Under ``run --nproc 2``, libraries give the numbers of one process on the same global batch."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from libraries.test_programs import assert_same

RUNNER = Path(__file__).parent / "programs/two_ranks/on_each_rank.py"


def results(program, ranks, folder):
    folder.mkdir()
    launcher = ["-m", "minitorch_plus", "run", *([f"--nproc={ranks}"] if ranks > 1 else [])]
    command = [sys.executable, *launcher, RUNNER, program]
    job = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=500)
    assert job.returncode == 0, job.stderr[-4000:]
    return [pickle.loads((folder / f"rank{rank}.pickle").read_bytes()) for rank in range(ranks)]


@pytest.mark.parametrize("program", ["with_lightning.py", "with_transformers.py"])
def test_each_of_two_ranks_ends_where_one_process_does(program, tmp_path):
    (alone,) = results(program, 1, tmp_path / "one")
    for found in results(program, 2, tmp_path / "two"):
        assert_same(found, alone)
