"""Each tuned kernel against its reference twin, through the public ops that use them."""

import numpy as np
import pytest

import minitorch_plus as mt
from minitorch_plus._kernels.cpu import matmul as tuned_matmul
from minitorch_plus._kernels.cpu.convolution import direct_by_planes, winograd as tuned_winograd
from minitorch_plus._kernels.reference.convolution import winograd

F = mt.nn.functional
SPECIAL = [np.nan, np.inf, -np.inf, 0.0, -0.0, 3.0, -3.0, 6.0, 1e-20, 30.0, -30.0, 95.0, -120.0]


class Draws:
    """Seeded float32 tensors in random layouts, the same on each run."""

    def __init__(self, seed):
        self.rng, self.leaves = np.random.default_rng(seed), []

    def pick(self, *choices):
        return choices[self.rng.integers(len(choices))]

    def __call__(self, *shape, special=(), order=None):
        if order is None:
            order = self.pick(np.arange(len(shape)), self.rng.permutation(len(shape)))
        array = self.rng.standard_normal([shape[d] for d in order]).astype(np.float32)
        if array.size:
            array.flat[self.rng.integers(array.size, size=len(special))] = special
        self.leaves.append(mt.from_numpy(array.transpose(np.argsort(order))).requires_grad_())
        return self.leaves[-1]

    def images(self, *shape, special=()):
        last = [0, *range(2, len(shape)), 1]
        return self(*shape, special=special, order=self.pick(last, last, range(len(shape))))


@pytest.fixture
def agree(launches, kernels):
    """Runs ``program(draws)`` and its gradients on both sets of kernels, for several seeds."""

    def run(program, seed):
        draws = Draws(seed)
        mt.manual_seed(seed)
        result = program(draws)
        outputs, leaves = (
            list(result) if isinstance(result, tuple | list) else [result],
            list(draws.leaves),
        )
        live = [y for y in outputs if y.requires_grad]
        seeds = [draws(*y.shape).detach() for y in live]
        grads = mt.autograd.grad(live, leaves, seeds, materialize_grads=True) if live else ()
        return [y.stride() for y in outputs], [t.detach().numpy() for t in (*outputs, *grads)]

    def check(program, seeds=8, tolerance=2e-5):
        for seed in range(seeds):
            kernels("tuned")
            strides, got = run(program, seed)
            kernels("reference")
            wanted_strides, wanted = run(program, seed)
            assert strides == wanted_strides
            for a, b in zip(got, wanted, strict=True):
                finite = np.abs(b[np.isfinite(b)].astype(np.float64))
                typical = max(1.0, np.median(finite)) if finite.size else 1.0
                np.testing.assert_allclose(
                    a, b, rtol=tolerance, atol=tolerance * typical, err_msg=f"seed {seed}"
                )

    return check


def test_products(agree, monkeypatch):
    monkeypatch.setattr(tuned_matmul, "SMALL", 0)

    def program(t):
        m, n, k = (t.pick(0, 1, 1, 2, 3, 5, 7, 16, 33, 70, 300) for _ in range(3))
        left, right = t.pick(((), ()), ((3,), ()), ((2,), (2,)), ((2, 1), (3,)), ((), (2,)))
        a = t(*left, m, k, special=t.pick((), (), [np.nan]))
        return a @ t(*right, k, n), F.linear(a, t(n, k), t(n))

    agree(program, 40, 1e-4)
    agree(lambda t: t(9, 5000) @ t(5000, 11), 2, 1e-4)


def test_sparse_products(agree):
    def program(t):
        m, n, k = (t.pick(3, 37, 70) for _ in range(3))
        return mt.sparse.mm(t(m, k).relu().to_sparse_csr(), t(k, n, special=[np.nan]))

    agree(program, 8, 1e-4)


def test_convolutions(agree):
    def program(t):
        groups, dims = t.pick(1, 1, 3, 37), t.pick(1, 2, 2, 3)
        channels, filters = groups * t.pick(1, 1, 5), groups * t.pick(1, 2, 7)
        x = t.images(
            t.pick(0, 1, 3),
            channels,
            *(t.pick(5, 8) for _ in range(dims)),
            special=t.pick((), [np.nan]),
        )
        weight = t(filters, channels // groups, *[t.pick(1, 2, 3)] * dims, order=range(dims + 2))
        return getattr(F, f"conv{dims}d")(
            x, weight, t(filters), t.pick(1, 2), t.pick(0, 1, 2), t.pick(1, 2), groups
        )

    agree(program, 30, 1e-4)


def test_convolutions_of_one_tap_and_of_many_filters_for_a_channel(agree):
    def program(t):
        groups, size = t.pick(1, 2), t.pick((70,), (9, 8), (1300,))
        channels, filters = groups * t.pick(1, 3, 20), groups * t.pick(1, 3, 9, 33)
        x, taps = t.images(t.pick(1, 3), channels, *size), [t.pick(1, 1, 3)] * len(size)
        weight = t(filters, channels // groups, *taps, order=range(x.ndim))
        return getattr(F, f"conv{len(size)}d")(x, weight, t(filters), groups=groups)

    agree(program, 24, 2e-4)


def test_depthwise_convolutions_plane_by_plane(agree, launches):
    def program(t):
        channels, copies = t.pick(1, 3, 10), t.pick(1, 1, 2)
        size = t.pick((29,), (4500,), (5, 32), (70, 77), (5, 6, 27))
        convolve, dims = t.pick("conv", "conv", "conv_transpose"), len(size)
        ins, outs = (1, copies) if convolve == "conv" else (copies, 1)
        x = t.images(t.pick(1, 3), channels * ins, *size, special=t.pick((), [np.nan], [np.inf]))
        weight = t(channels * copies, 1, *(t.pick(1, 2, 3) for _ in size))
        return getattr(F, f"{convolve}{dims}d")(
            x, weight, t(channels * outs), padding=t.pick(0, 1, 2), dilation=t.pick(1, 2),
            groups=channels,
        )  # fmt: skip

    agree(program, 30, 2e-4)
    assert {direct_by_planes._correlate, direct_by_planes._tap_sums} <= {x[0] for x in launches}


@pytest.mark.parametrize("by_tiles", [False, True])
@pytest.mark.parametrize("side", [2, 4])
def test_winograd(agree, monkeypatch, side, by_tiles):
    monkeypatch.setattr(winograd, "tile_side", lambda geometry: side)
    monkeypatch.setattr(tuned_winograd, "_by_tiles", lambda *sizes: by_tiles)

    def program(t):
        size, channels = t.pick(3, 11, 38), t.pick(1, 16, 21, 70)
        x = t.images(3, channels, size, size + 1, special=t.pick((), (), (), [np.inf]))
        weight = t(t.pick(3, 19, 32, 67), channels, 3, 3) / 16
        names = dict.fromkeys(["forward", "backward_data", "backward_filter"], "winograd")
        plan = mt.backends.ConvPlan(x.shape, weight.shape, padding=t.pick(0, 1, 3), **names)
        return plan.forward(x, weight) / size

    agree(program, 6, 2e-4)


UNARY = [
    mt.neg, mt.abs, mt.square, mt.sqrt, mt.rsqrt, mt.exp, mt.log, mt.erf, mt.sigmoid, mt.tanh,
    F.relu, F.leaky_relu, F.relu6, F.hardsigmoid, F.hardswish, F.gelu, F.silu, F.mish, F.selu,
    F.logsigmoid, mt.erfinv,
    lambda x: F.gelu(x, approximate="tanh"), lambda x: F.softplus(x, 2, 9),
]  # fmt: skip


def test_every_formula(agree, launches):
    for function in UNARY:
        agree(lambda t, f=function: f(t(91, 101, special=SPECIAL)), 2)

    def several(t):
        a, b, c = (t(91, 101, special=SPECIAL[:3], order=(0, 1)) for _ in range(3))
        with mt.no_grad():
            mixed = (
                a.addcmul(b, c, value=2),
                a.addcdiv(b, c, value=2),
                a.lerp(b, 0.3),
                a.lerp(b, 0.8),
            )
        return (
            a + b,
            a - b,
            a * b,
            a / b,
            a.add(b, alpha=3),
            a.masked_fill(b[0] > 0, -np.inf),
            mt.where(b > 0, a, c),
            mt.where(b > 0, 2.0, c[0]),
            a.clamp(-0.5, 1),
            F.prelu(a, t(101)),
            F.huber_loss(a, b, "none", 0.7),
            F.smooth_l1_loss(a, b, reduction="none", beta=0.7),
            *mixed,
        )

    agree(several, 1)
    assert len({dict(constants).get("text") for _, constants, _ in launches}) > 2 * len(UNARY)


def test_broadcasting_and_writes_in_place(agree):
    def program(t):
        shape = t.pick((9001,), (3, 40003), (5, 7, 9, 35), (3, 2, 5, 4, 3, 37))
        other = [t.pick(n, n, 1) for n in shape][t.pick(0, 0, 1) :]
        a, b = t(*shape), t(*other)
        c = a * 2.5
        c += b
        d = c.detach().clone()
        d[..., 1::2] += d[..., :-1:2]
        return a * b, 1 - a[..., 1:], c, d

    agree(program, 16, 1e-4)


def test_copies_between_layouts(agree):
    def program(t):
        x = t(*t.pick((150, 203), (3, 67, 9, 11), (700, 3, 9), (2, 3, 4, 5, 6, 29)))
        flipped = x.transpose(0, -1).contiguous()
        return flipped, mt.cat([x, x[..., 1:]], -1).contiguous(), x[..., 1:].clone()

    agree(program, 12, 0)


def test_sums_and_norms(agree):
    def program(t):
        x = t(
            *t.pick((1, 1, 70001), (5, 1300, 19), (33, 9, 41), (7, 401, 3)),
            special=t.pick((), (), [np.inf]),
        )
        dims = t.pick(None, 0, 1, 2, (0, 1), (1, 2), (0, 2))
        joint = mt.nn.utils.get_total_norm([x, t(5), t(), t(0, 3)])
        return x.sum(dims), x.mean(dims, keepdim=True), x.detach().norm(dim=dims), joint

    agree(program, 24, 1e-4)


def test_normalisations(agree):
    def program(t):
        channels, size = t.pick(4, 6, 38), t.pick((), (7,), (23, 15), (3, 4, 5))
        x = t.images(t.pick(5, 9), channels, *size, special=t.pick((), (), [np.nan])) + t.pick(
            0, 20
        )
        affine = t.pick((None, None), (t(channels), t(channels)))
        mean, variance = mt.zeros(channels), mt.ones(channels)
        trained = F.batch_norm(x, mean, variance, *affine, training=True)
        frozen = F.batch_norm(x, mean.clone(), variance.clone(), *affine)
        last = x.shape[-1:]
        rows = F.layer_norm(x, last, t(*last), t(*last)), F.rms_norm(x, last)
        return trained, frozen, mean, variance, F.group_norm(x, 2, *affine), *rows

    agree(program, 14, 5e-4)


def test_pooling(agree):
    def program(t):
        dims = t.pick(1, 2, 2, 3)
        x = t.images(
            t.pick(1, 3), t.pick(4, 21), *(t.pick(7, 10) for _ in range(dims)), special=SPECIAL[:3]
        )
        window = t.pick(2, 3), t.pick(1, 2, 3), t.pick(0, 1)
        largest = getattr(F, f"max_pool{dims}d")(
            x.round() + x * 0, *window, ceil_mode=t.pick(False, True), return_indices=True
        )
        return *largest, getattr(F, f"avg_pool{dims}d")(
            x, *window, count_include_pad=t.pick(False, True)
        )

    agree(program, 14)


def test_windows_of_every_stride_and_dilation_along_long_lines(agree):
    def program(t):
        size = t.pick((300,), (23,), (3, 140), (150, 21), (4, 3, 30))
        ones = (1,) * (len(size) - 1)
        stride, dilation, taps = t.pick(1, 2, 3, 4, 6), t.pick(1, 2, 3, 4), t.pick(1, 2, 5)
        channels = t.pick(2, 9, 50)
        x, kernel = t.images(2, channels, *size), (*[2] * len(ones), taps)
        steps, gaps = (*ones, stride), (*ones, dilation)
        convolve, pool = (getattr(F, f"{name}{len(size)}d") for name in ("conv", "max_pool"))
        return (
            convolve(x, t(channels, 1, *kernel), None, steps, t.pick(0, 1, 7), gaps, channels),
            pool(x, kernel, steps, (*[1] * len(ones), t.pick(0, taps // 2)), gaps),
        )

    agree(program, 40, 1e-4)


def test_normalisations_of_row_major_planes(agree):
    def program(t):
        channels = t.pick(2, 6)
        x = t(
            t.pick(1, 5),
            channels,
            t.pick(33, 64, 2100),
            order=range(3),
            special=t.pick((), [np.nan]),
        )
        affine = t(channels), t(channels)
        return F.batch_norm(x, None, None, *affine, True), F.group_norm(x, 2, *affine)

    agree(program, 10, 1e-4)


def test_softmax_and_cross_entropy(agree):
    def program(t):
        rows, classes = t.pick(1, 37), t.pick(1, 3, 16, 45, 2500)
        x = t(rows, classes, special=t.pick((), SPECIAL[:3], [-np.inf])) * 5
        target = mt.randint(-1, classes, (rows,))
        weight = t.pick(None, mt.rand(classes))
        loss = F.cross_entropy(
            x, target, weight, ignore_index=-1, reduction="none", label_smoothing=t.pick(0.0, 0.2)
        )
        return x.softmax(t.pick(0, 1)), x.log_softmax(1), loss

    agree(program, 24)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("SGD", [{}, {"momentum": 0.9, "nesterov": True}, {"momentum": 0.5, "dampening": 0.1}]),
        ("Adam", [{}, {"amsgrad": True}]),
        ("AdamW", [{}]),
        ("RMSprop", [{}, {"centered": True, "momentum": 0.5}]),
        ("Adagrad", [{}]),
        ("Adadelta", [{}]),
    ],
)
def test_optimizers(agree, name, settings):
    def program(t):
        params = [t(), t(3), t(129, 131, special=[np.nan])]
        extra = t.pick({}, {"weight_decay": 0.1, "maximize": True})
        for chosen in settings:
            optimizer = getattr(mt.optim, name)(params, lr=0.01, **chosen, **extra)
            for _ in range(3):
                for param in params:
                    param.grad = mt.empty_like(param).copy_(t(*param.shape).detach())
                optimizer.step()
        return [param.detach() for param in params]

    agree(program, 3)


def test_random_streams_and_dropout(agree):
    def program(t):
        before, x = (
            mt.rand(t.pick(1, 623, 5000)),
            t.images(3, 21, 9, t.pick(5, 31), special=SPECIAL),
        )
        return (
            before,
            F.dropout(x, 0.3),
            F.dropout2d(x),
            mt.randperm(3001),
            mt.empty(4097).bernoulli_(0.7),
            mt.rand(3),
        )

    agree(program, 6, 2e-7)


def test_embedding_gradient(agree):
    agree(lambda t: F.embedding(mt.randint(0, 11, (40, 30)), t(11, t.pick(1, 37), order=(0, 1))), 4)


@pytest.mark.parametrize("kind", ["RNN", "GRU", "LSTM"])
def test_recurrent_layers(agree, kind):
    def program(t):
        size, batch = t.pick(3, 16, 75), t.pick(1, 5, 14)
        extra = {"nonlinearity": t.pick("tanh", "relu")} if kind == "RNN" else {}
        layer = getattr(mt.nn, kind)(7, size, bias=t.pick(False, True), bidirectional=True, **extra)
        t.leaves.extend(layer.parameters())
        x, lengths = t(9, batch, 7, special=t.pick((), (), [np.nan])), mt.randint(1, 10, (batch,))
        state = (t(2, batch, size), t(2, batch, size)) if kind == "LSTM" else t(2, batch, size)
        out, last = layer(
            mt.nn.utils.rnn.pack_padded_sequence(x, lengths, enforce_sorted=False), state
        )
        return out.data, *(last if kind == "LSTM" else [last])

    agree(program, 8, 1e-4)


def test_attention_gradients_for_keys_in_any_layout(agree):
    def program(t):
        orders = (0, 1, 2, 3), (0, 2, 1, 3), (2, 0, 1, 3), (0, 1, 3, 2)
        q = t(2, 3, t.pick(1, 7), 12, order=t.pick(*orders))
        k, v = (t(t.pick(1, 2), t.pick(1, 3), 19, 12, order=t.pick(*orders)) for _ in range(2))
        k, v = k.expand(2, 3, 19, 12), v.expand(2, 3, 19, 12)
        return F.scaled_dot_product_attention(q, k, v, is_causal=t.pick(False, True))

    agree(program, 30, 1e-4)


def test_attention(agree):
    def program(t):
        heads, length, sources = t.pick(1, 3), t.pick(1, 7, 101, 300), t.pick(1, 9, 101, 530)
        features, order = t.pick(1, 5, 32), t.pick((0, 1, 2, 3), (0, 2, 1, 3))
        q = t(2, heads, length, features, order=order, special=t.pick((), (), (), [np.nan]))
        k, v = t(2, heads, sources, features), t(2, heads, sources, t.pick(features, 19))
        masks = None, None, mt.rand(length, sources) < 0.7, mt.randn(2, 1, 1, sources)
        mask = t.pick(*masks)
        causal = mask is None and not q.isnan().any() and t.pick(False, True)
        return F.scaled_dot_product_attention(q, k, v, mask, t.pick(0.0, 0.0, 0.3), causal)

    agree(program, 30, 1e-4)
