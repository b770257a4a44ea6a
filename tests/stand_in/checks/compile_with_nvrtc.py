"""Compiles every source to machine code, in each precision, for the A100 and the H100."""

import itertools
import re
import sys
from pathlib import Path

import numpy as np
from cupy_backends.cuda.libs import nvrtc

from minitorch_plus._kernels.cuda import elementwise, step_queue
from minitorch_plus._kernels.cuda.launch import C_TYPES, OPTIONS, SOURCES, source_text
from minitorch_plus._kernels.ir import formula_of
from minitorch_plus._kernels.reference.optimizers import adam_step

sys.path.append(str(Path(__file__).parents[2]))
from formulas import every_operation, operands_for


def fillings(source, dtype):
    """What to put in the blanks of a source that runs formulas."""
    if source == "optimizers":
        arguments = [*[np.ones(1, dtype)] * 5, *[0.5] * 7, True]
        return [step_queue.blanks_of(formula_of(adam_step, arguments)[0].text)]
    found = []
    for kind in map(np.dtype, (dtype, "int64", "bool") if source == "elementwise" else ()):
        operands = operands_for(kind)
        arrays = tuple((at, x.dtype.name) for at, x in enumerate([*operands, operands[1]]))
        formula = formula_of(every_operation, operands, operands[1])[0]
        found.append(elementwise.blanks_of(formula.text, arrays))
    return found or [()]


jobs = [
    (path, c_type, source_text(path.stem, c_type, blanks))
    for path, (dtype, c_type) in itertools.product(sorted(SOURCES.glob("*.cu")), C_TYPES.items())
    for blanks in fillings(path.stem, dtype)
]
assert jobs
for (path, c_type, text), chip in itertools.product(jobs, ("sm_80", "sm_90")):
    program = nvrtc.createProgram(text, path.name, [], [])
    try:
        nvrtc.compileProgram(program, [*OPTIONS, f"--gpu-architecture={chip}"])
    except nvrtc.NVRTCError:
        sys.exit(f"{path.name}, {c_type}, {chip}:\n{nvrtc.getProgramLog(program)}")
    code = nvrtc.getCUBIN(program)
    assert all(name.encode() in code for name in re.findall(r"^KERNEL (\w+)", text, re.MULTILINE))
