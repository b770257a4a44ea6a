"""Holds the mock's NCCL against the real CuPy's, which needs NCCL installed but no GPU."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

# Cython keeps a function's signature, with C types, in the first line of its docstring.
DESCRIBE = """
import importlib, inspect, json, sys
try:
    nccl = importlib.import_module(sys.argv[1])
    nccl.NcclCommunicator
except (ImportError, AttributeError):
    sys.exit(3)

def describe(value):
    if not callable(value):
        return value
    try:
        return list(inspect.signature(value).parameters)
    except (TypeError, ValueError):
        inside = (value.__doc__ or "()").partition("(")[2].partition(")")[0]
        return [part.partition("=")[0].split()[-1] for part in inside.split(",") if part]

owners = nccl, nccl.NcclCommunicator
found = {n: describe(getattr(o, n)) for o in owners for n in dir(o) if n[0] != "_"}
print(json.dumps(found, default=str))
"""


def described(module):
    command, tests = [sys.executable, "-c", DESCRIBE, module], Path(__file__).parents[1]
    done = subprocess.run(command, cwd=tests, capture_output=True, text=True, timeout=60)
    if done.returncode == 3 and module.startswith("cupy"):
        pytest.skip("CuPy with NCCL is not installed")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_mock_has_the_constants_and_signatures_of_cupy():
    real, mock = described("cupy.cuda.nccl"), described("mock_gpu.nccl")
    assert len(mock) > 25 and mock == {name: real.get(name) for name in mock}
