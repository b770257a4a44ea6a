"""``compile`` on a GPU gives the eager values, in fewer launches."""

import pytest

import minitorch_plus as torch

F = torch.nn.functional


@pytest.fixture(autouse=True)
def _with_the_compiler(cupy):
    pytest.importorskip("llvmlite")
    torch.manual_seed(0)


def random(*shape, device="cuda"):
    return torch.randn(shape).to(device)


def chain(x, scale=0.5):
    return (x * scale + 1).tanh() * x


def test_a_norm_that_is_spelt_out_takes_one_launch_and_rounds_as_eager_code_does(tally):
    def rms_norm(x, weight):
        wide = (x + x * x).float()
        return (wide * (wide.square().mean(-1, True) + 1e-6).rsqrt()).to(x.dtype) * weight

    x, weight = random(3, 5, 300).bfloat16(), random(300).bfloat16()
    expected = rms_norm(x.cpu(), weight.cpu())
    tally.clear()
    found = torch.compile(rms_norm)(x, weight)
    assert tally.calls == 1 and not tally.waits
    assert (found.cpu() != expected).float().mean() < 0.002  # a mean's last bit may differ
    torch.testing.assert_close(found.cpu(), expected)


def test_products_stay_eager_and_gradients_are_fused_too(tally):
    def scores(x, weight):
        return F.linear(x, weight).mul(0.25).softmax(-1).mul(3)

    results = []
    leaves, seed = [random(6, 8, device="cpu"), random(20, 8, device="cpu")], random(6, 20)
    for function, device in (scores, "cpu"), (torch.compile(scores), "cuda"):
        given, grad = [x.to(device).detach().requires_grad_() for x in leaves], seed.to(device)
        tally.clear()
        results.append([y := function(*given), *torch.autograd.grad(y, given, grad)])
    assert (tally.kernels, len(tally.products)) == (["formula"] * 2, 3)
    torch.testing.assert_close(results[1], results[0], check_device=False)


def test_writes_through_views_keep_their_order(tally):
    def program(x, totals):
        y = x[:, 1:] * 2
        x[:, :-1].add_(y)
        totals.add_(x.sum(-1))
        return y

    given = [random(40, 133, device="cpu"), random(40, device="cpu")]
    moved = [x.cuda() for x in given]
    found, expected = torch.compile(program)(*moved), program(*given)
    torch.testing.assert_close([found, *moved], [expected, *given], check_device=False)


def test_other_numbers_and_devices_get_their_own_values(mock):
    def program(xs, scale):
        return [chain(x, scale) for x in xs]

    x, compiled = random(7, 9, device="cpu"), torch.compile(program)
    for scale in (0.5, 0.25, 0.25):
        for found in compiled([x.cuda(1), x, x.cuda(0), x.cuda(1)], scale):
            torch.testing.assert_close(found.cpu(), chain(x, scale))


def test_memory_that_cupy_can_reach_is_read_at_once(cupy):
    def program(x, array):
        y = chain(x)
        array.fill(0)
        return y

    expected = chain((x := random(7, 9)).cpu())
    found = torch.compile(program)(x, cupy.asarray(x[1:]))
    torch.testing.assert_close(found.cpu(), expected)


def test_work_is_queued_on_its_own_stream_before_another_waits_for_that(cupy):
    def program(x, side):
        y = chain(x)
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            z = chain(y)
        torch.cuda.current_stream().wait_stream(side)
        return chain(z)

    x = random(7, 9)
    found = torch.compile(program)(x, torch.cuda.Stream())
    torch.testing.assert_close(found.cpu(), chain(chain(chain(x.cpu()))))


def test_the_explanation_has_the_cuda_c(cupy):
    explanation = torch.compiler.explain(chain)(random(7, 9))
    assert [entry.kind for entry in explanation.kernels] == ["fused"]
    assert "tanh(" in explanation.code("cuda") and not explanation.code("llvm")
