"""Compiles every source to machine code, in each precision, for the A100 and the H100."""

import itertools
import re
import sys

from cupy_backends.cuda.libs import nvrtc

from minitorch_plus._kernels.cuda.launch import C_TYPES, OPTIONS, SOURCES, source_text

sources = sorted(SOURCES.glob("*.cu"))
assert sources
for path, c_type, chip in itertools.product(sources, C_TYPES.values(), ("sm_80", "sm_90")):
    text = source_text(path.stem, c_type)
    program = nvrtc.createProgram(text, path.name, [], [])
    try:
        nvrtc.compileProgram(program, [*OPTIONS, f"--gpu-architecture={chip}"])
    except nvrtc.NVRTCError:
        sys.exit(f"{path.name}, {c_type}, {chip}:\n{nvrtc.getProgramLog(program)}")
    code = nvrtc.getCUBIN(program)
    assert all(name.encode() in code for name in re.findall(r"^KERNEL (\w+)", text, re.MULTILINE))
