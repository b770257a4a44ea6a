"""Puts Pyodide and the wheels that the live page runs into the built manual, which so needs no CDN.

As a script, ``live_page.py FOLDER PACKAGE...`` fetches the same and some more packages, for tests.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"  # they go together
RUNTIME = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json".split()
CHECKOUT = Path(__file__).parents[2]


def fetch(folder, *packages):
    """Pyodide from npm, and our dependencies' wheels for it from pip's index."""
    with tempfile.TemporaryDirectory() as scratch:
        _run(shutil.which("npm") or "npm", "install", "--prefix", scratch, f"pyodide@{PYODIDE}")
        target = ["--only-binary", ":all:", "--python-version", PYTHON, "--platform", PLATFORM]
        _pip("download", *target, "-d", folder, "numpy", "tqdm", *packages)
        for name in RUNTIME:
            shutil.copy(Path(scratch, "node_modules/pyodide", name), folder)


def _pip(*arguments):
    _run(sys.executable, "-m", "pip", *arguments)


def _run(*command):
    subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def _add_runtime(app, failure):
    from sphinx.util.logging import getLogger

    if failure or app.builder.format != "html":
        return
    fetched = Path(app.doctreedir, f"pyodide-{PYODIDE}")
    runtime = Path(app.outdir, "_static/live/runtime")
    shutil.rmtree(runtime, ignore_errors=True)
    try:
        if not (fetched / RUNTIME[-1]).exists():
            fetch(fetched)
        _pip("wheel", "--no-deps", "-w", runtime, CHECKOUT)
    except (OSError, subprocess.CalledProcessError) as error:  # the rest of the manual is whole
        reason = getattr(error, "stdout", error)
        getLogger(__name__).info(f"The live page won't run: it needs npm and pip. {reason}")
        return
    shutil.copytree(fetched, runtime, dirs_exist_ok=True)
    wheels = sorted(wheel.name for wheel in runtime.glob("*.whl"))
    (runtime / "wheels.json").write_text(json.dumps(wheels), encoding="utf-8")


def setup(app):
    app.connect("build-finished", _add_runtime)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


if __name__ == "__main__":
    try:
        fetch(*sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(error.stdout)
