import pytest
from oracle import same, same_error

CHECKS = "_check _check_index _check_value _check_type _check_not_implemented".split()


@pytest.mark.parametrize("name", CHECKS)
def test_a_check_raises_its_class_with_a_lazy_message(name):
    same(lambda lib: getattr(lib, name)(True, lambda: 1 / 0))
    same_error(lambda lib: getattr(lib, name)(False, lambda: "too wide"), match="too wide")
    same_error(lambda lib: getattr(lib, name)(lib.tensor(True)), match="bool")


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, n: lib._assert(n > 0, "bad"),
        lambda lib, n: lib._assert_async(lib.tensor([n]), "bad"),
        lambda lib, n: lib._check_is_size(n - 1, lambda: "bad"),
        lambda lib, n: lib._check_tensor_all(lib.tensor([1, n]) > 0, lambda: "bad"),
    ],
)
def test_assertions(program):
    same(lambda lib: program(lib, 1))
    same_error(lambda lib: program(lib, 0), match="bad")
