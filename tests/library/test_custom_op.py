import pickle
import typing
from collections.abc import Sequence

import pytest
import torch as theirs

import minitorch_plus as ours
from minitorch_plus import Tensor
from minitorch_plus._transforms.recording import Recording
from minitorch_plus.library import custom_op, opcheck

both = pytest.mark.parametrize("torch", [ours, theirs], ids=["ours", "pytorch"])


def numpy_cube(torch=ours, derivative=True):
    @torch.library.custom_op("tests::cube", mutates_args=())
    def cube(x: torch.Tensor, by: float = 1.0) -> torch.Tensor:
        return torch.from_numpy(x.numpy()[None] ** 3 * by)[0]

    def setup_context(ctx, inputs, output):
        ctx.save_for_backward(inputs[0])
        ctx.by = inputs[1]

    if derivative:
        cube.register_autograd(
            lambda ctx, grad: (grad * 3 * ctx.by * ctx.saved_tensors[0] ** 2, None),
            setup_context=setup_context,
        )
    return cube


def test_schemas_are_inferred_as_in_pytorch():
    def schemas(torch):
        T = torch.Tensor

        def a(x: T, n: int, s: str = "a, b", *, y: T | None = None, f: float = 1e-5) -> None: ...
        def b(x: list[T], y: Sequence[T | None], z: list[int] | None) -> tuple[T, list[T], int]: ...
        def c(x: T, n: torch.types.Number, d: torch.dtype = torch.float32) -> tuple[T]: ...
        def d(x: typing.Optional[T], on: torch.device, b: bool = True) -> bool: ...  # noqa: UP045

        infer = torch.library.infer_schema
        return [
            infer(f, mutates_args=m, op_name="f")
            for f in (a, b, c, d)
            for m in ((), ["x"], "unknown")
        ]

    assert schemas(ours) == schemas(theirs)


@both
def test_bad_definitions_are_refused(torch):
    T = torch.Tensor

    def bare(x) -> T: ...
    def silent(x: T): ...
    def starred(*x: T) -> T: ...
    def pair(x: tuple[int, int]) -> T: ...
    def text(x: T) -> str: ...
    def number(x: int) -> T: ...
    def keyword(x: T, *, y: T) -> T: ...

    cases = [(f, ()) for f in (bare, silent, starred, pair, text)]
    for function, mutated in [*cases, (number, ["x"]), (number, ["y"]), (number, "x")]:
        with pytest.raises(ValueError, match=r"infer_schema|mutates_args"):
            torch.library.custom_op("tests::bad", function, mutates_args=mutated)
    with pytest.raises(NotImplementedError, match="kwarg-only"):
        torch.library.custom_op("tests::bad", keyword, mutates_args=())
    with pytest.raises(ValueError, match="mutates"):
        torch.library.custom_op("tests::bad", bare, mutates_args=(), schema="(Tensor(a!) x) -> ()")


@both
def test_calls_are_checked_and_converted(torch):
    seen = []
    schema = "(Tensor x, float f, int[2] size=1, Device? on=None, *, str mode='a') -> (Tensor, int)"

    @torch.library.custom_op("tests::seen", mutates_args=(), schema=schema)
    def op(x, *args, **kwargs):
        seen.append(repr((args, kwargs)))
        return x + 1, 3

    x = torch.zeros(1)
    assert op(x, 2) == torch.ops.tests.seen.default(f=2, x=x, size=(3, 4), mode="b") == (1, 3)
    torch.ops.tests.seen(x, torch.tensor(0.5), 5, "cpu", mode="a")
    assert seen == [
        "((2.0,), {})",
        "((2.0, [3, 4]), {'mode': 'b'})",
        "((0.5, [5, 5], device(type='cpu')), {})",
    ]
    for args, kwargs in [
        ((x,), {}),
        ((1, 2), {}),
        ((x, "a"), {}),
        ((x, 1), {"g": 1}),
        ((x, 1, [0.5]), {}),
    ]:
        with pytest.raises(RuntimeError, match="tests::seen"):
            op(*args, **kwargs)


@both
def test_a_registered_derivative_has_a_derivative(torch):
    cube, x = numpy_cube(torch), torch.tensor([1.0, -2.0]).double().requires_grad_()
    assert cube(x, 2).tolist() == [2, -16]
    assert cube(x).grad_fn.name() == "GeneratedBackwardFor_tests_cube_defaultBackward"
    assert torch.autograd.gradcheck(cube, (x, 2.0))
    assert torch.autograd.gradgradcheck(cube, x)
    with pytest.raises(RuntimeError, match="no autograd formula"):
        numpy_cube(torch, derivative=False)(x).sum().backward()


@both
def test_rules_see_lists_optionals_and_keywords(torch):
    T, seen = torch.Tensor, []

    @torch.library.custom_op("tests::scaled", mutates_args=())
    def scaled(xs: list[T], bias: T | None, dims: list[int], *, by: int = 2) -> tuple[list[T], T]:
        return [x * by for x in xs], xs[0].long()

    def setup_context(ctx, inputs, keyword_only_inputs, output):
        ctx.by = keyword_only_inputs["by"]

    def backward(ctx, grads, _):
        seen.append(ctx.needs_input_grad)
        return [grad * ctx.by for grad in grads], None, None

    scaled.register_autograd(backward, setup_context=setup_context)
    x = torch.ones(2, requires_grad=True)
    (first, _), whole = scaled([x, torch.ones(1)], None, [1], by=3)
    first.sum().backward()
    assert (x.grad.tolist(), whole.requires_grad) == ([3, 3], False)
    assert seen == [([True, False], False, False)]


@both
def test_a_write_is_noticed_by_backward(torch):
    @torch.library.custom_op("tests::clear", mutates_args=["x"])
    def clear(x: torch.Tensor) -> None:
        x.numpy()[:] = 0

    x = torch.ones(2)
    product = x * torch.ones(2, requires_grad=True)
    assert (clear(x), x.tolist(), clear(x.to("meta"))) == (None, [0, 0], None)
    with pytest.raises(RuntimeError, match="modified by an inplace"):
        product.sum().backward()
    with pytest.raises(RuntimeError, match="non-functional"):
        clear.register_autograd(lambda ctx: None)
    if torch is ours:  # PyTorch keeps the outdated history
        clear(product := torch.ones(2, requires_grad=True) * 2)
        with pytest.raises(RuntimeError, match="no autograd formula"):
            product.sum().backward()


@both
@pytest.mark.parametrize(
    "kernel",
    [lambda x: (x, x + 1), lambda x: (x + 1, x[1:]), lambda x: (x + 1,) * 2, lambda x: x + 1],
)
def test_aliases_and_wrong_results_are_refused(torch, kernel):
    schema = "(Tensor x) -> (Tensor, Tensor)"
    op = torch.library.custom_op("tests::two", kernel, mutates_args=(), schema=schema)
    with pytest.raises((RuntimeError, TypeError) if torch is theirs else RuntimeError):
        op(torch.ones(3))


@both
def test_kernels_are_chosen_by_device(torch):
    @torch.library.custom_op("tests::pick", mutates_args=(), device_types="cuda")
    def pick(x: torch.Tensor) -> torch.Tensor: ...

    with pytest.raises(NotImplementedError, match="CPU"):
        pick(torch.ones(2))
    with pytest.raises(RuntimeError, match="no fake impl"):
        pick(torch.ones(2, device="meta"))
    pick.register_kernel("cpu")(lambda x: x[:1] + 1)
    pick.register_fake(lambda x: x.new_empty(1))
    assert pick(torch.ones(2)).tolist() == [2]
    assert pick(torch.ones(2, device="meta")).shape == (1,)


@both
def test_autocast_reaches_inside_unless_there_is_a_rule(torch):
    @torch.library.custom_op("tests::square", mutates_args=())
    def square(x: torch.Tensor) -> torch.Tensor:
        return x @ x

    with torch.autocast("cpu"):
        assert square(torch.ones(2, 2)).dtype == torch.bfloat16
        square.register_autocast("cpu", torch.float32)
        assert square(torch.ones(2, 2).bfloat16()).dtype == torch.float32


def test_interpreters_see_one_primitive():
    cube, x = numpy_cube(), ours.ones(2)
    with Recording([x]) as recording:
        y = cube(x, 2)
    assert [step[0].name() for step in recording.steps] == ["tests::cube"]
    assert recording.replay([x * 2], [y])[0].tolist() == [16, 16]
    with ours.profiler.profile() as profile:
        cube(x)
    assert [row.key for row in profile.key_averages()] == ["tests::cube"]


def test_ops_pickle_by_name():
    numpy_cube()
    for op in (ours.ops.tests.cube, ours.ops.tests.cube.default):
        assert pickle.loads(pickle.dumps(op)) is op


def test_opcheck_passes_a_sound_op_and_names_each_fault():
    cube, x = numpy_cube(), ours.ones(2, requires_grad=True)
    cube.register_fake(lambda x, by=1.0: ours.empty_like(x))
    assert set(opcheck(cube, (x,), {"by": 2}).values()) == {"SUCCESS"}

    @custom_op("tests::faulty", mutates_args=())
    def faulty(x: Tensor) -> Tensor:
        return x.add_(1) * 2

    faulty.register_fake(lambda x: x.new_empty(3))
    outcomes = list(map(str, opcheck(faulty, (x,), raise_exception=False).values()))
    for outcome, word in zip(outcomes, ["mutated", "autograd", "[3]", "autograd"], strict=True):
        assert word in outcome
    with pytest.raises(RuntimeError, match="test_schema failed"):
        opcheck(ours.ops.tests.faulty, (x,))


def test_a_dynamic_size_suits_opcheck_but_not_the_meta_device():
    @custom_op("tests::positive", mutates_args=())
    def positive(x: Tensor) -> Tensor:
        return x[x > 0]

    positive.register_fake(lambda x: x.new_empty(ours.library.get_ctx().new_dynamic_size()))
    assert set(opcheck(positive, (ours.arange(3.0),)).values()) == {"SUCCESS"}
    with pytest.raises(RuntimeError, match="depends on values"):
        positive(ours.ones(2, device="meta"))
