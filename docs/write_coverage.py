"""Runs the conformance suites in full, and writes what they found to ``coverage.rst``.

python docs/write_coverage.py FOLDER    # the folder that holds the `conformance` package
"""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PAGE = Path(__file__).with_name("coverage.rst")
SUITES = {
    "Every op": "ops --scope full --order 2",
    "Of those, the core ops": "ops --scope core --order 2",
    "Ops on bad input": "errors --scope full",
    "Layers": "modules --order 2",
    "Optimizers": "optimizers",
    "Schedulers": "schedulers",
}
SUMMARY = re.compile(r"(\d+ of \d+) pass .*; ([\d,]+) samples")
FAILURE = re.compile(r"^(?:wrong|missing) +(\S+?)(?: \(.*?\))?: (.*)$", re.MULTILINE)
# By the start of an entry's name.
CAUSES = {
    "as_strided_scatter": "PyTorch's gradient disagrees with finite differences. Ours agrees.",
    "fft.ihfft": "Over one dimension, PyTorch leaves ``out=`` unwritten. We write it.",
    "igamma": "It exists, as does its alias in ``special``. The suite fails to find that alias, "
    "since it looks under ``torch.torch``.",
    "linalg.norm": "At zero, PyTorch's second derivative is NaN. Ours is 0.",
    "nn.LinearCrossEntropyLoss": "In chunks, PyTorch gives 0 as the second derivative. "
    "We compute it.",
}
INTRODUCTION = """\
.. Written by docs/write_coverage.py. Edit that, and run it again.

Coverage
========

PyTorch 2.13 comes with the sample inputs that it tests itself with. Our *conformance suites* run
them on both libraries, and compare values, dtypes, exception classes and two orders of derivative.
An *entry* is an op, a layer, an optimizer or a scheduler, and it passes only if every sample does,
in every form. For the whole features that we lack, see :doc:`coming_from_pytorch`.

The suites are not part of the repository, so this page is a record of their last full run. The
repository's own tests use the same samples (``tests/database_samples.py``) to check ``compile``,
``vmap`` and ``meta`` against plain calls.
"""


def run(suite, folder):
    command = [sys.executable, "-B", "-m", "conformance", *suite.split(), "--min-pass", "0"]
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    return subprocess.check_output(command, env=environment, text=True)


def table(header, rows):
    lines = [".. list-table::", "   :header-rows: 1", ""]
    for first, *rest in [header, *rows]:
        lines += [f"   * - {first}", *(f"     - {cell}" for cell in rest)]
    return "\n".join(lines) + "\n"


def cause(name, reason):
    return next((text for start, text in CAUSES.items() if name.startswith(start)), f"``{reason}``")


def page(outputs):
    totals = [
        (title, *SUMMARY.search(output).groups())
        for title, output in zip(SUITES, outputs, strict=True)
    ]
    failures = dict(FAILURE.findall("".join(outputs)))
    rows = [(f"``{name}``", cause(name, reason)) for name, reason in sorted(failures.items())]
    return "\n".join(
        [
            INTRODUCTION,
            table(("Suite", "Entries that pass", "Samples"), totals),
            "The other entries\n-----------------\n",
            table(("Entry", "Cause"), rows) if rows else "There are none.\n",
        ]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds the `conformance` package")
    folder = parser.parse_args().folder.resolve()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outputs = list(pool.map(lambda suite: run(suite, folder), SUITES.values()))
    PAGE.write_text(page(outputs), encoding="utf-8")


if __name__ == "__main__":
    main()
