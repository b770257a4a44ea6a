"""Gathers and scatters are put off like other ops, but their indices are checked at once."""

import pytest

import minitorch_plus as torch

OPS = {
    "index": lambda x, i: x[i],
    "index_select": lambda x, i: x.index_select(0, i),
    "take": lambda x, i: x.take(i),
    "embedding": lambda x, i: torch.nn.functional.embedding(i, x[:, None]),
    "gather": lambda x, i: x.gather(0, i),
    "index_add": lambda x, i: x.index_add(0, i, x[:2] * 1),
    "index_put": lambda x, i: x.index_put((i,), x[:2] * 1, True),
    "scatter_add": lambda x, i: x.scatter_add(0, i, x * 1),
}


def outcome(op, x, index):
    try:
        return op(x * 2, index).tolist()
    except (IndexError, RuntimeError) as error:
        return type(error), str(error)


@pytest.mark.parametrize("name", OPS)
@pytest.mark.parametrize("computed", [False, True])
def test_each_index_gives_eagers_result_or_error(name, computed):
    def f(x, index):
        return outcome(OPS[name], x, index + 0 if computed else index)

    x = torch.tensor([1.0, 2.0, 4.0])
    for index in ([2, 0], [1, 1], [1, 1], [0, 3], [-1, 0], [-4, 0], [2, 2]):
        assert torch.compile(f)(x, torch.tensor(index)) == f(x, torch.tensor(index))


def test_an_error_comes_though_the_result_is_never_used():
    with pytest.raises(IndexError, match="index 3"):
        torch.compile(lambda x, i: (x[i], None)[1])(torch.ones(3), torch.tensor([3]))


def test_an_index_counts_as_it_was_at_the_time():
    @torch.compile
    def f(x, index):
        first = x[index]
        index += 1
        second = x[index]
        index.numpy()[:] = 99
        return first.tolist(), second.tolist()

    assert f(torch.tensor([5, 6, 7]), torch.tensor([1, 0])) == ([6, 5], [7, 6])


def test_a_replayed_backward_pass_checks_its_indices():
    x, f = torch.ones(3, requires_grad=True), torch.compile(lambda x, i: (x[i] * 2).sum())
    for places in ([0, 0], [1, 2], [2, 2], [0, 2]):
        f(x, torch.tensor(places)).backward()
    assert x.grad.tolist() == [6, 2, 8]
    y = f(x, index := torch.tensor([0, 1]))
    index.data[0] = 7
    with pytest.raises(IndexError, match="index 7"):
        y.backward()
