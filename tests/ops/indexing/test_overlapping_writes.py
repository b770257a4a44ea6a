import pytest
from oracle import same, same_error


def operands(lib):
    return lib.arange(3.0), lib.tensor([2, 0, 1]), lib.tensor([True, False, False])


@pytest.mark.parametrize(
    "write",
    [
        lambda rows, index, mask: rows.masked_fill_(mask, 7),
        lambda rows, index, mask: rows.index_fill_(1, index[:2], 7),
        lambda rows, index, mask: rows.index_put_((index[1:], index[:2]), rows.new_tensor(7)),
        lambda rows, index, mask: rows.__setitem__((0, mask), 7) or rows[:, mask].fill_(0),
    ],
)
@pytest.mark.filterwarnings("ignore:.*expanded")
def test_some_writes_go_through_an_expanded_tensor(write):
    def program(lib):
        x, index, mask = operands(lib)
        return write(x.expand(2, 3), index, mask), x

    same(program)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (lambda lib, x, i, m: x.expand(2, 3).masked_fill_(m, 0), "expanded"),
        (lambda lib, x, i, m: x[m.byte()], "uint8"),
        (lambda lib, x, i, m: x.index_put((m.byte(),), x[:1], True), "uint8"),
    ],
)
def test_deprecated_forms_warn(program, words):
    def warned(lib):
        with pytest.warns(UserWarning, match=words):
            return program(lib, *operands(lib))

    same(warned)


def test_a_mask_and_a_number_may_come_from_the_target():
    def program(lib):
        x, _, mask = operands(lib)
        x[mask] = x[2]
        mask[mask] = False
        return x, mask

    same(program)


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x, i, m: i.index_put_((i,), i.clone()),
        lambda lib, x, i, m: x.index_put_((i,), x),
        lambda lib, x, i, m: i.index_fill_(0, i, 0),
        lambda lib, x, i, m: x[:1].expand(3).put_(i, x.clone()),
        lambda lib, x, i, m: x[:1].expand(3).index_copy_(0, i, x.clone()),
        lambda lib, x, i, m: lib.lerp(x[:2], x[:2], 0.5, out=x[1:]),
        lambda lib, x, i, m: x.index_put([], x),
        lambda lib, x, i, m: m.index_fill(0, i, 1j),
        lambda lib, x, i, m: x.take_along_dim(i.int(), 0),
    ],
)
def test_refusals(program):
    same_error(lambda lib: program(lib, *operands(lib)))
