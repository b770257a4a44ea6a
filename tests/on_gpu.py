"""Puts the tensors of tests that were written for the CPU on the GPU."""

import collections
import contextlib
import fnmatch
import sys

import minitorch_plus
from minitorch_plus._ops.random import seeding

# What `pytest --gpu` runs.
SUITES = [
    "tests/cuda", "tests/distributed/test_nccl_signatures.py",
    "tests/distributed/test_jobs.py::test_the_same_checks_pass_over_nccl_on_the_mock_gpus",
    "tests/nn", "tests/optim", "tests/ops", "tests/backends/test_conv_plan.py",
]  # fmt: skip
# These are too long on the mock for a run of only some cases.
LONG = ["backends/test_conv_plan"]
# Tests of what only the host has.
HOST_ONLY = [
    # NumPy's and other processes' memory, files, quantisation, and the CPU's own random stream.
    "ops/quantized/", "ao/test_", "ops/storages/", "ops/random/test_streams",
    "ops/interop/test_exchange", "ops/interop/test_printing", "test_answers_as_pytorch_does",
    # They compare text that names the device, or hand tensors to PyTorch's CPU build.
    "test_members_are_listed_in_pytorchs_order", "test_the_other_library_resumes",
    "crosses_between_the_libraries", "passes_between_the_libraries",
    # Only on a CPU does dropout change the layout of attention's result.
    "test_result_lies_in_memory_as_pytorchs_does?0.5",
    # It writes through `numpy()`.
    "test_the_result_has_pytorchs_strides_whatever_the_kernel_prefers",
    # They meet the default device and the `numpy()` that are replaced below.
    "test_meta_can_be_the_default_device", "pytorchs_error_and_says_why?numpy",
    # CuPy has no such dtypes.
    "test_floats_with_no_negative_zero",
    # They measure the host's memory.
    "test_training_never_holds_the_matrix_of_scores", "test_a_weight_is_not_copied",
]  # fmt: skip


def _is_among(test, patterns):
    return any(fnmatch.fnmatch(test, f"tests/*{pattern}*") for pattern in patterns)


def chosen(tests, cases):
    """The tests that can run on a GPU. Outside ``tests/cuda``, some ``cases`` of each, or "all"."""
    tests = [test for test in tests if not _is_among(test, HOST_ONLY)]
    if cases == "all":
        return set(tests)
    by_function, count = collections.defaultdict(list), int(cases)
    for test in tests:
        if not _is_among(test, LONG):
            by_function[test if test.startswith("tests/cuda/") else test.split("[")[0]].append(test)
    middles = [(2 * part + 1) / (2 * count) for part in range(count)]
    return {found[int(at * len(found))] for found in by_function.values() for at in middles}


def _draw_as_the_cpu_does(fill, state, out, *parameters):
    vector, *parameters = (x.get() if hasattr(x, "get") else x for x in (out, *parameters))
    fill(seeding.default_generator._state.array, vector, *parameters)
    out[...] = sys.modules["cupy"].asarray(vector)


@contextlib.contextmanager
def everything_on_the_gpu(monkeypatch):
    """Factories and ``from_numpy`` give tensors on the GPU, and ``numpy`` reads them.

    The tests compare with PyTorch on the CPU, so draws come from the CPU's stream, bad
    indices raise at once, and TF32 is off. ``tests/cuda`` covers the GPU's own way with each.
    """
    from_numpy, numpy = minitorch_plus.from_numpy, minitorch_plus.Tensor.numpy
    monkeypatch.setattr(minitorch_plus, "from_numpy", lambda array: from_numpy(array).cuda())
    monkeypatch.setattr(minitorch_plus.Tensor, "numpy", lambda x, **how: numpy(x.cpu(), **how))
    draw = sys.modules["minitorch_plus._ops.random.draw"]
    monkeypatch.setattr(draw, "fill_on_gpu", _draw_as_the_cpu_does)
    monkeypatch.setattr("minitorch_plus._kernels.switches.convolution_tf32", False)
    monkeypatch.setenv("CUDA_LAUNCH_BLOCKING", "1")
    with minitorch_plus.device("cuda"):
        yield
