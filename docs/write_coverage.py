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
SUITES = [
    "ops --scope full --order 2",
    "ops --scope core --order 2",
    "errors --scope full",
    "modules --order 2",
    "optimizers",
    "schedulers",
]
SUMMARY = re.compile(r"(\d+) of (\d+) pass .* (\d+) wrong, (\d+) missing; ([\d,]+) samples")
FAILURE = re.compile(r"^(wrong|missing) +(\S+?)(?: \(.*?\))?: (.*)$", re.MULTILINE)
# By the start of an entry's name.
CAUSES = {
    "as_strided_scatter": "PyTorch's gradient disagrees with finite differences. Ours agrees.",
    "fft.ihfft": "Over one dimension, PyTorch leaves ``out=`` unwritten. We write it.",
    "igamma": "The suite looks its alias up as ``torch.torch.special``, which we lack. "
    "``special.gammainc`` and ``special.gammaincc`` exist.",
    "linalg.norm": "At zero, PyTorch's second derivative is NaN. Ours is 0.",
    "nn.LinearCrossEntropyLoss": "In chunks, PyTorch gives 0 as the second derivative. "
    "We compute it.",
}
INTRODUCTION = """\
.. Written by docs/write_coverage.py. Edit that, and run it again.

Coverage
========

The conformance suites run the sample inputs that PyTorch 2.13 tests itself with, on both libraries.
They compare values, dtypes, exception classes and two orders of derivative. An *entry* is an op, a
layer, an optimizer or a scheduler, and it passes only if every sample does, in every form. For the
whole features that we lack, see :doc:`coming_from_pytorch`.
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


def section(title, failures):
    rows = [
        (f"``{name}``", next((v for k, v in CAUSES.items() if name.startswith(k)), f"``{reason}``"))
        for name, reason in sorted(failures.items())
    ]
    body = table(("Entry", "Cause"), rows) if rows else "Nothing.\n"
    return f"{title}\n{'-' * len(title)}\n\n{body}"


def page(outputs):
    totals, failures = [], {"missing": {}, "wrong": {}}
    for suite, output in zip(SUITES, outputs, strict=True):
        passed, entries, wrong, missing, samples = SUMMARY.search(output).groups()
        totals.append((f"``{suite}``", f"{passed} of {entries}", wrong, missing, samples))
        for status, name, reason in FAILURE.findall(output):
            failures[status][name] = reason
    return "\n".join(
        [
            INTRODUCTION,
            table(("Suite", "Pass", "Differ", "Missing", "Samples"), totals),
            section("What is missing", failures["missing"]),
            section("What differs", failures["wrong"]),
        ]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="holds the `conformance` package")
    folder = parser.parse_args().folder.resolve()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outputs = list(pool.map(lambda suite: run(suite, folder), SUITES))
    PAGE.write_text(page(outputs), encoding="utf-8")


if __name__ == "__main__":
    main()
