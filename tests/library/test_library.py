import pytest
import torch as theirs

import minitorch_plus as ours

pytestmark = pytest.mark.parametrize("torch", [ours, theirs], ids=["ours", "pytorch"])


@pytest.fixture
def lib(torch):
    with torch.library._scoped_library("scoped", "DEF") as library:
        yield library


def test_a_call_finds_its_overload(torch, lib):
    assert lib.define("plus(Tensor x, Tensor y) -> Tensor") == "plus"
    assert lib.define("plus.out(Tensor x, int y, *, Tensor(a!) out) -> Tensor(a!)") == "plus"
    lib.impl("plus", torch.add, "CPU")
    lib.impl(torch.ops.scoped.plus.out, lambda x, y, *, out: out.copy_(x + y), "CPU")
    plus, x, out = torch.ops.scoped.plus, torch.ones(1), torch.zeros(1)
    assert (plus(x, x), plus(x, 4, out=out) is out, out) == (2, True, 5)
    assert sorted(plus.overloads()) == ["default", "out"]
    assert (str(plus), str(plus.out), plus.out.name()) == (
        "scoped.plus",
        "scoped.plus.out",
        "scoped::plus.out",
    )
    assert not hasattr(plus, "other")
    with pytest.raises(RuntimeError, match="failed to match"):
        plus(x, "y")
    with pytest.raises(NotImplementedError, match="Meta"):
        plus(x.to("meta"), x.to("meta"))


def test_autograd_follows_a_composite_kernel(torch, lib):
    lib.define("square(Tensor x) -> Tensor")
    torch.library.impl(lib, "square", "CompositeImplicitAutograd")(lambda x: x * x)
    x = torch.tensor(3.0, requires_grad=True)
    assert torch.autograd.grad(torch.ops.scoped.square(x), x) == (6,)
    assert torch.ops.scoped.square(torch.ones(2, device="meta")).shape == (2,)


def test_an_autograd_kernel_runs_before_the_devices(torch, lib):
    class Twice(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            with torch._C._AutoDispatchBelowAutograd() if torch is theirs else torch.no_grad():
                return torch.ops.scoped.twice(x)

        @staticmethod
        def backward(ctx, grad):
            return grad * 7

    torch.library.define("scoped::twice", "(Tensor x) -> Tensor", lib=lib)
    torch.library.impl("scoped::twice", "default", lambda x: x * 2, lib=lib)
    lib.impl("twice", Twice.apply, "Autograd")
    x = torch.tensor(3.0, requires_grad=True)
    y = torch.ops.scoped.twice(x)
    assert (y, *torch.autograd.grad(y, x)) == (6, 7)


def test_what_a_library_registered_goes_with_it(torch):
    fragment, kernels = (torch.library.Library("brief", kind) for kind in ("FRAGMENT", "IMPL"))
    fragment.define("one() -> int")
    kernels.impl("one", lambda: 1, "CompositeExplicitAutograd")
    assert torch.ops.brief.one() == 1
    del kernels
    with pytest.raises(NotImplementedError):
        torch.ops.brief.one()
    fragment._destroy()
    assert not hasattr(torch.ops.brief, "one")


def test_misuse_is_refused(torch, lib):
    lib.define("f(Tensor x) -> Tensor")
    library = torch.library
    for error, misuse in [
        (ValueError, lambda: library.Library("other", "KIND")),
        (RuntimeError, lambda: library.Library("scoped", "DEF")),
        (RuntimeError, lambda: library.Library("scoped", "IMPL").define("g() -> ()")),
        (RuntimeError, lambda: lib.define("f(Tensor y) -> Tensor")),
        (RuntimeError, lambda: lib.define("g(Tensor x)")),
        (RuntimeError, lambda: lib.impl("f", abs, "Nowhere")),
        (TypeError, lambda: lib.impl("f", 3, "CPU")),
        (ValueError, lambda: library.define("g", "() -> ()")),
        (ValueError, lambda: library.define("scoped::g", "g() -> ()")),
        (RuntimeError, lambda: library.register_fake("scoped::absent", abs, lib=lib)),
    ]:
        with pytest.raises(error):
            misuse()


def test_aten_has_the_public_functions(torch):
    aten, x = torch.ops.aten, torch.tensor([3.0, -4.0])
    assert aten.add.Tensor(x, x, alpha=2).tolist() == [9, -12]
    assert aten.leaky_relu.default(x, 0.5).tolist() == [3, -2]
    assert (aten.linalg_vector_norm(x), aten.view(x, [2, 1]).shape) == (5, (2, 1))
    assert not hasattr(aten, "absent")
    image, weight, settings = x.view(1, 1, 2), torch.ones(1, 1, 2), ([1], [0], [1], True, [0], 1)
    out = aten.convolution(image, weight, None, *settings)
    grads = aten.convolution_backward(out, image, weight, [1], *settings, [True, True, True])
    assert [y.flatten().tolist() for y in (out, *grads)] == [[3, -1, -4], [2, -5], [13, 13], [-2]]


def test_an_autocast_kernel_runs_first_and_only_under_autocast(torch, lib):
    def widening(x):
        with torch.autocast("cpu", enabled=False):
            return torch.ops.scoped.square(x.double())

    lib.define("square(Tensor x) -> Tensor")
    lib.impl("square", lambda x: x @ x, "CPU")
    lib.impl("square", widening, "AutocastCPU")
    assert torch.ops.scoped.square(torch.ones(2, 2)).dtype is torch.float32
    with torch.autocast("cpu"):
        assert torch.ops.scoped.square(torch.ones(2, 2)).dtype is torch.float64
