import numpy as np
import pytest
from nn.layer_oracle import same_layer
from oracle import same, same_error, same_with_gradients, sample

KINDS = [
    ("RNN", {}),
    ("RNN", {"nonlinearity": "relu", "bias": False}),
    ("GRU", {}),
    ("GRU", {"bias": False}),
    ("LSTM", {}),
    ("LSTM", {"proj_size": 2}),
]


@pytest.mark.parametrize(("kind", "options"), KINDS)
def test_stacked_bidirectional_layers_with_dropout_follow_pytorch(kind, options):
    stack = {"num_layers": 2, "bidirectional": True, "dropout": 0.3, "batch_first": True}
    same_layer(lambda nn: getattr(nn, kind)(3, 4, **stack, **options), sample(2, 4, 3))


@pytest.mark.parametrize(("kind", "options"), KINDS)
def test_packed_sequences_carry_their_state_between_calls(kind, options):
    def twice(lib, layer, x):
        packed = lib.nn.utils.rnn.pack_padded_sequence(x, [2, 4, 1, 4], enforce_sorted=False)
        output, state = layer(packed, layer(packed)[1])
        return lib.nn.utils.rnn.pad_packed_sequence(output, True, -1.0, 5), state

    stack = {"num_layers": 2, "bidirectional": True, "dropout": 0.2}
    same_layer(lambda nn: getattr(nn, kind)(3, 4, **stack, **options), sample(4, 4, 3), call=twice)


@pytest.mark.parametrize("kind", ["RNN", "GRU", "LSTM", "RNNCell", "GRUCell", "LSTMCell"])
@pytest.mark.parametrize("shape", [(2, 3), (3,)])
def test_unbatched_layers_and_cells_take_a_state(kind, shape):
    shape = shape if kind.endswith("Cell") else (5, *shape)
    pick = (lambda result: result) if kind.endswith("Cell") else (lambda result: result[1])
    same_layer(
        lambda nn: getattr(nn, kind)(3, 4),
        sample(*shape),
        call=lambda lib, layer, x: layer(x, pick(layer(x))),
    )


@pytest.mark.parametrize("dtype", ["bfloat16", "complex128"])
@pytest.mark.filterwarnings("ignore:Complex modules")
def test_narrow_and_complex_layers_have_gradients(dtype):
    def program(lib, x):
        lib.manual_seed(0)
        layer = lib.nn.GRU(3, 4).to(getattr(lib, dtype))
        output = layer(x.to(getattr(lib, dtype)))[0]
        output.abs().sum().backward()
        return output, layer.weight_hh_l0.grad

    same(program, sample(3, 2, 3))


@pytest.mark.parametrize(
    "program",
    [
        lambda t: t.nn.LSTM(3, 4)(t.ones(2, 2, 5)),
        lambda t: t.nn.LSTM(3, 4)(t.ones(0, 2, 3)),
        lambda t: t.nn.GRU(3, 4)(t.ones(2, 2, 2, 3)),
        lambda t: t.nn.GRU(3, 4)(t.ones(2, 2, 3).double()),
        lambda t: t.nn.GRU(3, 4)(t.ones(2, 2, 3), t.ones(1, 3, 4)),
        lambda t: t.nn.GRU(3, 4)(t.ones(2, 2, 3), t.ones(1, 2, 4).double()),
        lambda t: t.nn.GRU(3, 4, proj_size=2),
        lambda t: t.nn.LSTM(3, 4, proj_size=4),
        lambda t: t.nn.RNN(3, 4, 2, dropout=2),
        lambda t: t.nn.RNN(3, 4, nonlinearity="gelu"),
        lambda t: t.nn.GRUCell(3, 4)(t.ones(2, 3), t.ones(3, 4)),
        lambda t: t.nn.utils.rnn.pack_padded_sequence(t.ones(3, 2), [1, 3]),
        lambda t: t.nn.utils.rnn.pack_padded_sequence(t.ones(3, 2), [3, 0]),
        lambda t: t.nn.utils.rnn.pad_sequence([]),
    ],
)
def test_bad_input_raises_pytorchs_error(program):
    same_error(program)


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("batch_first", [False, True])
def test_padding_and_packing_follow_pytorch(side, batch_first):
    def program(lib, *rows):
        rnn = lib.nn.utils.rnn
        packed = rnn.pack_sequence(rows, enforce_sorted=False)
        padded = rnn.pad_sequence(list(rows), batch_first, 7.0, side)
        return padded, *packed, *rnn.unpack_sequence(packed), packed.float().data

    same_with_gradients(program, sample(2, 3), sample(4, 3), sample(1, 3), tolerance=1e-5)


@pytest.mark.parametrize("kind", ["LSTM", "GRU"])
def test_dropout_after_a_float32_layer_drops_the_same_elements(kind):
    def program(lib, x):
        lib.manual_seed(0)
        layer = getattr(lib.nn, kind)(3, 4, 2, batch_first=True, dropout=0.5)
        return lib.nn.functional.dropout(layer(x)[0])

    same(program, sample(2, 5, 3, dtype=np.float32))


@pytest.mark.parametrize("kind", ["RNN", "GRU", "LSTM"])
def test_output_may_be_written_to_before_backward(kind):
    same_layer(
        lambda nn: getattr(nn, kind)(3, 4),
        sample(3, 2, 3),
        call=lambda lib, layer, x: layer(x)[0].relu_(),
        order=1,
    )
