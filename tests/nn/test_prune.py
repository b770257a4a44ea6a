"""Pruning chooses PyTorch's elements, and keeps its state dict."""

import importlib
import io

import pytest
import torch
from oracle import assert_same, same, same_error

import minitorch_plus as mt


def pruning(lib):
    lib.manual_seed(0)
    return importlib.import_module(f"{lib.__name__}.nn.utils.prune"), lib.nn.Conv2d(4, 6, 2)


def scores(layer):
    return layer.weight.detach().flip(0).cos()


STEPS = [
    lambda prune, m: prune.identity(m, "weight"),
    lambda prune, m: prune.l1_unstructured(m, "weight", 0.3),
    lambda prune, m: prune.l1_unstructured(m, "bias", 2, m.bias.detach().exp()),
    lambda prune, m: prune.random_unstructured(m, "weight", 7),
    lambda prune, m: prune.random_unstructured(m, "weight", 0),
    lambda prune, m: prune.random_structured(m, "weight", 0.5, 1),
    lambda prune, m: prune.ln_structured(m, "weight", 2, 2, 0),
    lambda prune, m: prune.ln_structured(m, "weight", 1, 1, -3, scores(m)),
    lambda prune, m: prune.custom_from_mask(m, "weight", m.weight > -0.1),
    lambda prune, m: prune.global_unstructured(
        [(m, "weight"), (m, "bias")], prune.L1Unstructured, {(m, "bias"): m.bias / 3}, amount=0.2
    ),
]


@pytest.mark.parametrize("steps", [*([step] for step in STEPS), STEPS, STEPS[::-1]])
def test_a_pruned_layer_trains_and_is_made_plain_as_in_pytorch(steps):
    def program(lib):
        prune, layer = pruning(lib)
        optimizer, found = lib.optim.SGD(layer.parameters(), 0.1), [prune.is_pruned(layer)]
        for step in steps:
            step(prune, layer)
        for _ in range(2):
            layer(lib.randn(1, 4, 3, 3)).sum().backward()
            optimizer.step()
        found += [prune.is_pruned(lib.nn.Sequential(layer)), layer.state_dict(), layer.weight]
        for hook in list(layer._forward_pre_hooks.values()):
            found.append([type(m).__name__ for m in (hook if hasattr(hook, "__len__") else [hook])])
            prune.remove(layer, hook._tensor_name)
        kept = {*map(id, layer.parameters())} == {*map(id, optimizer.param_groups[0]["params"])}
        return found, layer.state_dict(), prune.is_pruned(layer), kept

    same(program)


def test_a_whole_pruned_module_passes_between_the_libraries():
    for writer, reader in ((mt, torch), (torch, mt)):
        prune, layer = pruning(writer)
        for step in STEPS:
            step(prune, layer)
        writer.save(layer, file := io.BytesIO())
        loaded = reader.load(io.BytesIO(file.getvalue()), weights_only=False)
        found = {writer: layer(writer.ones(4, 2, 2)), reader: loaded(reader.ones(4, 2, 2))}
        assert_same(found[mt], found[torch])


@pytest.mark.parametrize(
    ("use", "match"),
    [
        (lambda prune, m: prune.l1_unstructured(m, "weight", 1.5), "not 1.5"),
        (lambda prune, m: prune.l1_unstructured(m, "weight", "1"), "not '1'"),
        (lambda prune, m: prune.l1_unstructured(m, "bias", 7), "only 6"),
        (lambda prune, m: prune.l1_unstructured(m, "wait", 1), "wait"),
        (lambda prune, m: prune.l1_unstructured(m, "weight", 1, m.bias), r"shape \[6\]"),
        (lambda prune, m: prune.custom_from_mask(m, "weight", m.bias), r"shape \[6\]"),
        (lambda prune, m: prune.random_structured(m, "bias", 1, 0), "2 or more"),
        (lambda prune, m: prune.ln_structured(m, "weight", 1, 2, 4), "dimension 4"),
        (lambda prune, m: prune.remove(m, "weight"), "has to be pruned"),
        (
            lambda prune, m: prune.global_unstructured(
                [(m, "bias")], prune.RandomStructured, amount=1
            ),
            "not unstructured",
        ),
    ],
)
def test_misuse_raises_as_in_pytorch(use, match):
    same_error(lambda lib: use(*pruning(lib)), match=match)


def test_a_refused_step_leaves_the_earlier_pruning_in_force():
    prune, layer = pruning(mt)
    prune.l1_unstructured(layer, "bias", 4)
    with pytest.raises(ValueError, match="only 2"):
        prune.l1_unstructured(layer, "bias", 3)
    assert prune.remove(layer, "bias").bias.count_nonzero() == 2
