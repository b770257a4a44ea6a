import pytest
from oracle import same, same_error

import minitorch_plus as torch


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, number: lib.full((2,), number),
        lambda lib, number: lib.arange(number),
        lambda lib, number: lib.ones(2).add(lib.ones(2), alpha=number),
        lambda lib, number: lib.ones(2).isclose(lib.zeros(2), atol=number),
    ],
)
def test_a_tensor_serves_as_a_number_unless_it_needs_a_gradient(program):
    same(lambda lib: program(lib, lib.tensor(2.0)))
    same_error(lambda lib: program(lib, lib.tensor(2.0, requires_grad=True)), match="gradient")


@pytest.mark.parametrize("size", [(8, 8, 2**29, 2**29), (0, 4, 2**61)])
def test_a_size_that_overflows(size):
    same_error(lambda lib: lib.empty(()).double().resize_(size), match="overflow")


def test_new_takes_a_size_by_name():
    same(lambda lib: lib.ones(1).long().new(size=(2, 3)).zero_())


def test_logcumsumexp_does_not_cast_into_out():
    same_error(lambda lib: lib.logcumsumexp(lib.ones(2).double(), 0, out=lib.ones(2)))


def test_gradient_works_in_the_precision_of_its_coordinates():
    def program(lib):
        places = lib.tensor([0, 1e-4, 1, 3], dtype=lib.float64)
        return lib.gradient(lib.tensor([1e-3, 7.1, 900.3, 0.7]), spacing=[places])[0][1:-1]

    same(program, tolerance=1e-12)


@pytest.mark.parametrize("shape", [(2, 3, 4, 5), (2, 3, 1, 5), (2, 1, 4, 5)])
def test_dim_order_reports_ambiguity(shape):
    def program(lib):
        x, found = lib.empty(shape, memory_format=lib.channels_last), []
        for check in (True, [lib.contiguous_format, lib.channels_last]):
            try:
                found.append(x.dim_order(ambiguity_check=check))
            except RuntimeError:
                found.append("ambiguous")
        return found

    same(program)


@pytest.mark.parametrize("name", ["float8_e4m3fnuz", "float8_e5m2fnuz"])
def test_floats_with_no_negative_zero(name):
    def program(lib):
        kind, limits = getattr(lib, name), lib.finfo(getattr(lib, name))
        return lib.tensor([0.3, -7.7, 250, 1e9]).to(kind).float(), limits.max, limits.tiny

    same(program)


@pytest.mark.parametrize("name", ["addcmul", "addcdiv"])
def test_a_factor_by_position_is_deprecated(name):
    with pytest.warns(UserWarning, match="deprecated"):
        assert getattr(torch, name)(torch.ones(1), 3, torch.tensor([2.0]), torch.ones(1)) == 7
