"""Holds the stand-in against the installed CuPy, and compiles every kernel. Neither needs a GPU."""

import importlib.metadata
import subprocess
import sys
from pathlib import Path

import pytest

HAS_CUPY = any(d.name.startswith("cupy") for d in importlib.metadata.distributions())
pytestmark = pytest.mark.skipif(not HAS_CUPY, reason="needs CuPy, as in tox -e cuda")


@pytest.mark.parametrize("script", ["compare_signatures.py", "compile_with_nvrtc.py"])
def test_finds_no_fault(script):
    # In a process of its own, since the stand-in may have CuPy's place in this one.
    path = Path(__file__).parents[1] / "stand_in" / "checks" / script
    done = subprocess.run([sys.executable, path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
