import pytest
from oracle import same, same_error, same_with_gradients, sample

import minitorch_plus as torch

VIEWS = {
    "diagonal": lambda lib, x: [x.diagonal(), x.diagonal(1, 2, 1), x.diagonal(-1, 0, 2)],
    "unfold": lambda lib, x: [x.unfold(2, 2, 1), x.unfold(0, 1, 2), x[0, 0, 0].unfold(0, 1, 1)],
    "movedim": lambda lib, x: [x.movedim(0, -1), x.moveaxis((0, 1), (2, 0)), x.swapaxes(0, 2)],
    "reshapes": lambda lib, x: [x.reshape(-1, 2), x.ravel(), x.flatten(1), x[:, :1].squeeze()],
    "tensor_split": lambda lib, x: [*x.tensor_split(3, 2), *x.tensor_split([1, -1], 1)],
    "even splits": lambda lib, x: [*x.hsplit([1]), *x.vsplit(sections=1), *x[0, 0].hsplit(1)],
    "split": lambda lib, x: [*x.split(2, 1), *x.chunk(3, 2), *x.unbind()],
    "at least": lambda lib, x: [*lib.atleast_3d(x[0], x[0, 0]), lib.atleast_2d(x[0, 0, 0])],
    "broadcast": lambda lib, x: lib.broadcast_tensors(x[:, :1], x[0]),
    "meshgrid": lambda lib, x: lib.meshgrid(x[0, 0], x[0, :, 0], x[:, 0, 0], indexing="xy"),
    "as_strided": lambda lib, x: [x.as_strided((3, 3), (1, 2), 4)],
}
LAYOUTS = {"contiguous": lambda x: x, "permuted": lambda x: x.permute(2, 0, 1)}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", VIEWS)
def test_views_have_pytorchs_strides_base_and_derivatives(name, layout):
    def geometry(lib, x):
        base = x.clone()
        return [
            (
                y._base is base,
                y.storage_offset(),
                [y.stride(d) for d in range(y.ndim) if y.size(d) > 1],
            )
            for y in VIEWS[name](lib, LAYOUTS[layout](base))
            if y.numel()
        ]

    same(geometry, sample(2, 3, 4))
    same_with_gradients(
        lambda lib, x: [y**2 for y in VIEWS[name](lib, LAYOUTS[layout](x))], sample(2, 3, 4)
    )


def test_writes_through_a_diagonal_and_a_window_reach_the_base():
    def program(lib, x):
        y = x * 1
        y.diagonal(1).mul_(x[0, :3])
        y.unfold(1, 2, 2)[..., 0].add_(x[:, 1::2])
        return y

    same_with_gradients(program, sample(3, 4))


@pytest.mark.parametrize(
    "change",
    [
        lambda y: y.t_(),
        lambda y: y.unsqueeze_(1).transpose_(0, 2).squeeze_(),
        lambda y: y.swapaxes_(0, 1).swapdims_(0, 1).unsqueeze_(0),
        lambda y: y.as_strided_((4, 3), (1, 4)),
    ],
)
def test_changing_the_shape_in_place_keeps_history_and_other_views(change):
    def of_a_base(lib, x):
        y = x * x
        row = y[1]
        assert change(y) is y
        y.mul_(3)
        return y, row

    def of_a_view(lib, x):
        y = x * x
        return change(y[:]).mul_(3), y

    same_with_gradients(of_a_base, sample(3, 4))
    same_with_gradients(of_a_view, sample(3, 4))


def test_the_parts_of_an_unsafe_split_can_be_written_to():
    def program(lib, x):
        first, second = (x * 2).unsafe_chunk(2, 1)
        return first.mul_(3) + second.add_(1) ** 2

    same_with_gradients(program, sample(3, 4))


def test_a_leaf_changes_shape_only_without_grad():
    leaf = torch.ones(2, 3, requires_grad=True)
    with pytest.raises(RuntimeError, match="leaf"):
        leaf.t_()
    with torch.no_grad():
        leaf.t_()
    (leaf * torch.arange(2)).sum().backward()
    assert leaf.grad.tolist() == [[0, 1]] * 3


def test_backward_notices_that_a_saved_tensor_changed_shape():
    y = torch.ones(2, 2, requires_grad=True) * 2
    loss = (y * y).sum()
    y.t_()
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_resize_reads_the_storage_in_order():
    def program(lib, x):
        shrunk, regrown = x.clone().T.resize_(5), x.clone().resize_(2).resize_(4, 3)
        longer = x.clone()[1].resize_(3, 7)
        formatted = x.clone().resize_(1, 2, 3, 2, memory_format=lib.channels_last)
        like = x.clone().resize_as_(formatted, memory_format=lib.preserve_format)
        return shrunk, regrown, longer.flatten()[:8], formatted, like.stride()

    same(program, sample(3, 4))


@pytest.mark.parametrize(
    "program",
    [
        lambda lib, x: x.diagonal(0, 1, -1),
        lambda lib, x: x.unfold(0, 4, 1),
        lambda lib, x: x.unfold(0, 1, 0),
        lambda lib, x: x.movedim((0, 1), (0,)),
        lambda lib, x: x.tensor_split(0),
        lambda lib, x: x.hsplit(3),
        lambda lib, x: x.dsplit(1),
        lambda lib, x: x.view(),
        lambda lib, x: x.T.view(12),
        lambda lib, x: x[:, 1:3].view(lib.complex128),
        lambda lib, x: x.requires_grad_().resize_(2),
        lambda lib, x: lib.broadcast_shapes((2, 3), (2,)),
        lambda lib, x: x.__delitem__(0),
    ],
)
def test_impossible_views_are_refused(program):
    same_error(program, sample(3, 4))
