import numpy as np
import pytest
import torch as oracle

import minitorch_plus as torch
from minitorch_plus._ops.products.contraction import _plan
from minitorch_plus.graph import EinsumGraph, ElemOp, Executor, GraphError, ReduceOp

FORMULAS = {
    "relu": oracle.relu,
    "sigmoid": oracle.sigmoid,
    "one_minus": lambda a: 1 - a,
    "add": oracle.add,
    "subtract": oracle.sub,
    "multiply": oracle.mul,
    "divide": oracle.div,
    "min": oracle.minimum,
    "max": oracle.maximum,
    **{name: getattr(oracle, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    "or_max": oracle.maximum,
    "or_prob_sum": lambda a, b: 1 - (1 - a) * (1 - b),
    "nand": lambda a, b: 1 - a * b,
    "nor": lambda a, b: oracle.minimum(1 - a, 1 - b),
    "xor": lambda a, b: a * (1 - b) + b * (1 - a),
}


def compare(declare, formula, **shapes):
    random = np.random.default_rng(0)
    arrays = {name: random.normal(size=shape) for name, shape in shapes.items()}
    theirs = [oracle.tensor(array, requires_grad=True) for array in arrays.values()]
    expected = formula(*theirs).double()
    seed = random.normal(size=tuple(expected.shape))
    if expected.requires_grad:
        expected.backward(oracle.tensor(seed))
    g, executor = EinsumGraph(), Executor()
    g.output(declare(g, *map(g.input, shapes)))
    value = executor.forward(g, arrays)
    assert g.validate(shapes) == [tuple(expected.shape)] and value.dtype is torch.float64
    np.testing.assert_allclose(value.numpy(), expected.detach().numpy(), atol=1e-12)
    gradients = executor.backward(g, seed)
    for name, x in zip(shapes, theirs, strict=True):
        wanted = np.zeros(x.shape) if x.grad is None else x.grad.numpy()
        np.testing.assert_allclose(gradients[name].numpy(), wanted, atol=1e-12)


@pytest.mark.parametrize("op", ElemOp)
def test_elem_matches_pytorch(op):
    unary = op in ("relu", "sigmoid", "one_minus")
    shapes = {"a": (2, 3)} if unary else {"a": (2, 3), "b": (3,)}
    compare(lambda g, *x: g.elem(op.name, *x), FORMULAS[op], **shapes)


@pytest.mark.parametrize("axes", [None, 1, (0, -1)])
@pytest.mark.parametrize("op", ReduceOp)
def test_reduce_matches_pytorch(op, axes):
    def formula(x):
        if op == "product":
            return x.prod() if axes is None else x.prod(1) if axes == 1 else x.prod(2).prod(0)
        name = {"max": "amax", "min": "amin"}.get(op, op)
        return getattr(x, name)((0, 1, 2) if axes is None else axes)

    compare(lambda g, x: g.reduce(op, x, axes), formula, x=(2, 3, 4))


def test_a_chain_with_constants_matches_pytorch():
    compare(
        lambda g, a, b: g.elem("max", 0.1, g.elem("mul", g.einsum("...j,jk,lk->...l", a, b, b), 2)),
        lambda a, b: (2 * a @ b @ b.T).clamp(min=0.1),
        a=(2, 5, 3),
        b=(3, 4),
    )


def test_dead_and_repeated_nodes_do_not_run_and_orders_are_planned_once():
    g = EinsumGraph()
    a, b = g.input("a"), g.input("b")
    g.elem("relu", g.input("unused"))
    p, q = g.einsum("ij,jk->ik", a, b), g.einsum("xy, yz->xz", a, b)
    g.output(g.elem("subtract", g.elem("xor", p, a), g.elem("xor", a, q)))
    assert len(g.optimize().nodes) == 5
    executor, inputs = Executor(profile=True), {"a": torch.ones(2, 2), "b": torch.ones(2, 2)}
    executor.forward(g, inputs)
    planned = _plan.cache_info().misses
    assert executor.forward(g, inputs).tolist() == [[0, 0], [0, 0]]
    assert _plan.cache_info().misses == planned
    executor.backward(g, 1.0)
    counts = {row.key: row.count for row in executor.profiler.key_averages()}
    assert counts == {
        "einsum": 2, "xor": 2, "subtract": 2,
        "einsum_backward": 1, "xor_backward": 1, "subtract_backward": 1,
    }  # fmt: skip


def test_nodes_that_only_look_alike_are_kept():
    g = EinsumGraph()
    a, b = g.input("a"), g.input("b")
    for node in (
        g.einsum("ij", a), g.einsum("ji", a), g.elem("sub", a, b), g.elem("sub", b, a),
        g.reduce("sum", a), g.reduce("sum", a, ()),
    ):  # fmt: skip
        g.output(node)
    results = Executor().forward(g, {"a": torch.tensor([[1, 2]]), "b": torch.tensor(1)})
    assert [x.tolist() for x in results] == [[[1, 2]], [[1], [2]], [[0, 1]], [[0, -1]], 3, [[1, 2]]]


def test_one_tensor_under_two_names_gets_two_gradients_and_stays_in_autograd():
    g, executor, x = EinsumGraph(), Executor(), torch.tensor(3.0, requires_grad=True)
    g.output(g.elem("subtract", g.elem("mul", g.input("a"), 5), g.input("b")))
    value = executor.forward(g, {"a": x, "b": x})
    assert executor.backward(g) == {"a": 5, "b": -1} and x.grad is None
    value.backward()
    assert x.grad == 4


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda g, a: g.einsum("ij->k", a, name="bad"), "output subscript k"),
        (lambda g, a: g.einsum("ij,jk->ik", a, name="bad"), "2 operands"),
        (lambda g, a: g.einsum("ijk->i", a, name="bad"), "2 dimensions"),
        (lambda g, a: g.einsum("ij,jk->ik", a, a, name="bad"), "sizes 3 and 2"),
        (lambda g, a: g.elem("add", a, torch.ones(2), name="bad"), "size"),
        (lambda g, a: g.elem("add", a, name="bad"), "takes 2"),
        (lambda g, a: g.elem("tan", a, name="bad"), "unknown op"),
        (lambda g, a: g.elem("relu", EinsumGraph().input("a"), name="bad"), "another graph"),
        (lambda g, a: g.reduce("sum", a, 2, name="bad"), "out of range"),
        (lambda g, a: g.reduce("sum", a, (1, -1), name="bad"), "twice"),
        (lambda g, a: g.input("bad"), "missing"),
    ],
)
def test_an_error_names_its_node(declare, message):
    g = EinsumGraph()
    with pytest.raises(GraphError, match=f"node 'bad'.*{message}"):
        g.output(declare(g, g.input("a")))
        Executor().forward(g, {"a": torch.ones(2, 3)})


def test_backward_needs_a_run_and_a_fitting_gradient():
    g, executor = EinsumGraph(), Executor()
    g.output(g.elem("relu", g.input("a")))
    with pytest.raises(GraphError, match="forward"):
        executor.backward(g)
    executor.forward(g, {"a": torch.ones(3)})
    with pytest.raises(GraphError, match=r"\[2\].*\[3\]"):
        executor.backward(g, torch.ones(2))


def test_eager_ops_are_profiled_only_while_that_is_enabled():
    executor, x = Executor(), torch.tensor([0.25, 0.5])
    executor.elem("relu", x)
    executor.enable_profiling()
    assert executor.reduce("product", executor.elem(ElemOp.ONE_MINUS, x)) == 0.375
    assert executor.einsum("i,i", x, x) == 0.3125
    executor.disable_profiling()
    executor.elem("relu", x)
    assert [row.key for row in executor.profiler.key_averages()] == [
        "one_minus", "product", "einsum",
    ]  # fmt: skip


@pytest.mark.parametrize("pooled", [True, False])
def test_memory_pool_decides_whether_blocks_are_reused(pooled):
    executor, x = Executor(memory_pool=pooled), torch.ones(1 << 18)
    torch.memory.reset_stats()
    for _ in range(3):
        executor.elem("add", x, x)
    assert (torch.memory.stats().reuse_rate > 0) == pooled
