"""Each family of translations, with dynamic sizes."""

import pytest
from exporting import exports, run, session_of

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import fft

W = torch.arange(36.0).sin().view(6, 6)
KERNEL = torch.arange(108.0).cos().view(4, 3, 3, 3)


@torch.library.custom_op("exported::twice", mutates_args=())
def twice(x: torch.Tensor) -> torch.Tensor:
    return x * 2


def writes(x):
    y, table = torch.zeros(len(x), x.size(1), 8), torch.zeros(3, 6)
    last, row = y[:, -1], table[1]
    y[..., 1:7], y[:, 0], table[1] = x, 1, x.sum((0, 1))
    y.mul_(2).transpose(1, 2)[:, ::2] += 1
    y[y > 2] = -y[y > 2]
    y[torch.arange(len(x)), -1], y[y < -3] = 3, 0
    return y, last, row, x.clone().index_add_(2, torch.tensor([0, 0]), x[..., :2])


ON_SEQUENCES = {
    "writes": writes,
    "reductions": lambda x: (
        x.mean(1), x.var(1, unbiased=False), x.std(), x.max(1), x.argmin(), x.prod(1), x.norm(),
        x.logsumexp(1), x.norm(3, 1), (x > 0).all(1), (x > 0).any(), (x > 0).sum(),
    ),
    "scans": lambda x: (
        x.cumsum(1), x.cumprod(1), x.cummax(1), x.softmax(1), x.log_softmax(0), x.sort(1),
        x.topk(2),
    ),
    "shaping": lambda x: (
        x.flip(1), x.roll(2, 1), x.tril(), x.repeat(2, 1, 3), x.repeat_interleave(2, 1),
        torch.stack([x, x], 1), torch.cat([x, x], 1).chunk(2, 1), x.diagonal(1, 1, 2),
        x.unfold(2, 3, 2), x.repeat_interleave((x[0, 0] > 0) + 1, 2),
    ),
    "factories": lambda x: (
        torch.eye(len(x)), torch.linspace(0, 1, x.size(1)), torch.arange(0, x.size(1), 0.5),
        torch.full((2,), x.size(1)), torch.tensor([x.sum(), x.max()]),
    ),
    "padding": lambda x: (
        F.pad(x, (2, 1), "reflect"), F.pad(x, (2, -1), "circular"), F.pad(x, (-1, 2), value=3),
        F.pad(x, (1, 1, 2, 2), "replicate"),
    ),
    "activations": lambda x: (
        F.gelu(x), F.gelu(x, "tanh"), F.mish(x), F.selu(x), F.celu(x, 2), F.softplus(x, 2),
        F.hardswish(x), F.relu6(x), F.logsigmoid(x), F.softshrink(x), F.prelu(x, W[0, 1:2]),
        F.glu(x),
    ),
    "arithmetic": lambda x: (
        x // 0.3, x % 0.7, x.fmod(0.3), (x * 9).long() // -2, (x * 9).long() ** 2, 2**x, x.sign(),
        x.clamp(max=x.size(1) / 10), x.expm1(), x.abs().log1p(), x.atan2(x.flip(2)), x.angle(),
        torch.where(x > 0, x > 1, x < -1), (x > 0) + (x < -1), x.masked_fill(x > 0, x.min()),
    ),
    "indexing": lambda x: (
        x.gather(2, x.argsort(2)), x.scatter(2, x.argsort(2), x), x[[0], :, [1]],
        x[:, [0, -1], [1]],
        F.one_hot(x.argmax(2), 6), x.masked_scatter(x > 0, x), torch.bucketize(x, W[0].sort()[0]),
        x[x[..., 0] > 0], x.narrow(2, x[0, 0].argmax() // 2, 2), F.embedding_bag(x.argmax(2), W),
    ),
    "products": lambda x: (
        x @ W[0], torch.einsum("btc,cd,bsd->bts", x, W, x), torch.cdist(x, x + 1),
        F.scaled_dot_product_attention(x, x, x, is_causal=True),
        F.scaled_dot_product_attention(x, x, x, x @ x.mT > 5),
    ),
    "norms": lambda x: (
        F.layer_norm(x, x.shape[1:]), F.rms_norm(x, (6,), W[0]), F.normalize(x),
        F.local_response_norm(x.mT, 3),
    ),
    "losses": lambda x: (
        F.cross_entropy(x.mT, x.argmin(2)), F.mse_loss(x, x * 2), F.smooth_l1_loss(x, x * 3),
        F.binary_cross_entropy(x.sigmoid(), x.cos().abs()),
    ),
    "distributions": lambda x: torch.distributions.Normal(x, x.exp()).log_prob(x * 2),
    "a custom op": lambda x: twice(x) + 1,
    "complex numbers": lambda x: (
        torch.view_as_real(torch.view_as_complex(x.unflatten(2, (3, 2))) * (x[..., :3] * 1j).exp()),
        fft.irfft2(fft.rfft2(x, norm="ortho").conj() / (1 + 2j), x.shape[1:], norm="ortho"),
    ),
}  # fmt: skip
ON_IMAGES = {
    "nearest": lambda x: (
        F.interpolate(x, scale_factor=2), F.interpolate(x, scale_factor=1.7),
        F.interpolate(x, (7, 11), mode="nearest-exact"), F.interpolate(x, (5, 6), mode="area"),
    ),
    "blending": lambda x: (
        F.interpolate(x, scale_factor=0.6, mode="bilinear"),
        F.interpolate(x, (x.size(3), 5), mode="bicubic", align_corners=True),
        F.interpolate(x, (5, 6), mode="bilinear", antialias=True),
        F.grid_sample(x, F.affine_grid(x[:, :2, 0, :3], x.shape, False), align_corners=False),
    ),
    "pooling": lambda x: (
        F.max_pool2d(x, 3, 2, 1, ceil_mode=True), F.avg_pool2d(x, 3, 2, 1, ceil_mode=True),
        F.max_pool2d(x, 2, return_indices=True), F.avg_pool2d(x, x.shape[2:]),
        F.avg_pool2d(x[0], 3, divisor_override=2), F.adaptive_max_pool2d(x, (3, 1)),
    ),
    "convolution": lambda x: (
        F.conv2d(x, KERNEL[..., :2], padding="same"), F.conv2d(x, KERNEL[:3, :1], None, 2, 1, 2, 3),
        F.conv_transpose2d(x, KERNEL[:3], W[0, :3], 2, 1, 1), F.instance_norm(x),
        F.fold(F.unfold(x, 3, 1, 1, 2), x.shape[2:], 3, 1, 1, 2),
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", ON_SEQUENCES)
def test_ops_on_sequences(name):
    exports(ON_SEQUENCES[name], [(2, 5, 6), (3, 8, 6), (1, 1, 6)], [0, 1])


@pytest.mark.parametrize("name", ON_IMAGES)
def test_ops_on_images(name):
    exports(ON_IMAGES[name], [(2, 3, 8, 8), (1, 3, 13, 10), (3, 3, 9, 22)], [0, 2, 3])


def test_draws_are_the_runtimes_own_and_independent():
    def draws(x):
        return torch.randn_like(x) - torch.randn_like(x), torch.rand(x.shape), F.dropout(x, 0.25)

    x = torch.ones(20_000)
    normal, uniform, dropped = run(session_of(torch.onnx.export(draws, x)), x)
    moments = normal.var(), uniform.mean(), dropped.mean(), (dropped == 0).mean()
    assert moments == pytest.approx((2, 0.5, 1, 0.25), rel=0.1)
