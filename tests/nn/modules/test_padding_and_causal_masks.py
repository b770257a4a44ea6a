import importlib

import numpy as np
import pytest
from oracle import same, sample

pytestmark = pytest.mark.filterwarnings("ignore")

AT_THE_END, IN_THE_MIDDLE = [[0, 0, 1, 1], [0, 0, 0, 1]], [[0, 1, 0, 0], [0, 0, 0, 1]]


@pytest.mark.parametrize("padding", [AT_THE_END, IN_THE_MIDDLE])
@pytest.mark.parametrize(
    "change",
    [
        {}, {"nhead": 1}, {"norm_first": True}, {"bias": False}, {"activation": "gelu"},
        {"enable_nested_tensor": False}, {"mask_check": False}, {"norm": True}, {"grad": True},
        {"training": True}, {"mask": True}, {"fast_path": False},
    ],
    ids=str,
)  # fmt: skip
def test_an_encoder_gives_zeros_at_padded_positions_when_pytorchs_does(change, padding):
    def program(lib, x, padding):
        def some(*names):
            return {name: change[name] for name in names if name in change}

        lib.manual_seed(0)
        settings = {"nhead": 2, **some("nhead", "norm_first", "bias", "activation")}
        layer = lib.nn.TransformerEncoderLayer(8, dropout=0.0, batch_first=True, **settings)
        norm = lib.nn.Linear(8, 8) if "norm" in change else None
        encoder = lib.nn.TransformerEncoder(
            layer, 2, norm, **some("enable_nested_tensor", "mask_check")
        )
        mask = lib.zeros(4, 4).bool() if "mask" in change else None
        lib.backends.mha.set_fastpath_enabled("fast_path" not in change)
        try:
            with lib.set_grad_enabled("grad" in change):
                return encoder.train("training" in change)(x, mask, padding)
        finally:
            lib.backends.mha.set_fastpath_enabled(True)

    same(program, sample(2, 4, 8, dtype=np.float32), np.array(padding, bool))


@pytest.mark.parametrize("anchor", ["causal_upper_left", "causal_lower_right"])
@pytest.mark.parametrize("queries", [2, 5])
def test_a_causal_mask_anchored_at_either_corner(anchor, queries):
    def program(lib, q, k):
        bias = getattr(importlib.import_module(f"{lib.__name__}.nn.attention.bias"), anchor)
        return lib.nn.functional.scaled_dot_product_attention(q, k, k, bias(queries, 5))

    same(program, sample(1, 2, queries, 4), sample(1, 2, 5, 4, seed=1))
