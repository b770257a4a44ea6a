"""Runs a program in the working folder, which the ranks share, and pickles this rank's result."""

import os
import pickle
import runpy
import sys
from pathlib import Path

HERE = Path(__file__).parent

if __name__ == "__main__":
    plain = runpy.run_path(str(HERE.parents[1] / "record.py"))["plain"]
    result = runpy.run_path(str(HERE / sys.argv[1]))["train"]()
    Path(f"rank{os.environ.get('RANK', 0)}.pickle").write_bytes(pickle.dumps(plain(result)))
