import copy
import inspect
import io

import numpy as np
import pytest
import torch
from oracle import assert_same, same, same_error, sample

import minitorch_plus as ours

DENSE = [
    ("SGD", {}),
    ("SGD", {"momentum": 0.9, "dampening": 0.3, "weight_decay": 0.1, "maximize": True}),
    ("SGD", {"momentum": 0.9, "nesterov": True}),
    ("ASGD", {"t0": 2, "weight_decay": 0.1}),
    ("Adam", {"weight_decay": 0.1, "maximize": True}),
    ("Adam", {"amsgrad": True, "betas": (0.5, 0.5)}),
    ("AdamW", {"weight_decay": 0.3}),
    ("Adamax", {"weight_decay": 0.1}),
    ("Adagrad", {"lr_decay": 0.1, "initial_accumulator_value": 0.5, "weight_decay": 0.1}),
    ("Adadelta", {"weight_decay": 0.1, "maximize": True}),
    ("RMSprop", {}),
    ("RMSprop", {"centered": True, "momentum": 0.5, "weight_decay": 0.1}),
    ("Rprop", {"maximize": True}),
    ("NAdam", {"weight_decay": 0.1, "decoupled_weight_decay": True}),
    ("RAdam", {"weight_decay": 0.1}),
]
REAL_ONLY = [("Adafactor", {"weight_decay": 0.1, "maximize": True})]
SPARSE = [
    ("SGD", {"maximize": True}),
    ("SGD", {"momentum": 0.9, "nesterov": True}),
    ("Adagrad", {"lr_decay": 0.1}),
    ("SparseAdam", {"eps": 0.1, "maximize": True}),
]
NAMES = [name for name in ours.optim.__all__ if name != "Optimizer"]


def descend(lib, optimizer, params, steps):
    for step in steps:
        for param in params:
            kind = np.complex128 if param.is_complex() else np.float64
            param.grad = lib.from_numpy(sample(*param.shape, seed=step, dtype=kind)).to(param.dtype)
        optimizer.step()


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.complex128])
@pytest.mark.parametrize("name, options", DENSE + REAL_ONLY)
def test_steps_and_state_follow_pytorch(name, options, dtype):
    def program(lib, matrix, number):
        params = [matrix.t(), number]
        optimizer = getattr(lib.optim, name)(params, lr=0.05, **options)
        descend(lib, optimizer, params, range(8))
        return params, [param.grad for param in params], optimizer.state_dict()

    check = same_error if name == "Adafactor" and dtype is np.complex128 else same
    check(program, sample(3, 4, dtype=dtype), sample(dtype=dtype))


@pytest.mark.parametrize("name, options", DENSE + REAL_ONLY + [("Muon", {})])
@pytest.mark.parametrize("first, second", [(ours, torch), (torch, ours)])
def test_the_other_library_resumes_from_a_saved_state(name, options, first, second):
    weight = first.from_numpy(sample(3, 4))
    optimizer = getattr(first.optim, name)([weight], lr=0.01, **options)
    descend(first, optimizer, [weight], range(3))
    file = io.BytesIO()
    first.save((weight, optimizer.state_dict()), file)
    descend(first, optimizer, [weight], range(3, 7))

    again, state = second.load(io.BytesIO(file.getvalue()))
    resumed = getattr(second.optim, name)([again])
    resumed.load_state_dict(state)
    descend(second, resumed, [again], range(3, 7))
    np.testing.assert_allclose(again.numpy(), weight.numpy(), atol=2e-3 if name == "Muon" else 1e-7)


@pytest.mark.filterwarnings("ignore:Sparse invariant checks")
@pytest.mark.parametrize("name, options", SPARSE)
def test_sparse_gradients_with_repeated_rows(name, options):
    def program(lib, weight):
        optimizer = getattr(lib.optim, name)([weight], lr=0.1, **options)
        for step, rows in enumerate([[0, 3, 3], [4, 0], [], [1]]):
            values = lib.from_numpy(sample(len(rows), 2, seed=step))
            indices = lib.tensor([rows], dtype=lib.int64)
            weight.grad = lib.sparse_coo_tensor(indices, values, (6, 2), check_invariants=True)
            optimizer.step()
            optimizer.load_state_dict(copy.deepcopy(optimizer.state_dict()))
        return weight

    same(program, sample(6, 2))


@pytest.mark.parametrize("name", ["Adam", "RMSprop", "Adamax", "Adafactor", "Muon", "SparseAdam"])
def test_the_wrong_kind_of_gradient_is_refused(name):
    def program(lib, weight):
        weight.grad = weight.clone() if name == "SparseAdam" else weight.to_sparse()
        getattr(lib.optim, name)([weight]).step()

    same_error(program, sample(2, 2), match="does not support")


@pytest.mark.parametrize("dtype", [ours.float16, ours.bfloat16])
def test_halves_are_computed_in_float32_and_rounded_once(dtype):
    narrow, wide = ours.ones(2, dtype=dtype), ours.ones(2)
    narrow.grad = ours.tensor([1e-4, 0.0], dtype=dtype)  # its square, and eps, vanish in float16
    wide.grad = narrow.grad.float()
    optimizer = ours.optim.Adam([narrow, wide], lr=0.25)
    optimizer.step()
    assert narrow.tolist() == wide.to(dtype).tolist() == [0.75, 1.0]
    means = [optimizer.state[param]["exp_avg"] for param in (narrow, wide)]
    assert means[0].tolist() == means[1].to(dtype).tolist()


@pytest.mark.parametrize("shape", [(6, 3), (3, 6)])
@pytest.mark.parametrize("options", [{}, {"nesterov": False, "adjust_lr_fn": "match_rms_adamw"}])
def test_muon_follows_pytorch(shape, options):
    def program(lib, weight):
        descend(lib, lib.optim.Muon([weight], lr=0.1, **options), [weight], range(3))
        return weight

    same(program, sample(*shape), tolerance=1e-2)


@pytest.mark.parametrize("start", range(4))
@pytest.mark.parametrize(
    "options",
    [
        {"lr": 0.1, "history_size": 2},
        {"line_search_fn": "strong_wolfe"},
        {"line_search_fn": "strong_wolfe", "lr": 1e-3},
        {"line_search_fn": "strong_wolfe", "lr": 40, "max_eval": 6},
    ],
)
def test_lbfgs_visits_pytorchs_points_on_the_rosenbrock_function(options, start):
    def program(lib, x, unused):
        optimizer = lib.optim.LBFGS([x.requires_grad_(), unused], max_iter=5, **options)
        visited = []

        def closure():
            optimizer.zero_grad()
            visited.append(x.detach().clone())
            loss = (10 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum()
            loss.backward()
            return loss

        losses = [optimizer.step(closure) for _ in range(3)]
        return losses, visited, x, optimizer.state[x]["func_evals"], optimizer.state[x]["n_iter"]

    same(program, sample(4, seed=start), sample(2, dtype=np.complex128), tolerance=1e-7)


@pytest.mark.parametrize("name", NAMES)
def test_signature_and_repr_are_pytorchs(name):
    def program(lib, weight):
        kind = getattr(lib.optim, name)
        arguments = inspect.signature(kind).parameters.values()
        return [(a.name, a.kind, a.default) for a in arguments], repr(kind([weight]))

    same(program, sample(2, 2))


@pytest.mark.parametrize(
    "name, options",
    [(name, {"lr": -1}) for name in NAMES]
    + [
        ("SGD", {"nesterov": True}),
        ("Adam", {"betas": (0.9, 1.0)}),
        ("Adam", {"eps": float("nan")}),
        ("Adadelta", {"rho": 2}),
        ("Rprop", {"etas": (1.2, 0.5)}),
        ("Adafactor", {"d": 0.5}),
        ("Muon", {"adjust_lr_fn": "other"}),
        ("SparseAdam", {"eps": 0}),
    ],
)
def test_bad_settings_are_refused(name, options):
    same_error(lambda lib, weight: getattr(lib.optim, name)([weight], **options), sample(2, 2))


@pytest.mark.parametrize(
    "name, options", [case for case in DENSE if case[0] in ("SGD", "Adam", "AdamW", "RMSprop")]
)
def test_functional_form_equals_the_class_and_changes_no_input(name, options):
    rule = getattr(ours.optim.functional, name.lower())
    param, state = ours.from_numpy(sample(3)).requires_grad_(), None
    for step in range(4):
        inputs = param, ours.from_numpy(sample(3, seed=step)), state or {}
        before = repr(inputs)
        param, state = rule(*inputs[:2], lr=0.1, state=state, **options)
        assert repr(inputs) == before
    weight = torch.from_numpy(sample(3))
    optimizer = getattr(torch.optim, name)([weight], lr=0.1, **options)
    descend(torch, optimizer, [weight], range(4))
    assert_same((param, state), (weight, optimizer.state[weight]))
    assert param.grad is None
