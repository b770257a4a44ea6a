"""The recipes of the contributor's page work as they are written."""

import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[2]
LISTING = re.compile(r"^   :caption: (\S+)\n\n((?:   .*\n|\n)+)", re.MULTILINE)


def test_the_recipes_add_an_op_a_kernel_a_layer_and_an_optimizer(tmp_path):
    shutil.copytree(ROOT / "minitorch_plus", tmp_path / "minitorch_plus")
    (tmp_path / "tests").mkdir()
    for name, code in LISTING.findall((ROOT / "docs/contributing.rst").read_text(encoding="utf-8")):
        path, publishing = tmp_path / name, "_exports.publish("
        old = path.read_text(encoding="utf-8") if path.exists() else ""
        before, call, after = old.partition(publishing)
        path.write_text(before + textwrap.dedent(code) + call + after, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "tests"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "6 passed" in run.stdout, run.stdout + run.stderr
