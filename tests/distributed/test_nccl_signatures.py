"""Holds the stand-in's NCCL against the real CuPy's, which needs NCCL installed but no GPU."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

# Cython keeps a function's signature, with C types, in the first line of its docstring.
DESCRIBE = """
import inspect, json, sys
try:
    from cupy.cuda import nccl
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


def described(**variables):
    command, environment = [sys.executable, "-c", DESCRIBE], os.environ | variables
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    if done.returncode == 3 and not variables:
        pytest.skip("CuPy with NCCL is not installed")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_stand_in_has_the_constants_and_signatures_of_cupy():
    real, stand_in = described(), described(PYTHONPATH=str(Path(__file__).parents[1] / "stand_in"))
    assert len(stand_in) > 25 and stand_in == {name: real.get(name) for name in stand_in}
