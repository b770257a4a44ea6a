"""The calls of ``cupy_backends.cuda.api.driver``, and what stands in for CuPy's compiler."""

import functools
import os
import tempfile

from cupy_backends.cuda.api import driver as real

from . import building, machine, runtime
from .kernel import Kernel, is_cupys

CHIP = "80"  # the oldest that has bfloat16 and TF32
_MOST_THREADS = 1024
_scratch = functools.cache(tempfile.TemporaryDirectory)
modules, kernels = [None], [None]  # a handle is a place in these


def compile_module(source, options=(), *, name_expressions=None, **_):
    """Keeps the source for the host's compiler. NVRTC must accept any that CuPy didn't write."""
    from cupy.cuda.function import Module

    if not is_cupys(source):
        compile_with_nvrtc(source, options, name_expressions)
    elif os.environ.get("MOCK_GPU_NVRTC") == "all":
        compile_with_nvrtc(source, options, speed_ups=("--pch", f"--pch-dir={_scratch().name}"))
    modules.append((source, options))
    module = Module()
    module.load(b"%d" % (len(modules) - 1))
    module._set_mapping({name: name for name in name_expressions or ()})
    return module


def compile_with_nvrtc(source, options, names=None, speed_ups=()):
    """Compiles to a GPU's machine code, as CuPy would, and raises CuPy's error if that fails."""
    from cupy.cuda.compiler import compile_using_nvrtc

    def make(out):
        flags = (*options, *speed_ups, "-ftz=true", "--Ofast-compile=max")
        out.write_bytes(compile_using_nvrtc(source, flags, CHIP, name_expressions=names)[0])

    portable = [option for option in options if not option.startswith("-I")]
    building.cached(".cubin", (source, portable, names, CHIP), make)


@functools.cache
def _kernel(source, name, options):
    return Kernel(source, name, options)


def moduleLoadData(image):
    return int(image)


def moduleUnload(module):
    pass


def moduleGetFunction(module, name):
    source, options = modules[module]
    kernels.append((_kernel(source, name, options), machine.thread.device))
    return len(kernels) - 1


def ctxGetCurrent():
    return 1 + machine.thread.device


def funcGetAttribute(attribute, function):
    return {
        real.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: _MOST_THREADS,
        real.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: kernels[function][
            0
        ].most_shared_bytes,
    }.get(attribute, 0)


def funcSetAttribute(function, attribute, value):
    if attribute == real.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
        runtime.require(value <= runtime.MOST_SHARED_BYTES, runtime.INVALID_VALUE)
        kernels[function][0].most_shared_bytes = value


def launchKernel(function, x, y, z, width, height, depth, shared_bytes, stream, arguments, extra):
    (kernel, device), queue = kernels[function], runtime.stream_of(stream)
    runtime.require(device == queue.device == machine.thread.device, runtime.INVALID_HANDLE)
    grid_fits = 0 < x < 1 << 31 and 0 < y < 1 << 16 and 0 < z < 1 << 16
    block_fits = 0 < width * height * depth <= _MOST_THREADS and depth <= 64
    fits = grid_fits and block_fits and shared_bytes <= kernel.most_shared_bytes
    runtime.require(fits, runtime.INVALID_VALUE)
    machine.note("kernels", kernel.name)
    if machine.computes:
        kernel.queue(queue, (x, y, z, width, height, depth), shared_bytes, arguments)
