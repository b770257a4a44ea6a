"""Kernels that share their rows run band by band. Small whole numbers make every sum exact."""

import pytest
from compiler import fusible_programs
from compiler.whole_numbers import numbers

import minitorch_plus as torch
from minitorch_plus._compiler import chain
from minitorch_plus._kernels.buffer_pool import pool
from minitorch_plus._kernels.cpu import fused

F = torch.nn.functional


@pytest.fixture(autouse=True, params=[1, 3])
def _threads(request, set_threads):
    set_threads(request.param)


def in_bands(function, *arguments):
    """The ops that ran in chains, once the results are seen to be eager's."""
    found = torch.compiler.explain(function)(*arguments)
    for results in [found.result, *[torch.compile(function)(*arguments) for _ in range(3)]]:
        torch.testing.assert_close(results, function(*arguments), rtol=0, atol=0)
    return {op for kernel in found.kernels if kernel.bands for op in kernel.ops}


def network(x, *parameters):
    first, bias, second = parameters = [p.detach().requires_grad_() for p in parameters]
    y = F.linear(F.linear(x, first, bias).relu(), second)
    y.sum().backward()
    return y.detach(), [p.grad for p in parameters]


@pytest.mark.parametrize("rows", [(4096,), (3001,), (7, 501)])
def test_a_narrow_network_runs_in_bands_both_ways(rows):
    given = numbers(*rows, 20), numbers(64, 20), numbers(64), numbers(3, 64)
    assert {"Linear", "Relu", "LinearBackward"} <= in_bands(network, *given)


def test_few_rows_and_wide_layers_do_not():
    assert not in_bands(network, numbers(100, 20), numbers(64, 20), numbers(64), numbers(3, 64))
    assert not in_bands(lambda x, w: (x @ w).relu(), numbers(2000, 300), numbers(300, 300))


def messages(h, source, target, weights):
    h = h.detach().requires_grad_()
    y = torch.ones_like(h).index_add(0, target, h[source] * weights)
    y.backward(h.detach())
    return y.detach(), h.grad


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
def test_messages_are_gathered_scaled_and_added_up_in_bands(dtype):
    h, weights = numbers(50, 32).to(dtype), numbers(9001, 1).to(dtype)
    found = in_bands(messages, h, *torch.randint(-50, 50, (2, 9001)).remainder(50), weights)
    assert {"IndexSelect", "Mul", "IndexPut"} <= found


def test_what_is_handed_on_never_exists_in_full(monkeypatch):
    h, edges = numbers(50, 64), torch.randint(50, (2, 100_000))
    f = torch.compile(lambda: h.index_add(0, edges[1], h[edges[0]] * 2))
    before, seen = pool.allocated_bytes, []
    monkeypatch.setattr(pool, "watchers", [lambda: seen.append(pool.allocated_bytes - before)])
    f()
    assert max(seen, default=0) < 100_000 * 64 * 4 / 20


@pytest.mark.parametrize(
    "between",
    [
        lambda y: y.flip(0),
        lambda y: y - y[0],
        lambda y: y - y.sum(0),
        lambda y: torch.cat([y[1:] + y[:-1], y[:1]]),
        lambda y: y[torch.arange(len(y)).flip(0)],
        lambda y: y.view(64, -1).T.contiguous(),
        lambda y: (y[1:].add_(1), y)[1],
    ],
)
def test_a_row_that_needs_other_rows_waits_for_them(between):
    in_bands(lambda x, w: between(x @ w) @ w.T, numbers(2048, 4), numbers(4, 64))


def test_a_write_to_what_every_band_reads_comes_after_them_all():
    def f(x, w):
        w = w.clone()
        y = (x @ w).relu()
        w += x.T @ y
        return y, w, x @ w

    assert "Relu" in in_bands(f, numbers(2048, 4), numbers(4, 64))


def test_a_new_number_of_rows_compiles_nothing():
    parameters = numbers(64, 20), numbers(64), numbers(3, 64)
    torch.compile(network)(numbers(50, 20), *parameters)
    before = fused._loaded.cache_info().misses
    for rows in (4096, 3001, 2999):
        torch.compile(network)(numbers(rows, 20), *parameters)
    assert fused._loaded.cache_info().misses == before


@pytest.mark.parametrize("seed", range(8))
def test_random_programs_in_the_smallest_bands(monkeypatch, seed):
    monkeypatch.setattr(chain, "BAND", 1)
    monkeypatch.setattr(chain, "FEWEST_ROWS", 8)
    fusible_programs.check(100 * torch.get_num_threads() + seed, on_rows=True)
    torch.compiler.reset()
