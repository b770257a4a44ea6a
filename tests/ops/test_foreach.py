import pytest
import torch
from oracle import same, same_error, sample

from minitorch_plus._ops.foreach import functions

ARGUMENTS = {
    "add sub": lambda lib, b: [(2,), ([2, 3],), (b,)],
    "mul div": lambda lib, b: [(2,), ([2, 3],), (b,), (b[0][0, 0],)],
    "clamp_max clamp_min maximum minimum pow": lambda lib, b: [(0.5,), ([0.5, 2],), (b,)],
    "addcdiv addcmul": lambda lib, b: [(b, b), (b, b, 2), (b, b, [2, 3]), (b, b, lib.ones(2))],
    "lerp": lambda lib, b: [(b, 0.25), (b, b), (b, [0.25, 0.5])],
    "copy mm": lambda lib, b: [(b,)],
    "norm powsum": lambda lib, b: [(), (1,)],
}


def function_of(lib, name):
    return getattr(torch if lib is torch else functions, name)


@pytest.mark.parametrize("name", functions.__all__)
def test_each_form_follows_pytorch(name):
    stem = name.removeprefix("_foreach_").removesuffix("_")
    cases = next((v for k, v in ARGUMENTS.items() if stem in k.split()), lambda lib, b: [()])

    def program(lib, *tensors):
        found = []
        for arguments in cases(lib, list(tensors[2:])):
            inputs = [tensor.abs() / 4 for tensor in tensors[:2]]
            found.append((function_of(lib, name)(inputs, *arguments), inputs))
        return found

    same(program, sample(2, 2), sample(3, 3), sample(2, 2, seed=1), sample(3, 3, seed=1))


def test_keywords_and_a_number_as_the_base():
    def program(lib, x):
        return (
            function_of(lib, "_foreach_add")([x], [x], alpha=3),
            function_of(lib, "_foreach_addcmul")([x], [x], [x], value=3),
            function_of(lib, "_foreach_pow")(2, [x]),
        )

    same(program, sample(3))


def test_lists_of_unequal_length_are_refused():
    same_error(lambda lib, x: function_of(lib, "_foreach_add_")([x], [x, x]), sample(3))
