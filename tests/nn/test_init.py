import pytest
from oracle import same, same_error


@pytest.mark.parametrize(
    ("name", "shape", "args"),
    [
        ("uniform_", (4, 5), (-1, 3)),
        ("normal_", (4, 5), (1, 2)),
        ("trunc_normal_", (9, 5), ()),
        ("trunc_normal_", (9, 5), (0, 1, 0, 0.88)),
        ("trunc_normal_", (9, 5), (0, 1, 1, 2.5)),
        ("constant_", (2,), (3,)),
        ("ones_", (2,), ()),
        ("zeros_", (2,), ()),
        ("eye_", (2, 3), ()),
        ("dirac_", (6, 2, 3, 4), (2,)),
        ("xavier_uniform_", (4, 3, 2), (2.0,)),
        ("xavier_normal_", (4, 3, 2), ()),
        ("kaiming_uniform_", (4, 3, 2), (0.2, "fan_out")),
        ("kaiming_normal_", (4, 3, 2), (0, "fan_in", "tanh")),
        ("orthogonal_", (3, 2, 4), (2,)),
        ("orthogonal_", (5, 2), ()),
        ("sparse_", (6, 4), (0.4,)),
    ],
)
def test_same_seed_gives_pytorchs_values(name, shape, args):
    def program(lib):
        lib.manual_seed(3)
        return getattr(lib.nn.init, name)(lib.nn.Parameter(lib.empty(shape)), *args), lib.rand(1)

    same(program)


@pytest.mark.parametrize("name", ["eye_", "dirac_", "xavier_normal_", "kaiming_uniform_"])
def test_vector_is_refused_where_a_matrix_is_needed(name):
    same_error(lambda lib: getattr(lib.nn.init, name)(lib.ones(3)))
