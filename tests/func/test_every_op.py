"""On PyTorch's samples, ``vmap`` equals the loop and ``jvp`` equals PyTorch's."""

import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import torch
from database_samples import LAYERS, OPS, calls, layer_calls, mapped, ours, resolve, tensors_in

import minitorch_plus as mt
from minitorch_plus._transforms.batching import running
from minitorch_plus._transforms.batching.batching import Batching

pytestmark = [pytest.mark.sweep, pytest.mark.filterwarnings("ignore")]

MANUAL = (Path(__file__).parents[2] / "docs" / "func.rst").read_text(encoding="utf-8")
# The names under "Ops that fall back": of primitives that loop, and of calls that run in turns.
FALL_BACK = set(re.findall(r"``([\w.]+)``", MANUAL.partition("Ops that fall back")[2]))
FACTORED = "linalg.pinv.singular"  # whose samples are two factors, and no call of pinv
UNDEFINED = re.compile("empty|resize")


def inexact(x):
    return x.is_floating_point() or x.is_complex()


def with_tensors(call, tensors, kind=mt.Tensor):
    remaining = iter(tensors)
    return mapped(lambda x: next(remaining) if isinstance(x, kind) else x, call)


def array(x):
    return x.detach().to_dense().cdouble().resolve_conj().numpy()


def assert_close(found, expected):
    assert len(found) == len(expected)
    for a, b in zip(found, expected, strict=True):
        assert (tuple(a.shape), str(a.dtype)) == (tuple(b.shape), str(b.dtype))
        coarse = {2: 3e-2, 4: 1e-4}.get(a.real.dtype.itemsize if inexact(a) else 8, 1e-6)
        a, b = array(a), array(b)
        np.testing.assert_allclose(a, b, coarse, coarse * np.abs(b[np.isfinite(b)]).max(initial=1))


@pytest.fixture
def slow_paths(monkeypatch):
    """The primitives that have looped, and "turns" if a batch has diverged."""
    seen, loop, diverge = set(), running.in_a_loop, Batching.diverge
    monkeypatch.setattr(running, "in_a_loop", lambda op, *a: seen.add(op.name()) or loop(op, *a))
    monkeypatch.setattr(Batching, "diverge", lambda level: seen.add("turns") or diverge(level))
    return seen


def examples_of(x):
    if inexact(x):
        return mt.stack([x, x * 0.75, x * 0.5])
    return mt.stack([x, x.flip(tuple(range(x.ndim))), x])


def choices(count):
    """Which tensors to map: all, and each of the first few alone."""
    return [range(count), *[[at] for at in range(min(count, 3) if count > 1 else 0)]][: count * 4]


def with_gradients(function, tensors):
    """The results of a function of tensors, and gradients for fixed weights on those results."""
    places = [at for at, x in enumerate(tensors) if inexact(x)]

    def live(*chosen):
        given = dict(zip(places, chosen, strict=True))
        results = function(*[given.get(at, x) for at, x in enumerate(tensors)])
        return [y for y in results if inexact(y)], results

    outputs, pull, results = mt.func.vjp(live, *[tensors[at] for at in places], has_aux=True)
    return [*results, *pull([weights_for(y) for y in outputs])]


def weights_for(y):
    return mt.arange(1, y.numel() + 1).remainder(5).view(y.shape).to(y.dtype)


def check_vmap(function, tensors):
    """Compares values; gradients inside the ``vmap``; and gradients through it."""
    tensors = [x.double() if x.dtype is mt.float32 else x for x in tensors]
    for chosen in choices(len(tensors)):
        dims = tuple([0 if at in chosen else None for at in range(len(tensors))])
        batches = [examples_of(x) if at in chosen else x for at, x in enumerate(tensors)]

        def loop(inner, *given, dims=dims):
            rows = []
            for n in range(3):
                mt.manual_seed(0)
                pairs = zip(given, dims, strict=True)
                rows.append(inner(*[x if dim is None else x[n] for x, dim in pairs]))
            return [mt.stack(column) for column in zip(*rows, strict=True)]

        def vmap(inner, *given, dims=dims):
            mt.manual_seed(0)
            return mt.vmap(inner, dims, randomness="same")(*given)

        def inside(*given):
            return with_gradients(function, given)

        for program in (
            lambda over, batches=batches: over(function, *batches),
            lambda over, batches=batches: over(inside, *batches),
            lambda over, batches=batches: with_gradients(partial(over, function), batches),
        ):
            try:
                expected = program(loop)
            except (RuntimeError, ValueError, IndexError, TypeError):  # no batch, or no gradient
                break
            assert_close(program(vmap), expected)
            if any(x.dtype is mt.bfloat16 for x in tensors):  # whose gradients cancel to noise
                break


def of_tensors(function, call, kind=mt.Tensor):
    """The call as a function of copies of its tensors, which gives all that it returns."""

    def flat(*tensors):
        args, kwargs = with_tensors(call, [x.clone() for x in tensors], kind)
        results, found = [], function(*args, **kwargs)
        found = tuple(found) if isinstance(found, tuple) else found  # PyTorch's named results too
        mapped(lambda y: isinstance(y, kind) and results.append(y), found)
        return results

    return flat


def usable(make_calls):
    """The calls that have no value which we lack a counterpart for."""
    for call in make_calls:
        try:
            yield call, mapped(ours, call)
        except (TypeError, AttributeError, RuntimeError, NotImplementedError):
            continue


def check_listed(name, slow_paths):
    assert {name if path == "turns" else path for path in slow_paths} <= FALL_BACK


@pytest.mark.parametrize("name", [name for name in OPS if not UNDEFINED.search(name)])
def test_vmap_of_an_op_equals_the_loop(name, slow_paths):
    for _, call in usable(calls(OPS[name])):
        check_vmap(of_tensors(resolve(mt, OPS[name].name), call), tensors_in(call))
    check_listed(OPS[name].name.split(".")[-1], slow_paths)


def check_jvp(their_function, our_function, given):
    """``given`` are PyTorch's tensors. All that are tracked get a tangent, then the first."""
    places = [at for at, x in enumerate(given) if x.requires_grad]
    given = [x.detach() for x in given]
    torch.manual_seed(0)
    directions = {at: torch.randn_like(given[at]) for at in places}
    for chosen in (places, places[:1])[: len(places)]:
        found = []
        for lib, function, convert in (
            (torch, their_function, torch.clone),
            (mt, our_function, ours),
        ):
            duals = lib.autograd.forward_ad
            lib.manual_seed(0)
            try:
                with duals.dual_level():
                    results = function(*[
                        duals.make_dual(convert(x), convert(directions[at]))
                        if at in chosen else convert(x)
                        for at, x in enumerate(given)
                    ])  # fmt: skip
                    pairs = [duals.unpack_dual(y) for y in results if inexact(y)]
            except (RuntimeError, ValueError, IndexError, TypeError):
                if lib is torch or not runs(our_function, given):
                    break
                raise
            found.append([(y, y * 0 if t is None else t) for y, t in pairs])
        else:
            yield found


def runs(function, given):
    try:
        function(*map(ours, given))
    except (RuntimeError, ValueError, IndexError, TypeError):  # for the conformance suite to judge
        return False
    return True


def torch_tensors(call):
    found = []
    mapped(lambda x: torch.is_tensor(x) and found.append(x), call)
    return found


def within_domain(lib, op):
    """The function, with its matrix and so its tangent made Hermitian or triangular if need be."""
    function = resolve(lib, op.name)
    special = re.search("cholesky|eigh|eigvalsh|triangular", op.name)
    return partial(op.gradcheck_wrapper, function) if special else function


def compare_tangents(theirs, found):
    assert len(found) == len(theirs)
    for (y, t), (their_y, their_t) in zip(found, theirs, strict=True):
        if not np.allclose(array(y), array(their_y), equal_nan=True):  # a vector's sign is free
            t, their_t = (y.conj() * t).real, (their_y.conj() * their_t).real
        if their_t.is_complex() and their_t.isnan().any():  # as for PyTorch's logcumsumexp
            t, their_t = t[ours(~their_t.isnan())], their_t[~their_t.isnan()]
        assert_close([t], [their_t.clone()])


@pytest.mark.parametrize("name", [n for n in OPS if OPS[n].supports_forward_ad and n != FACTORED])
def test_jvp_of_an_op_equals_pytorchs(name):
    for call, converted in usable(calls(OPS[name], requires_grad=True)):
        given = torch_tensors(call)
        if any(x.dtype is torch.bfloat16 or x.is_sparse for x in given):
            continue
        theirs = of_tensors(within_domain(torch, OPS[name]), call, torch.Tensor)
        for pair in check_jvp(theirs, of_tensors(within_domain(mt, OPS[name]), converted), given):
            compare_tangents(*pair)


def layer_functions(lib, name, settings, call, training):
    """A layer as a function of its call's tensors and then its state; and those tensors."""
    lib.manual_seed(1)
    layer = resolve(lib, name)(*settings[0], **settings[1]).double().train(training)
    state = dict(layer.named_parameters()) | dict(layer.named_buffers())

    def function(call, state):
        return lib.func.functional_call(layer, state, tuple(call[0]), call[1])

    whole = [[call, state], {}]
    return of_tensors(function, whole, lib.Tensor), whole


def layer_samples(name):
    for training in (True, False):
        for (settings, call), converted in usable(layer_calls(LAYERS[name], training, True)):
            if not any(
                isinstance(x, torch.nn.Module) for x in (*settings[0], *settings[1].values())
            ):
                yield (settings, call, training), (*converted, training)


@pytest.mark.parametrize("name", LAYERS)
def test_vmap_of_a_layer_equals_the_loop(name, slow_paths):
    for _, sample in layer_samples(name):
        function, call = layer_functions(mt, name, *sample)
        check_vmap(function, [x.detach() for x in tensors_in(call)])
    check_listed(name.split(".")[-1], slow_paths)


@pytest.mark.parametrize("name", LAYERS)
def test_jvp_of_a_layer_equals_pytorchs(name):
    for their_sample, sample in layer_samples(name):
        if their_sample[0][1].get("options"):  # PyTorch's chunked loss silently drops tangents
            continue
        theirs, call = layer_functions(torch, name, *their_sample)
        for pair in check_jvp(theirs, layer_functions(mt, name, *sample)[0], torch_tensors(call)):
            compare_tangents(*pair)
