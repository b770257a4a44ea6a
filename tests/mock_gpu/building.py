"""Compiles C++ for the host, and keeps the results on disk under a hash of all that went in."""

import ctypes
import fcntl
import functools
import hashlib
import importlib.util
import os
import re
import subprocess
from pathlib import Path

NATIVE = Path(__file__).with_name("native")
CACHE = Path(os.environ.get("MOCK_GPU_CACHE") or Path.home() / ".cache/minitorch_plus/mock_gpu")
_COMMON = ("-std=c++17", "-fPIC", "-pipe", "-w", "-fcf-protection=none", "-U_FORTIFY_SOURCE")
_KERNEL = (
    *("-fpermissive", "-fsigned-char", "-fwrapv", "-fno-strict-aliasing"),
    *("-fno-exceptions", "-fno-rtti", "-fno-asynchronous-unwind-tables", "-fno-threadsafe-statics"),
    "-fwhole-program",
)
_LINKING = ("-shared", "-nostdlib", "-fno-use-linker-plugin", "-Wl,-Bsymbolic", "-lgcc")
_HEAVY_HEADER = re.compile(r'^\s*#include [<"](cupy/[\w.]+|cuda_fp16\.h|cuda_bf16\.h)[>"]', re.M)
_NVIDIAS_BEHIND = {
    **dict.fromkeys(("cuda_fp16.h", "cupy/float16.cuh"), "cuda_fp16.h"),
    **dict.fromkeys(("cuda_bf16.h", "cupy/bfloat16.cuh"), "cuda_bf16.h"),
}
# Most kernels run on a few elements, so compiling is their cost. It halves if CuPy's functions
# are inline, as then only those that a kernel calls are compiled.
_PRELUDE = """
#include <device.h>
{}
#define inline
#define __device__ __inline__
{}
#undef inline
#define __device__
"""
_DYNAMIC_SHARED = re.compile(r"extern __shared__ (?:__align__\(.*?\) )?([^;]+?) ?(\w+)\[\];")


def cached(suffix, inputs, make):
    """The path of the file that ``make(path)`` writes. One process makes it while others wait."""
    path = CACHE / (hashlib.sha256(repr((_toolchain(), inputs)).encode()).hexdigest()[:32] + suffix)
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with open(CACHE / f"{path.name[:2]}{suffix}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                make(draft := path.with_suffix(".draft"))
                draft.rename(path)
    return path


def library(source):
    """Plain C++, loaded so that kernels can call it."""
    flags = "-O2", "-shared", f"-I{NATIVE}"
    path = cached(".so", source, lambda out: _compile(source, *flags, "-xc++", "-", "-o", out))
    return ctypes.PyDLL(path, ctypes.RTLD_GLOBAL)


def kernel_library(source, name, options):
    """One kernel of some CUDA C, as ``mock_entry`` and ``mock_parameters`` of device.h."""
    flags = (*_KERNEL, *options, *_include_flags())

    def make(out):
        headers = tuple(dict.fromkeys(_HEAVY_HEADER.findall(source)))
        text = _DYNAMIC_SHARED.sub(r"\1* \2 = (\1*)dynamic_shared_memory;", source)
        text = f"{_HEAVY_HEADER.sub('', text)}\nEXPORT_KERNEL({name})\n"
        prelude = _precompiled(headers, flags).with_suffix("")
        _compile(text, *flags, "-include", prelude, "-xc++", "-", *_LINKING, "-o", out)

    return ctypes.PyDLL(cached(".so", (source, name, _KERNEL, _LINKING, options), make))


def _precompiled(headers, flags):
    cupys = [header for header in headers if header.startswith("cupy/")]
    nvidias = [name for header in headers if (name := _NVIDIAS_BEHIND.get(header))]
    text = _PRELUDE.format(*map(_includes, (nvidias, cupys)))
    portable = [flag for flag in flags if not flag.startswith("-I")]
    header = cached(".h", text, lambda out: out.write_text(text))
    return cached(".h.gch", (text, portable), lambda out: _compile("", *flags, header, "-o", out))


def _includes(headers):
    return "".join(f"#include <{header}>\n" for header in headers)


def _compile(text, *arguments):
    command = [os.environ.get("CXX", "g++"), *_COMMON, *arguments]
    done = subprocess.run(command, input=text, text=True, capture_output=True)
    if done.returncode:
        raise NotImplementedError(
            f"the mock can't compile this for the host:\n{done.stderr[:3000]}"
        )


@functools.cache
def _include_flags():
    from cuda.pathfinder import find_nvidia_header_directory

    cupy = _cupy_folder() / "_core/include"
    folders = NATIVE, cupy, cupy / "cupy/_cccl/libcudacxx", find_nvidia_header_directory("cudart")
    return tuple(f"-I{folder}" for folder in folders)


def _cupy_folder():
    return Path(importlib.util.find_spec("cupy").origin).parent


@functools.cache
def _toolchain():
    """A hash of what every result depends on."""
    compiler = subprocess.check_output([os.environ.get("CXX", "g++"), "--version"])
    files = [*sorted(NATIVE.rglob("*.h")), _cupy_folder() / "_version.py"]
    return hashlib.sha256(b"".join([compiler, *map(Path.read_bytes, files)])).hexdigest()
