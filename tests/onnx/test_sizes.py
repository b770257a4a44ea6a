"""A size that is declared dynamic is followed, or else refused."""

import builtins
import math
import random
from math import sqrt

import numpy as np
import pytest
from exporting import assert_runs_as, exports, op_types, run, session_of

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus.export import Dim
from minitorch_plus.onnx import OnnxExporterError
from minitorch_plus.onnx._sizes.algebra import simplified
from minitorch_plus.onnx._sizes.expression import OPERATIONS, Expression

SHAPES = [(3, 9, 4), (1, 1, 4), (4, 4, 4), (2, 70, 4)]
TABLE = torch.arange(400.0).view(100, 4)
FOLLOWED = {
    "len": lambda x: x.view(len(x), -1),
    "halves": lambda x: (x[:, : x.size(1) // 2], x[:, (x.size(1) + 1) // 2 :]),
    "int": lambda x: (x[:, : int(x.size(1) * 0.7)], x * float(x.size(0)), type(len(x)) is int),
    "sqrt": lambda x: x / math.sqrt(x.size(1)) + sqrt(len(x)) + np.log(len(x)) * x.numel() ** -0.5,
    "slice": lambda x: x + TABLE[: x.size(1)],
    "extremes": lambda x: x[:, -min(x.size(1), 64) :] * max(len(x), 2),
    "remainder": lambda x: nn.functional.pad(x, (0, 0, 0, -x.size(1) % 8)),
    "numbers": lambda x: (torch.tensor(x.shape), torch.arange(x.size(1)), math.ceil(len(x) / 2)),
    "item": lambda x: x[:, : x[0, :, 0].argmax().item() + 1] * float(x.max()),
    "no special value": lambda x: (x.abs() + 1) ** ((x > 9).sum().item() - 5),
    "matching counts": lambda x: x[x == x].view(x.shape) + x[x[:, 0, 0] < 9],
    "counts": lambda x: x[x > 0].view(1, -1) / len(x.nonzero()),
    "harmless branch": lambda x: x.softmax(1) if x.size(1) > 1 or x.ndim == 3 else x,
}
BRANCHING = {
    "threshold": lambda x: x * 2 if x.size(1) > 64 else x - 1,
    "parity": lambda x: x[:, ::2] if x.size(1) % 2 else x,
    "equal sizes": lambda x: x.transpose(0, 1) if x.size(0) == x.size(1) else x,
    "one": lambda x: x + x[0, 0].view(1, 4) if x.size(1) == 1 else x,
    "squeeze": lambda x: x.squeeze().sum(0),
}


@pytest.mark.parametrize("first", [1, 2], ids=["ones", "equal"])
@pytest.mark.parametrize("name", FOLLOWED)
def test_arithmetic_on_sizes_is_in_the_graph(name, first):
    assert "If" not in op_types(exports(FOLLOWED[name], [SHAPES[first], *SHAPES], [0, 1]))


@pytest.mark.parametrize("name", BRANCHING)
def test_a_branch_on_a_size_is_in_the_graph(name):
    assert "If" in op_types(exports(BRANCHING[name], SHAPES, [0, 1]))


def test_a_branch_on_a_far_size_is_found():
    exports(lambda x: -x if len(x) == 12345 else x, [(3,), (12345,), (12346,)], [0])


def test_a_branch_outside_the_declared_range_is_left_out():
    shapes = [{1: Dim("T", max=64)}]
    program = torch.onnx.export(BRANCHING["threshold"], torch.ones(2, 3), dynamic_shapes=shapes)
    assert op_types(program) == ["Sub"]


def test_too_many_branches_make_the_graph_raise_at_the_sizes_of_the_others():
    def scaled(x):
        return x * sum([len(x) % 2 == 0, 2 * (len(x) % 3 == 0), 4 * (len(x) % 5 == 0)])

    with pytest.warns(UserWarning, match="will raise.*len.x. % 2"):
        session = session_of(exports(scaled, [(2,), (4,), (14,)], [0]))
    with pytest.raises(Exception, match="only for sizes like the example's"):
        run(session, torch.ones(6))


class Applies(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def _counted(x):
    steps = 0
    while steps < x.size(1):
        x, steps = x + 1, steps + 1
    return x


FIXING = {
    r"`.*range\(x.size\(1\)\).*T == 5": lambda x: sum(x[:, t] for t in range(x.size(1))),
    r"`while steps.*T <= 5": _counted,
    r"unbind .*T == 5": lambda x: torch.stack(x.unbind(1)),
    r"view .*": lambda x: x.view(2, 5, 4),
    r"__add__ .*": lambda x: x + TABLE[:5],
    r"`.*get\(x.size.*": lambda x: x * {5: 2}.get(x.size(1), x.size(1)),
}


@pytest.mark.parametrize("message", FIXING)
def test_what_fixes_a_size_is_named_with_its_layer(message):
    model = nn.Sequential(nn.ReLU(), Applies(FIXING[message])).eval()
    named = rf"size T was declared dynamic, but {message}\n  in Sequential.1 \(Applies\)"
    with pytest.raises(OnnxExporterError, match=named):
        torch.onnx.export(model, torch.ones(2, 5, 4), dynamic_shapes=[{1: "T"}])


def test_sizes_with_a_fixed_product_are_not_dynamic():
    with pytest.raises(OnnxExporterError, match="declared dynamic, but view"):
        torch.onnx.export(lambda x: x.view(12), torch.ones(3, 4), dynamic_axes={"x": [0, 1]})


def test_auto_is_static_only_where_it_must_be():
    layer, automatic = nn.Linear(4, 2).eval(), [[Dim.AUTO, Dim.STATIC, Dim.AUTO]]
    session = session_of(torch.onnx.export(layer, torch.ones(4, 4, 4), dynamic_shapes=automatic))
    assert session.get_inputs()[0].shape == ["input_0", 4, 4]
    with pytest.raises(OnnxExporterError, match="input_1 was declared dynamic, but linear"):
        torch.onnx.export(layer, torch.ones(4, 4), dynamic_shapes=[{1: Dim.DYNAMIC}])


def test_unnamed_sizes_may_have_to_agree():
    def product(x, y):
        return (x * y).view(-1)

    shapes = [[Dim.DYNAMIC] * 2] * 2
    program = torch.onnx.export(product, (torch.ones(1, 3),) * 2, dynamic_shapes=shapes)
    assert "If" not in op_types(program)
    assert_runs_as(session_of(program), product, torch.randn(4, 5), torch.randn(4, 5))


def test_sizes_that_differ_in_the_example_may_share_a_label():
    axes = {"input": {0: "length"}, "vec2": {0: "length"}}
    program = torch.onnx.export(torch.outer, (torch.ones(2), torch.ones(3)), dynamic_axes=axes)
    assert_runs_as(session_of(program), torch.outer, torch.randn(5), torch.randn(4))


def test_a_derived_size_follows_its_root():
    def pairs(x):
        return x[1:].view(-1, 2)

    shapes = {"x": {0: 2 * Dim("n") + 1}}
    session = session_of(torch.onnx.export(pairs, torch.ones(5), dynamic_shapes=shapes))
    assert [x.shape for x in session.get_inputs() + session.get_outputs()] == [
        ["2*n + 1"],
        ["n", 2],
    ]
    assert_runs_as(session, pairs, torch.randn(9))


def test_pythons_functions_are_put_back_after_a_failure():
    before = dict(vars(builtins)), dict(vars(math)), dict(globals())
    with pytest.raises(OnnxExporterError):
        torch.onnx.export(
            lambda x: x.tolist()[int(len(x) / 2)], torch.ones(4), dynamic_axes={"x": [0]}
        )
    assert before == (vars(builtins), vars(math), globals())


def test_simplifying_keeps_a_formulas_value():
    draw, sizes = random.Random(0), {Expression("dim", "a"): 6, Expression("dim", "b"): 35}

    def formula(depth):
        if not depth:
            return draw.choice([*sizes.items(), *[(n, n) for n in (-3, -1, 2, 4)]])
        (a, x), (b, y) = formula(depth - 1), formula(draw.randrange(depth))
        op = draw.choice(["add", "mul", "min", "max", "floordiv", "ceil"][: 6 if y else 4])
        if op == "ceil":
            return simplified(op, simplified("truediv", a, b)), math.ceil(x / y)
        return simplified(op, a, b), OPERATIONS[op][0](x, y)

    for found, expected in (formula(4) for _ in range(500)):
        assert (found if type(found) is int else found.evaluate(dict(sizes))) == expected
