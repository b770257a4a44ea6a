"""Runs one piece of code on us and on PyTorch, and compares what comes out."""

import numpy as np
import pytest
import torch

import minitorch_plus

TOLERANCE = {"float64": 1e-9, "complex128": 1e-9, "float16": 2e-3, "bfloat16": 2e-2}


def sample(*shape, seed=0, dtype=np.float64):
    """Seeded normal values; tensors of different shapes get different ones."""
    real, imaginary = np.random.default_rng([seed, *shape]).standard_normal((2, *shape))
    return np.asarray(real + 1j * imaginary if np.dtype(dtype).kind == "c" else real, dtype)


def assert_same(ours, theirs, tolerance=None):
    """Tensors, or nested containers of them, have equal shapes, dtypes and values."""
    if isinstance(theirs, torch.Tensor):
        assert isinstance(ours, minitorch_plus.Tensor)
        assert isinstance(ours._data, np.ndarray) == (ours.is_cpu and not ours.is_sparse)
        assert (tuple(ours.shape), str(ours.dtype)) == (tuple(theirs.shape), str(theirs.dtype))
        got, wanted = np.array(ours.tolist()), np.array(theirs.tolist())
        if not (theirs.is_floating_point() or theirs.is_complex()):
            np.testing.assert_array_equal(got, wanted)
            return
        tolerance = tolerance or TOLERANCE.get(str(theirs.dtype)[6:], 2e-5)
        np.testing.assert_allclose(got, wanted, rtol=tolerance, atol=tolerance)
    elif isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        assert_same(list(ours.values()), list(theirs.values()), tolerance)
    elif isinstance(theirs, list | tuple):
        for a, b in zip(ours, theirs, strict=True):
            assert_same(a, b, tolerance)
    elif isinstance(theirs, float):
        assert ours == pytest.approx(theirs, rel=tolerance or 1e-6, nan_ok=True)
    else:
        assert ours == theirs


def same(program, *arrays, tolerance=None):
    """``program(library, *tensors)`` gives the same in both libraries."""
    ours, theirs = (
        program(lib, *(lib.from_numpy(np.array(a)) for a in arrays))
        for lib in (minitorch_plus, torch)
    )
    assert_same(ours, theirs, tolerance)


def same_with_gradients(program, *arrays, order=2, tolerance=None):
    """Like ``same``, with the fused and the recorded gradient, and the second derivative."""

    def pull_back(lib, outputs, leaves, create_graph):
        live = [y for y in outputs if y.requires_grad]
        seeds = [lib.from_numpy(sample(*y.shape, seed=7, dtype=_wide(y))).to(y.dtype) for y in live]
        if not live:
            return [lib.zeros_like(leaf) for leaf in leaves]
        return lib.autograd.grad(live, leaves, seeds, True, create_graph, materialize_grads=True)

    def with_gradients(lib, *tensors):
        leaves = [t.requires_grad_() for t in tensors if t.is_floating_point() or t.is_complex()]
        result = program(lib, *tensors)
        outputs = list(result) if isinstance(result, list | tuple) else [result]
        found = [
            outputs,
            [y.requires_grad for y in outputs],
            pull_back(lib, outputs, leaves, False),
        ]
        if order == 2:
            first = pull_back(lib, outputs, leaves, True)
            found += [first, pull_back(lib, first, leaves, False)]
        return found

    same(with_gradients, *arrays, tolerance=tolerance)


def same_error(program, *arrays, match=None):
    """Both libraries raise, ours with PyTorch's exception class and a message that matches."""
    with pytest.raises(Exception) as theirs:
        program(torch, *(torch.from_numpy(np.array(a)) for a in arrays))
    wanted = next(c for c in theirs.type.__mro__ if c.__module__ == "builtins")
    with pytest.raises(wanted, match=match):
        program(minitorch_plus, *(minitorch_plus.from_numpy(np.array(a)) for a in arrays))


def _wide(tensor):
    return np.complex128 if tensor.is_complex() else np.float64
