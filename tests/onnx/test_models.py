"""ONNX Runtime gives our numbers for whole models, at other sizes than the example's."""

import pytest
from exporting import assert_runs_as, exports, op_types, session_of

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import nn

IMAGES = [(1, 3, 8, 8), (3, 3, 12, 20), (2, 3, 17, 9)]
SEQUENCES = [(4, 4, 8), (3, 9, 8), (1, 1, 8)]
OPSETS = pytest.mark.parametrize("opset", [11, 23])


@OPSETS
def test_a_cnn(opset):
    model = nn.Sequential(
        nn.Conv2d(3, 4, 3, padding=1), nn.BatchNorm2d(4), nn.ReLU(True), nn.MaxPool2d(2),
        nn.AdaptiveAvgPool2d(3), nn.Flatten(), nn.Dropout(), nn.Linear(36, 5),
    )  # fmt: skip
    model(torch.randn(IMAGES[1]))
    assert "If" not in op_types(exports(model.eval(), IMAGES, [0, 2, 3], opset_version=opset))


class UNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.down = nn.Conv2d(3, 4, 3, padding=1), nn.Conv2d(4, 8, 3, padding="same")
        self.bottom, self.norm = nn.Conv2d(8, 8, 3, 2, 1), nn.GroupNorm(2, 8)
        self.up, self.last = nn.ConvTranspose2d(16, 4, 2, 2), nn.Conv2d(8, 1, 1)

    def forward(self, x):
        top = F.silu(self.first(x))
        middle = self.norm(self.down(F.max_pool2d(top, 2)))
        y = F.interpolate(self.bottom(middle), middle.shape[2:], mode="bilinear")
        y = self.up(torch.cat([y, middle], 1))
        y = F.pad(y, [0, top.size(3) - y.size(3), 0, top.size(2) - y.size(2)])
        return self.last(torch.cat([y, top], 1))


@OPSETS
def test_a_unet(opset):
    assert "If" not in op_types(exports(UNet().eval(), IMAGES, [0, 2, 3], opset_version=opset))


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU, nn.RNN])
@pytest.mark.parametrize("options", [{"bias": False}, {"num_layers": 2, "bidirectional": True}])
def test_a_recurrent_layer(kind, options):
    exports(kind(8, 5, batch_first=True, **options).eval(), SEQUENCES, [0, 1])


def test_an_lstm_with_a_projection_has_a_fixed_length():
    layer = nn.LSTM(8, 5, proj_size=3, bidirectional=True).eval()
    exports(layer, [(3, 2, 8), (3, 5, 8)], [1])
    with pytest.raises(torch.onnx.OnnxExporterError, match="size0 was declared dynamic"):
        exports(layer, [(3, 2, 8)], [0])


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_packed_sequences_of_any_lengths(kind):
    layer = kind(8, 5, 2, batch_first=True, bidirectional=True).eval()

    def encode(x, lengths):
        first = x.new_ones(4, len(x), 5)
        packed = nn.utils.rnn.pack_padded_sequence(x, lengths, True, enforce_sorted=False)
        output, last = layer(packed, (first, first) if kind is nn.LSTM else first)
        padded, _ = nn.utils.rnn.pad_packed_sequence(output, True, total_length=x.size(1))
        return torch.cat([padded, x], 2), last

    example, axes = (torch.ones(2, 3, 8), torch.tensor([3, 2])), [{0: "N", 1: "T"}, {0: "N"}]
    session = session_of(torch.onnx.export(encode, example, dynamic_shapes=axes))
    assert_runs_as(session, encode, torch.randn(3, 7, 8), torch.tensor([2, 6, 4]))


class Translator(nn.Module):
    def __init__(self):
        super().__init__()
        self.words, self.places = nn.Embedding(20, 8), nn.Parameter(torch.randn(32, 8))
        self.body = nn.Transformer(8, 2, 1, 1, 16, batch_first=True)

    def forward(self, source, target):
        assert target.size(1) <= 32
        x, y = (self.words(ids) + self.places[: ids.size(1)] for ids in (source, target))
        future = self.body.generate_square_subsequent_mask(y.size(1))
        padding = dict.fromkeys(["src_key_padding_mask", "memory_key_padding_mask"], source == 0)
        hidden = self.body(x, y, tgt_mask=future, **padding)
        return F.linear(hidden, self.words.weight)


@OPSETS
def test_a_transformer_with_masks(opset):
    model, axes = Translator().eval(), {"source": {0: "N", 1: "S"}, "target": {0: "N", 1: "T"}}
    example = torch.ones(1, 8, dtype=torch.int64)
    program = torch.onnx.export(model, (example, example), dynamic_axes=axes, opset_version=opset)
    assert "If" not in op_types(program)
    session = session_of(program)
    for batch, sources, targets in (3, 5, 11), (2, 2, 1):
        source = torch.randint(1, 20, (batch, sources))
        source[0, -1] = 0
        assert_runs_as(session, model, source, torch.randint(20, (batch, targets)))


def test_a_decoder_with_a_cache_that_starts_empty():
    def step(x, past):
        seen = torch.cat([past, x], 1)
        mask = torch.ones(x.size(1), seen.size(1), dtype=torch.bool).tril(past.size(1))
        return F.scaled_dot_product_attention(x, seen, seen, mask), seen

    example = torch.ones(2, 3, 4), torch.ones(2, 3, 4)
    session = session_of(torch.onnx.export(step, example, dynamic_shapes=[{1: "new"}, {1: "old"}]))
    for new, old in (5, 0), (1, 5):
        assert_runs_as(session, step, torch.randn(2, new, 4), torch.randn(2, old, 4))


def test_a_compiled_model_is_exported_as_it_is_written():
    exports(torch.compile(nn.Sequential(nn.Linear(8, 3), nn.GELU()).eval()), SEQUENCES, [0, 1])
