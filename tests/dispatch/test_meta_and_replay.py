"""Every op and layer has a true rule for its shape, and does all its work through ``bind``."""

import numpy as np
import pytest
import torch
from database_samples import LAYERS, OPS, calls, layer_calls, mapped, ours, resolve, tensors_in

import minitorch_plus as mt
from minitorch_plus._transforms.recording import Recording

pytestmark = [pytest.mark.sweep, pytest.mark.filterwarnings("ignore")]


def differentiated(function, args, kwargs, more_leaves=()):
    """The results, the arguments afterwards, and the gradients where there are any."""
    mt.manual_seed(0)
    given = tensors_in((args, kwargs))
    results = tensors_in(function(*args, **kwargs))
    live = [y for y in results if y.requires_grad and not y.is_sparse]
    leaves = [x for x in (*given, *more_leaves) if x.requires_grad]
    if live:
        seeds = [
            mt.arange(1, y.numel() + 1, device=y.device).view(y.shape).to(y.dtype) for y in live
        ]
        results += tensors_in(mt.autograd.grad(live, leaves, seeds, allow_unused=True))
    return results + given


def unchanged(value):
    return value


def accepted(function, call):
    """What converts the arguments, with gradients if we take that; None if we refuse the call."""
    for tracked in (True, False):

        def convert(value, change=unchanged, tracked=tracked):
            value = change(ours(value))
            inexact = mt.is_tensor(value) and (value.is_floating_point() or value.is_complex())
            return value.requires_grad_() if tracked and inexact else value

        try:
            differentiated(function, *mapped(convert, call))
        except AssertionError as error:
            if "Spec(" in str(error):  # a kernel broke the promise of its `infer`
                raise
        except Exception:  # whether it is refused rightly is for the conformance suite
            continue
        else:
            return convert
    return None


def to_meta(value):
    if isinstance(value, mt.Tensor | torch.Tensor):
        return value.to("meta")
    return "meta" if isinstance(value, str | torch.device) and str(value) == "cpu" else value


def needs_values(name, call):
    """Whether PyTorch, too, can't run the call or its backward on the meta device."""

    def convert(value):
        value = to_meta(value)
        inexact = torch.is_tensor(value) and (value.is_floating_point() or value.is_complex())
        return value.requires_grad_() if inexact else value

    try:
        args, kwargs = mapped(convert, call)
        with torch.device("meta"):
            result = resolve(torch, name)(*args, **kwargs)
            first = result[0] if isinstance(result, tuple) and result else result
            if getattr(first, "requires_grad", False):
                first.backward(torch.ones_like(first))
    except Exception:
        return True
    return False


def outline(tensors):
    return [(tuple(x.shape), x.dtype) for x in tensors]


def assert_equal(replayed, eager):
    assert outline(replayed) == outline(eager)
    for a, b in zip(replayed, eager, strict=True):
        a, b = (np.array(x.detach().to_dense().tolist()) for x in (a, b))
        np.testing.assert_allclose(a.astype(complex), b.astype(complex), 1e-9, 1e-12)


def shrunk(value):
    inexact = mt.is_tensor(value) and (value.is_floating_point() or value.is_complex())
    return value * 0.75 if inexact else value


def reversed_or_shrunk(value):
    whole = mt.is_tensor(value) and not (value.is_floating_point() or value.is_complex())
    return value.flip(tuple(range(value.ndim))) if whole else shrunk(value)


@pytest.mark.parametrize("name", OPS)
def test_meta_gives_the_shapes_and_dtypes_of_an_op(name):
    function = resolve(mt, OPS[name].name)
    for call in calls(OPS[name]):
        if convert := accepted(function, call):
            eager = differentiated(function, *mapped(convert, call))
            given = mapped(lambda x, convert=convert: convert(x, to_meta), call)
            try:
                with mt.device("meta"):
                    found = differentiated(function, *given)
            except (RuntimeError, NotImplementedError) as error:
                if "meta" in str(error) and needs_values(OPS[name].name, call):
                    continue
                raise
            assert outline(found) == outline(eager)
            assert all(x.is_meta for x in found)


@pytest.mark.parametrize(
    "name", [name for name in OPS if "empty" not in name and "resize" not in name]
)
def test_a_recording_of_an_op_gives_its_results_for_new_inputs(name):
    function = resolve(mt, OPS[name].name)
    for call in calls(OPS[name]):
        convert = accepted(function, call)
        for change in (shrunk, reversed_or_shrunk) if convert else ():
            old = mapped(convert, call)
            new, again = (mapped(lambda x, c=convert, f=change: c(x, f), call) for _ in range(2))
            try:
                eager = differentiated(function, *again)
            except (RuntimeError, ValueError, IndexError):  # the change spoiled the sample
                continue
            with Recording(tensors_in(old)) as recording:
                outputs = differentiated(function, *old)
            mt.manual_seed(0)
            try:
                replayed = recording.replay(tensors_in(new), outputs)
            except RuntimeError as error:
                if "recording depends" in str(error) and needs_values(OPS[name].name, call):
                    continue
                raise
            assert_equal(replayed, eager)


def layers(name, training):
    """For each sample that we take: what makes the layer, the call, and its converter."""
    for settings, call in layer_calls(LAYERS[name], training):

        def make(change=unchanged, settings=settings):
            mt.manual_seed(1)
            args, kwargs = mapped(lambda value: change(ours(value)), settings)
            return resolve(mt, name)(*args, **kwargs).double().train(training)

        if any(isinstance(x, torch.nn.Module) for x in (*settings[0], *settings[1].values())):
            continue
        if convert := accepted(lambda *args, make=make, **kwargs: make()(*args, **kwargs), call):
            yield make, call, convert


def layer_step(layer, call):
    return [*differentiated(layer, *call, list(layer.parameters())), *layer.buffers()]


@pytest.mark.parametrize("name", LAYERS)
def test_meta_gives_the_shapes_and_dtypes_of_a_layer(name):
    for make, call, convert in layers(name, True):
        with mt.device("meta"):
            layer = make(to_meta)
        given = mapped(lambda x, convert=convert: convert(x, to_meta), call)
        eager = layer_step(make(), mapped(convert, call))
        assert outline(layer_step(layer, given)) == outline(eager)


@pytest.mark.parametrize("training", [True, False])
@pytest.mark.parametrize("name", LAYERS)
def test_a_recording_of_a_layer_gives_its_results_and_buffers_for_new_inputs(name, training):
    for make, call, convert in layers(name, training):
        old, first, second = mapped(convert, call), make(), make()
        new, again = (mapped(lambda x, c=convert: c(x, shrunk), call) for _ in range(2))
        with Recording([*tensors_in(old), *first.parameters(), *first.buffers()]) as recording:
            outputs = layer_step(first, old)
        mt.manual_seed(0)
        replayed = recording.replay(
            [*tensors_in(new), *second.parameters(), *second.buffers()], outputs
        )
        assert_equal(replayed, layer_step(make(), again))
