import pytest
from oracle import same, same_error


@pytest.mark.parametrize("name", "bool uint8 int64 float32 float64 complex64".split())
@pytest.mark.parametrize(
    "options",
    [{}, {"low": 0, "high": 2, "exclude_zero": True}, {"low": -1e9, "noncontiguous": True}],
)
def test_a_seed_gives_the_values_of_pytorch(name, options):
    def program(lib):
        lib.manual_seed(0)
        made = lib.testing.make_tensor(2, 3, dtype=getattr(lib, name), device="cpu", **options)
        return made, made.is_contiguous()

    same(program)


@pytest.mark.parametrize("options", [{"low": 3, "high": 2}, {"low": 300}, {"requires_grad": True}])
def test_impossible_requests(options):
    same_error(lambda lib: lib.testing.make_tensor(2, dtype=lib.int8, device="cpu", **options))
