import pytest
from oracle import same_error, same_with_gradients, sample


@pytest.mark.parametrize("window", [(2,), ((2, 3), 2, 1, 2), (3, 1, (4, 0), (1, 2))])
@pytest.mark.parametrize("shape", [(2, 3, 6, 7), (3, 6, 7), (0, 3, 6, 7)])
def test_unfold_and_fold(window, shape):
    def program(t, x):
        columns = t.nn.functional.unfold(x, *window)
        return columns, t.nn.functional.fold(columns**2, (6, 7), *window)

    same_with_gradients(program, sample(*shape))


@pytest.mark.parametrize("name", ["pixel_shuffle", "pixel_unshuffle", "channel_shuffle"])
@pytest.mark.parametrize("factor", [1, 2])
def test_shuffles_copy(name, factor):
    def program(t, x):
        x = x.clone()
        return getattr(t, name)(x, factor).mul_(2), x

    same_with_gradients(program, sample(2, 8, 4, 6))
    same_error(lambda t, x: getattr(t, name)(x, 5), sample(2, 8, 4, 6), match="5")


def test_fold_needs_the_right_number_of_patches():
    same_error(lambda t, x: t.nn.functional.fold(x, (4, 5), 2), sample(1, 4, 11), match="12.*11")
