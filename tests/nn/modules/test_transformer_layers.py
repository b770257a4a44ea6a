import numpy as np
import pytest
from nn.layer_oracle import same_layer
from oracle import same, same_error, sample

pytestmark = pytest.mark.filterwarnings("ignore:enable_nested_tensor")


@pytest.mark.parametrize("need_weights", [False, True])
@pytest.mark.parametrize(
    "options",
    [{}, {"add_bias_kv": True, "add_zero_attn": True}, {"kdim": 3, "vdim": 3, "bias": False}],
)
def test_multihead_attention_with_masks_and_dropout_follows_pytorch(need_weights, options):
    def call(lib, layer, x, source, padding, mask):
        return layer(x, source, source, padding, need_weights, mask, average_attn_weights=False)

    padding, mask = sample(2, 5) > 0.5, sample(4, 3, 5) > 0.5
    padding[:, 0] = mask[..., 0] = False
    arrays = sample(2, 3, 4), sample(2, 5, options.get("kdim", 4)), padding, mask
    same_layer(
        lambda nn: nn.MultiheadAttention(4, 2, 0.3, batch_first=True, **options), *arrays, call=call
    )


@pytest.mark.parametrize("batch_first", [False, True])
@pytest.mark.parametrize("norm_first", [False, True])
@pytest.mark.parametrize("batch", [(), (3,)])
def test_transformer_drops_the_same_elements_as_pytorch(batch_first, norm_first, batch):
    def build(nn):
        return nn.Transformer(4, 2, 2, 2, 6, 0.2, "gelu", None, None, 1e-3, batch_first, norm_first)

    def call(lib, model, source, target):
        return model(source, target, tgt_mask=model.generate_square_subsequent_mask(4))

    shapes = [(*batch, n, 4) if batch_first else (n, *batch, 4) for n in (5, 4)]
    same_layer(build, *(sample(*shape) for shape in shapes), call=call, order=1)


def test_encoder_reads_a_mask_that_is_not_causal():
    def build(nn):
        return nn.TransformerEncoder(nn.TransformerEncoderLayer(4, 2, 6, 0.0, nn.SiLU()), 2)

    same_layer(build, sample(3, 2, 4), call=lambda t, m, x: m(x, t.eye(3) > 0), order=1)


@pytest.mark.parametrize(
    "program",
    [
        lambda t, x: t.nn.MultiheadAttention(4, 3),
        lambda t, x: t.nn.MultiheadAttention(6, 2)(x, x, x),
        lambda t, x: t.nn.MultiheadAttention(4, 2)(x, x, x, attn_mask=t.ones(2, 2)),
        lambda t, x: t.nn.MultiheadAttention(4, 2)(x, x, x, t.ones(3, 2) > 0),
        lambda t, x: t.nn.MultiheadAttention(4, 2)(x, x, x, is_causal=True),
        lambda t, x: t.nn.Transformer(4, 2, 1, 1, 4)(x, x[:, :1]),
        lambda t, x: t.nn.TransformerEncoderLayer(4, 2, activation="tanh"),
    ],
)
def test_bad_input_raises_pytorchs_error(program):
    same_error(program, sample(3, 2, 4, dtype=np.float32))


def test_static_keys_replace_the_projected_ones():
    def program(lib, x, weight, static):
        return lib.nn.functional.multi_head_attention_forward(
            x, x, x, 4, 2, weight, None, None, None, True, 0.0, weight[:4], None,
            static_k=static, static_v=static * 2,
        )  # fmt: skip

    same(program, sample(3, 2, 4), sample(12, 4), sample(4, 5, 2))
