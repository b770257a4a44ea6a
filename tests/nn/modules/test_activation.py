import pytest
from oracle import same, same_error, sample

from minitorch_plus.nn.modules import activation

ARGUMENTS = {
    "Threshold": (0.1, 3, True), "Softmax": (1,), "Softmin": (0,), "LogSoftmax": (-1,),
    "LeakyReLU": (0.2, True), "RReLU": (0.1, 0.4), "Hardtanh": (-0.5, 2), "ELU": (2.0,),
    "CELU": (0.5, True), "GELU": ("tanh",), "PReLU": (3, 0.1), "Softplus": (2, 1), "ReLU6": (True,),
}  # fmt: skip
NAMES = [name for name in activation.__all__ if name != "MultiheadAttention"]
WITH_DEFAULTS = [
    name for name in NAMES if name not in ("Threshold", "Softmax", "Softmin", "LogSoftmax")
]


@pytest.mark.parametrize(
    ("name", "arguments"), [*ARGUMENTS.items(), *((name, ()) for name in WITH_DEFAULTS)]
)
def test_layers_match_in_repr_state_and_both_modes(name, arguments):
    def program(lib, x):
        lib.manual_seed(0)
        layer = getattr(lib.nn, name)(*arguments).double()
        return repr(layer), dict(layer.state_dict()), layer(x.clone()), layer.eval()(x.clone())

    same(program, sample(2, 3, 4) * 3)


def test_an_empty_range_and_a_flat_image_are_refused():
    same_error(lambda lib: lib.nn.Hardtanh(1, 1), match="max_val")
    same_error(lambda lib, x: lib.nn.Softmax2d()(x), sample(2, 3), match=r"\[2, 3\]")


def test_the_old_names_of_hardtanhs_bounds_still_work():
    with pytest.warns(FutureWarning, match="min_val"):
        layer = activation.Hardtanh(min_value=-2, max_value=3)
    assert (layer.min_val, layer.max_val) == (-2, 3)
