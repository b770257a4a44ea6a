"""Two mock GPUs, for the real CuPy to run on. It needs Linux, ``g++``, NVRTC and CUDA's headers.

    pytest --gpu tests/cuda                     # uses the mock if CuPy finds no GPU
    python tests/mock_gpu script.py ...         # any script; `-m module` works too
    python tests/mock_gpu --count script.py     # computes nothing, so a model may be large

Or, with ``tests`` on the path, before anything imports CuPy::

    import mock_gpu
    mock_gpu.install(computes=False)
    with mock_gpu.Tally() as tally:
        step()
    print(tally.calls, tally.waits, tally.bytes_copied("on device"), tally.kernels, tally.products)

In ``tests/cuda``, the fixtures ``tally`` and ``only_counting`` do the same.

CuPy's own code runs unchanged. Its calls into CUDA come to ``runtime.py`` and ``driver.py``.

- Each kernel, CuPy's or ours, is compiled for the host and run with all its blocks and threads
  (``native/``). Results are kept in ``$MOCK_GPU_CACHE``, or ``~/.cache/minitorch_plus/mock_gpu``.
  A built-in function that a new kernel needs goes in ``native/device.h``.
- Each of our kernels must also pass NVRTC, get arguments of its types on its GPU, keep its accesses
  aligned, and bring all threads to each barrier. With ``MOCK_GPU_NVRTC=all``, CuPy's kernels must
  pass NVRTC too. Of inline PTX, only ``mma.sync`` is played.
- Work runs only when something waits for it, so a missing wait gives wrong values. An error in a
  kernel is raised at that wait. New memory is full of 0xFF: NaN, or -1.
- NumPy plays cuBLAS (with TF32's rounding), cuFFT, cuSOLVER and Thrust, and MPI plays NCCL. CUB
  is off, so CuPy's plain kernels do its reductions.
- Arithmetic is the host's: it keeps denormals, and has its own answers where C has none.

When it only counts, no kernel runs, NVRTC still compiles ours, and the host reads only zeros.
"""

import ctypes
import os
import subprocess
import sys

from . import machine
from .tally import Tally

__all__ = ["Tally", "finds_a_real_gpu", "install", "is_installed"]


def finds_a_real_gpu():
    """Whether CuPy has a GPU. It asks in another process, so the mock can still be installed."""
    probe = "import cupy; assert cupy.cuda.runtime.getDeviceCount()"
    return not subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode


def is_installed():
    return f"{__name__}.linalg" in sys.modules


def install(computes=True):
    """Puts the mock under CuPy. A second call only chooses whether it computes or just counts."""
    if is_installed():
        sys.modules[f"{__name__}.runtime"].finish()
        machine.computes = computes
        return
    machine.computes = computes
    if "cupy" in sys.modules:
        raise RuntimeError("the mock must be installed before CuPy is imported")
    from cupy_backends.cuda import api, libs

    from . import binding, cublas, cufft, driver, linalg, nccl, runtime, thrust

    binding.replace((api.runtime, runtime), (api.driver, driver))
    sys.modules["cupy_backends.cuda.libs.cublas"] = libs.cublas = cublas
    os.environ["CUPY_ACCELERATORS"] = ""

    import cupy
    import cupyx  # noqa: F401

    from .raw_module import RawModule

    cupy.RawModule = RawModule
    cupy.cuda.compiler._compile_module_with_cache = driver.compile_module
    for name in ("sort", "argsort", "lexsort"):
        setattr(cupy.cuda.thrust, name, getattr(thrust, name))
    sys.modules["cupy.cuda.nccl"] = cupy.cuda.nccl = nccl
    sys.modules["cupy.cuda.cufft"] = cupy.cuda.cufft = cufft
    cupy.fft._fft._default_fft_func = lambda *args, **options: cupy.fft._fft._fft  # axis by axis
    cupy.fft._fft.get_plan_cache = dict
    linalg.install(cupy)
    allocate = cupy.cuda.get_allocator()

    def allocate_nonsense(size):
        block = allocate(size)
        if machine.computes:
            runtime.current_stream().add(ctypes.memset, block.ptr, 0xFF, size)
        return block

    cupy.cuda.set_allocator(allocate_nonsense)
