import numpy as np
import pytest
import torch
from oracle import assert_same, same, same_error, same_with_gradients, sample

import minitorch_plus
from minitorch_plus._ops.loss.mse_loss import mse_loss_backward
from minitorch_plus._ops.loss.smooth_l1_loss import smooth_l1_loss_backward
from minitorch_plus.nn import functional as F

each_reduction = pytest.mark.parametrize("reduction", ["none", "mean", "sum"])

# The arguments of each loss, made from two matrices of shape (4, 3).
CALLS = [
    ("mse_loss", lambda x, y: (x, y), {}),
    ("l1_loss", lambda x, y: (x, y), {}),
    ("smooth_l1_loss", lambda x, y: (x, y), {"beta": 0.7}),
    ("smooth_l1_loss", lambda x, y: (x, y), {"beta": 0}),
    ("huber_loss", lambda x, y: (x, y), {"delta": 0.7}),
    ("huber_loss", lambda x, y: (x, y), {"delta": np.inf}),
    ("binary_cross_entropy", lambda x, y: (x.sigmoid(), y.sigmoid(), y[0].detach()), {}),
    ("binary_cross_entropy_with_logits", lambda x, y: (x, y.sigmoid(), y[0].detach()), {}),
    ("multilabel_soft_margin_loss", lambda x, y: (x, y.sigmoid(), y[0]), {}),
    ("soft_margin_loss", lambda x, y: (x, y.detach().sign()), {}),
    ("kl_div", lambda x, y: (x, y.exp()), {}),
    ("kl_div", lambda x, y: (x, y), {"log_target": True}),
    ("poisson_nll_loss", lambda x, y: (x, y.exp()), {"full": True}),
    ("poisson_nll_loss", lambda x, y: (x.exp(), y), {"log_input": False}),
    ("gaussian_nll_loss", lambda x, y: (x, y, y[:, 0] ** 2), {"full": True, "eps": 0.5}),
    ("margin_ranking_loss", lambda x, y: (x, y, y.sign()), {"margin": 0.3}),
    ("hinge_embedding_loss", lambda x, y: (x, y.sign()), {"margin": 0.3}),
    ("cosine_embedding_loss", lambda x, y: (x, y, y[:, 0].sign()), {"margin": -0.3}),
    ("triplet_margin_loss", lambda x, y: (x, y, x * y), {"swap": True, "p": 3}),
    ("triplet_margin_with_distance_loss", lambda x, y: (x, y, x * y), {"margin": 2}),
    ("cross_entropy", lambda x, y: (x, y.softmax(1), y[0].exp()), {"label_smoothing": 0.2}),
]


@each_reduction
@pytest.mark.parametrize(("name", "arguments", "options"), CALLS)
def test_values_and_two_derivatives(name, arguments, options, reduction):
    def program(t, x, y):
        return getattr(t.nn.functional, name)(*arguments(x, y), reduction=reduction, **options) ** 2

    same_with_gradients(program, sample(4, 3), sample(4, 3, seed=1))


@each_reduction
@pytest.mark.parametrize("name", ["mse_loss", "l1_loss", "huber_loss"])
def test_weights_of_elements(name, reduction):
    same_with_gradients(
        lambda t, x, y: getattr(t.nn.functional, name)(x, y, reduction=reduction, weight=y * y),
        sample(5),
        sample(5, seed=1),
    )


@each_reduction
@pytest.mark.parametrize("shape", [(4,), (6, 4), (2, 4, 3), (2, 4, 3, 2)])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("name", "options"),
    [("nll_loss", {}), ("cross_entropy", {}), ("cross_entropy", {"label_smoothing": 0.2})],
)
def test_class_indices_with_ignored_targets(name, options, weighted, shape, reduction):
    target = np.resize([1, 3, 2, 0], shape[:1] + shape[2:] if len(shape) > 1 else ())

    def program(t, x, y):
        weight = x.new_tensor([1, 2, 3, 4]) if weighted else None
        return getattr(t.nn.functional, name)(
            x, y, weight, ignore_index=2, reduction=reduction, **options
        )

    same_with_gradients(program, sample(*shape), target)


@pytest.mark.parametrize("name", ["cross_entropy", "nll_loss"])
@pytest.mark.parametrize("target", [[1, -100], [-100, -100], []])
def test_masked_logits_and_batches_with_nothing_to_count(name, target):
    x = np.array([[-np.inf, 1e30, 1e30], [-np.inf, 0, 1]])[: len(target)]
    same_with_gradients(
        lambda t, x, y: getattr(t.nn.functional, name)(x, y), x, np.array(target, np.int64), order=1
    )


@each_reduction
def test_hinges_between_classes(reduction):
    labels = np.array([[3, 0, -1, 1], [-1, 2, 2, 2], [1, 1, 2, 0]])
    same_with_gradients(
        lambda t, x, y: t.nn.functional.multilabel_margin_loss(x, y, reduction=reduction),
        sample(3, 4),
        labels,
        order=1,
    )
    same_with_gradients(
        lambda t, x, y: t.nn.functional.multi_margin_loss(
            x, y, 2, 0.5, x.new_tensor([1, 2, 3, 4]), reduction=reduction
        ),
        sample(3, 4),
        labels[:, 3],
        order=1,
    )


def test_binary_losses_stay_finite_at_the_extremes():
    targets = np.array([1.0, 0, 0, 1, 0.5])
    same_with_gradients(
        lambda t, x: t.nn.functional.binary_cross_entropy(x, t.tensor(targets)),
        np.array([0, 0, 1, 1, 0.5]),
        order=1,
        tolerance=1e-7,
    )
    same_with_gradients(
        lambda t, x: t.binary_cross_entropy_with_logits(
            x, t.tensor(targets), None, t.tensor(targets + 2), 0
        ),
        np.array([-1e4, -1e4, 1e4, 1e4, 0]),
        order=1,
    )


@pytest.mark.parametrize(
    "name", ["mse_loss", "smooth_l1_loss", "l1_loss", "binary_cross_entropy_with_logits"]
)
def test_mean_of_many_halves_does_not_overflow(name):
    x = minitorch_plus.full((70000,), 30.0)
    wanted = getattr(F, name)(x, x * 0).item()
    loss = getattr(F, name)(x.half(), x.half() * 0)
    assert (loss.dtype, loss.item()) == (minitorch_plus.float16, pytest.approx(wanted, rel=1e-3))


def test_broadcast_target_warns_and_gets_its_gradient():
    with pytest.warns(UserWarning, match="target size"):
        same_with_gradients(lambda t, x, y: t.nn.functional.mse_loss(x, y), sample(3, 1), sample(3))


def test_legacy_flags_overrule_the_reduction():
    x = minitorch_plus.tensor([1.0, 2.0])
    with pytest.warns(UserWarning, match="deprecated"):
        assert F.mse_loss(x, x * 0, size_average=False).item() == 5
        assert minitorch_plus.nn.L1Loss(reduce=False)(x, x * 0).tolist() == [1, 2]


def test_batchmean_divides_by_the_batch_size():
    same(lambda t, x: t.nn.functional.kl_div(x, x.relu(), reduction="batchmean"), sample(4, 3))


@pytest.mark.parametrize("reduction", [0, 1, 2])
def test_backward_functions_match_atens(reduction):
    arrays = sample(*[5] * (reduction == 0), seed=2), sample(5), sample(5, seed=1)
    ours, theirs = ([t.tensor(a) for a in arrays] for t in (minitorch_plus, torch))
    aten = torch.ops.aten
    assert_same(mse_loss_backward(*ours, reduction), aten.mse_loss_backward(*theirs, reduction))
    assert_same(
        smooth_l1_loss_backward(*ours, reduction, 0.5),
        aten.smooth_l1_loss_backward(*theirs, reduction, 0.5),
    )


@pytest.mark.parametrize("reduction", [0, 1, 2])
def test_top_level_losses_number_their_reductions(reduction):
    def program(t, x, y):
        return [
            t.cosine_embedding_loss(x, y, y[:, 0].sign(), 0.1, reduction),
            t.hinge_embedding_loss(x, y.sign(), 0.1, reduction),
            t.kl_div(x, y, reduction, log_target=True),
            t.margin_ranking_loss(x, y, y.sign(), 0.1, reduction),
            t.poisson_nll_loss(x, y, True, True, 1e-8, reduction),
            t.triplet_margin_loss(x, y, x * y, 2.0, 1.0, 1e-6, True, reduction),
        ]

    same(program, sample(4, 3), sample(4, 3, seed=1))


@each_reduction
@pytest.mark.parametrize("chunk", [None, 2])
@pytest.mark.parametrize("target", [np.array([0, 2, -100, 1, 2]), abs(sample(5, 3))])
def test_chunks_change_neither_linear_cross_entropy_nor_its_derivatives(target, chunk, reduction):
    def program(t, x, matrix, bias, y):
        # PyTorch's own chunks have no second derivative, so it runs without them.
        chunked = chunk and t is minitorch_plus
        options = t.nn.LinearCrossEntropyOptions(batch_chunk_size=chunk) if chunked else None
        return t.nn.functional.linear_cross_entropy(
            x * matrix[0],
            matrix,
            y,
            linear_bias=bias,
            weight=x.new_tensor([1, 2, 3]),
            reduction=reduction,
            label_smoothing=0.1,
            options=options,
        )

    same_with_gradients(program, sample(5, 4), sample(3, 4), sample(3), target)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (lambda f, x, y: f.cross_entropy(x, y + 2), "Target 3 "),
        (lambda f, x, y: f.cross_entropy(x, y - 1), "Target -1 "),
        (lambda f, x, y: f.nll_loss(x, y - 1), "Target -1 "),
        (lambda f, x, y: f.cross_entropy(x, y[:1]), r"\(2\).*\(1\)"),
        (lambda f, x, y: f.cross_entropy(x, y.double()), "float64"),
        (lambda f, x, y: f.cross_entropy(x, y, x[:, 0]), "3 classes"),
        (lambda f, x, y: f.mse_loss(x, x, reduction="average"), "average"),
        (lambda f, x, y: f.binary_cross_entropy(x * 0 + 2, x * 0), "between 0 and 1"),
        (lambda f, x, y: f.binary_cross_entropy_with_logits(x, x[0]), r"\[3\].*\[2, 3\]"),
        (lambda f, x, y: f.gaussian_nll_loss(x, x, -1.0), "negative"),
    ],
)
def test_bad_arguments_are_quoted(program, message):
    same_error(
        lambda t, *a: program(t.nn.functional, *a), sample(2, 3), np.arange(2), match=message
    )


def test_soft_margin_loss_does_not_pair_every_score_with_every_target():
    def program(lib, x, y):
        return lib.nn.functional.soft_margin_loss(x, y.sign())

    same_error(program, sample(3, 1), sample(3), match=r"\[3\].*\[3, 1\]")
    same(program, sample(2, 3), sample(3))
