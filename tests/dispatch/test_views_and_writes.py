import numpy as np
import pytest
from oracle import same, same_error, same_with_gradients, sample


def write_through_a_column(lib, x, scale):
    base = x.clone()
    base[:, 1].mul_(scale)
    return base


def stale_view_follows_its_base(lib, x, scale):
    base = x * 1
    row = base[1]
    base.mul_(scale)
    return row * row


def fill_a_buffer(lib, x, scale):
    out = lib.zeros(3, 4, dtype=x.dtype)
    before = out.t()
    for step in range(3):
        out[step] = x[step] * scale
    out[1, 0] = 0.0
    return out, before * 2


def write_through_a_view_of_a_transposed_base(lib, x, scale):
    base = x.t() * scale
    base[1:3].t()[0].exp_()
    return base


def expanded_view_follows_its_base(lib, x, scale):
    base = x * scale
    wide = base[:, :1].expand(2, 3, 5)
    base += x
    return wide * wide


def masked_and_indexed_writes(lib, x, scale):
    y = x * x
    y[y > 1] = scale
    y[[0, 2], 1:] = x[:2, :3]
    return y[[0, 0, 2]], y[None, ..., ::2]


def write_through_the_real_part(lib, x, scale):
    z = lib.view_as_complex((x * x).view(3, 2, 2)) * 1j
    z.real.mul_(scale)
    return z, z.imag


def overlapping_windows(lib, x, scale):
    return (x * x * scale).as_strided((4, 3), (2, 1), 1)


@pytest.mark.parametrize(
    "program",
    [
        write_through_a_column,
        stale_view_follows_its_base,
        fill_a_buffer,
        write_through_a_view_of_a_transposed_base,
        expanded_view_follows_its_base,
        masked_and_indexed_writes,
        write_through_the_real_part,
        overlapping_windows,
    ],
)
def test_gradients_follow_views_and_writes(program):
    same_with_gradients(program, sample(3, 4), sample())


def overwritten_result(lib, x):
    y = x.requires_grad_().exp()
    y.detach()[0] = 1
    y.sum().backward()


def second_backward(lib, x):
    y = (x.requires_grad_() * x).sum()
    y.backward()
    y.backward()


@pytest.mark.parametrize(
    ("program", "match"),
    [
        (lambda lib, x: x.requires_grad_().add_(1), "leaf"),
        (lambda lib, x: x.requires_grad_()[0].add_(1), "view of a leaf"),
        (lambda lib, x: (x.requires_grad_() * 1).split(1)[0].add_(1), "several"),
        (lambda lib, x: x[:1].expand(3, 4).add_(1), "more than one element"),
        (lambda lib, x: x[1:].add_(x[:-1]), "some elements"),
        (lambda lib, x: x[0].add_(x), r"\[4\].*\[3, 4\]"),
        (lambda lib, x: x.long().add_(0.5), "cast"),
        (lambda lib, x: x.t().view(-1), "reshape"),
        (lambda lib, x: x + x.t(), r"\[3, 4\] and \[4, 3\]"),
        (lambda lib, x: x[[0, 3]], "index 3"),
        (overwritten_result, "ExpBackward"),
        (second_backward, "second time"),
    ],
)
def test_refused(program, match):
    same_error(program, sample(3, 4), match=match)


@pytest.mark.parametrize(
    "program",
    [
        lambda x: x.permute(2, 0, 1) + 1,
        lambda x: x.transpose(0, 1) + x.transpose(0, 1).contiguous(),
        lambda x: x.transpose(0, 1).contiguous() + x.transpose(0, 1),
        lambda x: x[:, None, ::2],
        lambda x: x.transpose(0, 2)[::2].clone(),
        lambda x: x[0, :, [0, 1]].contiguous(),
        lambda x: x[:, :1].expand(2, 5, 4),
        lambda x: x.transpose(0, 2).sum(1),
    ],
)
def test_shapes_and_strides(program):
    same(lambda lib, x: (program(x), program(x).stride()), sample(2, 3, 4, dtype=np.float32))


def test_products_and_joins():
    def program(lib, x, w, b):
        y = lib.nn.functional.linear(x, w, b)
        return lib.cat([y @ w, x / b[0]], 1).mean(0), lib.stack([b, b * b], 1), x @ w[0]

    for dtype in (np.float64, np.complex128):
        same_with_gradients(program, *(sample(*s, dtype=dtype) for s in [(2, 3, 4), (5, 4), (5,)]))
