"""The layers have PyTorch's signatures, attributes, text, state and numbers."""

import inspect

import numpy as np
import pytest
import torch
from oracle import same, same_error, sample

import minitorch_plus
from minitorch_plus import nn

FAMILIES = (
    "batchnorm instancenorm normalization pooling loss dropout padding upsampling "
    "pixelshuffle channelshuffle fold"
)
NAMES = [name for family in FAMILIES.split() for name in getattr(nn.modules, family).__all__]


def image_layers():
    """The name, the arguments and the input shape of each layer that takes one tensor."""
    for dims in (1, 2, 3):
        for name, args in {
            "BatchNorm": (4, 1e-3, None),
            "LazyBatchNorm": (),
            "InstanceNorm": (4, 1e-3, 0.2, True, True),
            "LazyInstanceNorm": (),
            "MaxPool": (3, 2, 1, 1, True, True),
            "AvgPool": (3, 2, 1, True, False),
            "LPPool": (2, 3),
            "AdaptiveMaxPool": (4, True),
            "AdaptiveAvgPool": (4,),
            "Dropout": (0.3,),
            "ConstantPad": (1, 2.5),
            "ZeroPad": (1,),
            "ReflectionPad": (2,),
            "ReplicationPad": (2,),
            "CircularPad": ((1, 2) * dims,),
        }.items():
            yield f"{name}{dims}d", args, (2, 4, *[6] * dims)
    for name, args in {
        "LayerNorm": ([6, 6],),
        "RMSNorm": (6,),
        "GroupNorm": (2, 4),
        "LocalResponseNorm": (2, 0.1),
        "CrossMapLRN2d": (3, 0.1),
        "FractionalMaxPool2d": (2, 4),
        "Dropout": (0.3,),
        "AlphaDropout": (0.3,),
        "FeatureAlphaDropout": (0.3,),
        "Upsample": (None, 1.5, "bicubic"),
        "UpsamplingNearest2d": (8,),
        "UpsamplingBilinear2d": (None, (2, 3)),
        "PixelShuffle": (2,),
        "PixelUnshuffle": (2,),
        "ChannelShuffle": (2,),
        "Unfold": (2, 2, 1, 2),
    }.items():
        yield name, args, (2, 4, 6, 6)
    yield "FractionalMaxPool3d", (2, None, 0.5), (2, 6, 6, 6)
    yield "InstanceNorm1d", (4,), (4, 6)
    yield "Fold", ((4, 5), 2), (2, 8, 12)


def described(layer):
    plain = {key: value for key, value in vars(layer).items() if not key.startswith("_")}
    return repr(layer), sorted(plain.items()), dict(layer.state_dict())


@pytest.mark.parametrize("name", NAMES)
def test_constructor_has_pytorchs_arguments_and_defaults(name):
    ours, theirs = (
        [
            (p.name, p.kind, p.default)
            for p in inspect.signature(getattr(t.nn, name).__init__).parameters.values()
        ]
        for t in (minitorch_plus, torch)
    )
    assert ours == theirs


@pytest.mark.parametrize(("name", "args", "shape"), list(image_layers()))
def test_layer_in_training_and_then_in_evaluation(name, args, shape):
    def program(t, x):
        t.manual_seed(0)
        layer = getattr(t.nn, name)(*args)
        return repr(layer), layer(x), layer(x * 2), layer.eval()(x), described(layer)

    same(program, sample(*shape, dtype=np.float32))


@pytest.mark.parametrize(
    ("name", "options", "arguments"),
    [
        ("L1Loss", {}, "x p"),
        ("MSELoss", {}, "x p"),
        ("SmoothL1Loss", {"beta": 2}, "x p"),
        ("HuberLoss", {"delta": 2}, "x p"),
        ("NLLLoss", {"ignore_index": 1, "weight": "w"}, "x c"),
        ("CrossEntropyLoss", {"label_smoothing": 0.1, "weight": "w"}, "x c"),
        ("PoissonNLLLoss", {"log_input": False, "eps": 0.1}, "p p"),
        ("GaussianNLLLoss", {"full": True}, "x p p"),
        ("KLDivLoss", {"log_target": True}, "x p"),
        ("BCELoss", {"weight": "w"}, "p p"),
        ("BCEWithLogitsLoss", {"pos_weight": "w"}, "x p"),
        ("HingeEmbeddingLoss", {"margin": 2}, "x s"),
        ("SoftMarginLoss", {}, "x p"),
        ("MultiLabelMarginLoss", {}, "w c"),
        ("MultiLabelSoftMarginLoss", {"weight": "w"}, "x p"),
        ("CosineEmbeddingLoss", {"margin": -0.9}, "x p s"),
        ("MarginRankingLoss", {"margin": 2}, "x p x"),
        ("MultiMarginLoss", {"p": 2, "weight": "w"}, "x c"),
        ("TripletMarginLoss", {"p": 1, "swap": True}, "x p p"),
        ("TripletMarginWithDistanceLoss", {"margin": 2}, "x p x"),
        ("LinearCrossEntropyLoss", {"in_features": 3, "num_classes": 3, "bias": True}, "x c"),
    ],
)
def test_loss_passes_its_settings_on(name, options, arguments):
    def program(t, x):
        t.manual_seed(0)
        values = {
            "x": x,
            "p": x.sigmoid(),
            "w": x[0].exp(),
            "c": t.tensor([2, 0, 1]),
            "s": t.tensor([1, -1, -1]),
        }
        loss = getattr(t.nn, name)(
            reduction="sum", **{key: values.get(value, value) for key, value in options.items()}
        )
        return loss(*map(values.get, arguments.split())), described(loss)

    same(program, sample(3, 3, dtype=np.float32))


def test_old_checkpoint_without_a_batch_count_loads():
    norm = nn.BatchNorm1d(2)
    norm.load_state_dict(
        {
            key: minitorch_plus.full((2,), 3.0)
            for key in ("weight", "bias", "running_mean", "running_var")
        }
    )
    assert (norm.running_var.tolist(), norm.num_batches_tracked.item()) == ([3, 3], 0)


def test_lazy_norm_keeps_loaded_values():
    def program(t, x):
        trained, lazy = t.nn.BatchNorm1d(4), t.nn.LazyBatchNorm1d()
        trained(x)
        lazy.load_state_dict(trained.state_dict())
        return lazy.eval()(x), type(lazy).__name__

    same(program, sample(3, 4, dtype=np.float32))


def test_lazy_instance_norm_finds_the_channels_of_one_sample():
    norm = nn.LazyInstanceNorm2d()
    norm(minitorch_plus.ones(4, 5, 6))
    assert norm.running_mean.tolist() == pytest.approx([0.1] * 4)


def test_statistics_freeze_when_tracking_is_turned_off():
    def program(t, x):
        norm = t.nn.BatchNorm1d(4)
        norm.track_running_stats = False
        return norm(x), norm.eval()(x), dict(norm.state_dict())

    same(program, sample(3, 4, dtype=np.float32))


def test_subclass_of_the_base_sets_its_own_ranks():
    class AnyRank(nn.modules.batchnorm._BatchNorm):
        def _check_input_dim(self, input):
            pass

    assert AnyRank(1, eps=3.0)(minitorch_plus.tensor([[0.0], [2.0]])).tolist() == [[-0.5], [0.5]]


@pytest.mark.parametrize(
    "program",
    [
        lambda nn, x: nn.BatchNorm2d(4)(x),
        lambda nn, x: nn.BatchNorm1d(5)(x),
        lambda nn, x: nn.InstanceNorm1d(5, affine=True)(x),
        lambda nn, x: nn.GroupNorm(3, 4),
        lambda nn, x: nn.Dropout(2),
        lambda nn, x: nn.FractionalMaxPool2d(2),
        lambda nn, x: nn.TripletMarginLoss(0),
        lambda nn, x: nn.MultiMarginLoss(3),
        lambda nn, x: nn.LinearCrossEntropyOptions(chunking_method="aspect_ratio:0"),
    ],
)
def test_bad_settings_are_refused(program):
    same_error(lambda t, x: program(t.nn, x), sample(2, 4, 3, dtype=np.float32))
