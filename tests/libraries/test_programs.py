"""Each file of ``programs/`` uses a library as its users do, and gives PyTorch's numbers.

A case is a function named ``case_*`` that returns a nest of tensors, numbers and text. It starts
in an empty folder, with every generator seeded. One that takes an argument is run for each word of
the program's ``EACH``.
"""

import ast
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent
LAUNCHERS = {"ours": ["-m", "minitorch_plus", "run"], "PyTorch": []}
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1"}  # since both sides run at once
# Of the largest magnitude in an array, since float32 sums are added up in another order.
TOLERANCE = 2e-4


def cases():
    """Read from the source, since importing a program would import its library here."""
    for program in sorted(HERE.glob("programs/*.py")):
        for node in ast.parse(program.read_text(encoding="utf-8")).body:
            match node:
                case ast.Assign([ast.Name("EACH")], ast.Constant(words)):
                    each = words.split()
                case ast.FunctionDef(name, parameters) if name.startswith("case_"):
                    names = [f"{name}:{word}" for word in each] if parameters.args else [name]
                    yield from ((program.stem, case) for case in names)


@pytest.fixture(scope="module")
def results_of(request, tmp_path_factory):
    """Runs a program's selected cases once on each side, at the same time."""
    selected = [x.callspec.params for x in request.session.items if x.module is request.module]
    done = {}

    def run(program):
        folder = tmp_path_factory.mktemp(program)
        cases = [params["case"] for params in selected if params["program"] == program]
        jobs = {}
        for side, launcher in LAUNCHERS.items():
            command = [HERE / "record.py", HERE / f"programs/{program}.py", folder / side, *cases]
            with open(folder / f"{side}.log", "w") as log:
                jobs[side] = subprocess.Popen(
                    [sys.executable, *launcher, *command], stdout=log, stderr=log, env=ONE_THREAD
                )
        return [
            dict.fromkeys(cases, (None, (folder / f"{side}.log").read_text()[-4000:]))
            if job.wait()
            else pickle.loads((folder / side).read_bytes())
            for side, job in jobs.items()
        ]

    return lambda program: done.get(program) or done.setdefault(program, run(program))


def assert_same(ours, theirs, path="result"):
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs), path
        for key in theirs:
            assert_same(ours[key], theirs[key], f"{path}[{key!r}]")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), path
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{path}[{index}]")
    elif np.asarray(theirs).dtype.kind in "fc":
        scale = np.abs(theirs).max(initial=1e-2, where=np.isfinite(theirs))
        np.testing.assert_allclose(ours, theirs, 0, TOLERANCE * scale, err_msg=path, strict=True)
    else:
        np.testing.assert_array_equal(ours, theirs, err_msg=path, strict=True)


@pytest.mark.parametrize(("program", "case"), list(cases()))
def test_a_library_gives_pytorchs_numbers(results_of, program, case):
    found = [results[case] for results in results_of(program)]
    for side, (_, error) in zip(LAUNCHERS, found, strict=True):
        if error is not None:
            pytest.fail(f"on {side}:\n{error}", pytrace=False)
    (ours, _), (theirs, _) = found
    assert theirs is not None
    assert_same(ours, theirs)
