"""The README's steps for libraries, in a new environment, with the real package index."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_install_link_and_embed_in_under_900_megabytes(tmp_path):
    venv.create(tmp_path, with_pip=True, symlinks=True)
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments):
        command = [tmp_path / "bin" / program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True)

    run("pip", "install", ROOT)
    run("minitorch", "link")
    run("pip", "install", "sentence-transformers")
    run("pip", "check")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    program = re.search(r"```python\n(from sentence_transformers.*?)```", readme, re.DOTALL)[1]
    assert run("python", "-c", program).strip() == program.rpartition("# ")[2].strip()
    on_disk = subprocess.check_output(["du", "-sk", tmp_path], text=True).split()[0]
    assert int(on_disk) * 1024 < 900e6

    uv = [Path(sys.executable).with_name("uv"), "pip", "install", "--system-certs", "--dry-run"]
    command = [*uv, "--python", tmp_path / "bin/python", "sentence-transformers", "peft", "timm"]
    plans = [
        run("pip", "install", "--dry-run", "peft", "timm").splitlines()[-1],
        subprocess.run(command, capture_output=True, text=True, check=True).stderr,
    ]
    for plan in plans:
        assert re.findall(r"\b(?:torch|nvidia)\w*[-=]+[\d.]{4}", plan.replace("==", "-")) == [
            "torchvision-0.28"
        ]
