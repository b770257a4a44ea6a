"""``python tests/mock_gpu [--count] (script.py | -m module) ...`` runs a program on the mock."""

import importlib
import runpy
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])
mock_gpu = importlib.import_module("mock_gpu")

del sys.argv[0]
if counts := sys.argv[:1] == ["--count"]:
    del sys.argv[0]
if not sys.argv:
    sys.exit(__doc__)
mock_gpu.install(computes=not counts)
if sys.argv[0] == "-m":
    del sys.argv[0]
    sys.path.insert(0, "")
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
else:
    sys.path.insert(0, str(Path(sys.argv[0]).resolve().parent))
    runpy.run_path(sys.argv[0], run_name="__main__")
