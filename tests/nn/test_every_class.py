"""Holds the whole of ``nn`` against PyTorch's: names, arguments, text and attributes."""

import inspect
import io

import pytest
import torch
from oracle import assert_same

import minitorch_plus

pytestmark = pytest.mark.filterwarnings("ignore")

DEPRECATED = {"Container", "NLLLoss2d", "CrossMapLRN2d"}
CLASSES = sorted(
    name
    for name, value in vars(torch.nn).items()
    if inspect.isclass(value) and issubclass(value, torch.nn.Module)
    if name not in {*DEPRECATED, "SyncBatchNorm"}
)
# A value for each argument that has no default; 4 serves for the rest.
REQUIRED = {
    "mode": lambda nn: "GRU",
    "bias": lambda nn: True,
    "cutoffs": lambda nn: [2],
    "unflattened_size": lambda nn: (2, 2),
    "module": lambda nn: nn.ReLU(),
    "encoder_layer": lambda nn: nn.TransformerEncoderLayer(4, 2, 4),
    "decoder_layer": lambda nn: nn.TransformerDecoderLayer(4, 2, 4),
}
OTHERS = {
    **{name: {"input_size": 4, "hidden_size": 4} for name in ("RNN", "GRU", "LSTM")},
    **{f"FractionalMaxPool{n}d": {"output_size": 2} for n in (2, 3)},
    "Transformer": {"d_model": 8, "num_encoder_layers": 1, "num_decoder_layers": 1},
}


def arguments(function):
    return [
        (p.name, p.kind, getattr(p.default, "__name__", p.default))
        for p in inspect.signature(function).parameters.values()
        if p.name not in ("min_value", "max_value")  # Hardtanh's deprecated spellings
    ]


def build(lib, name):
    lib.manual_seed(0)
    needed = {
        p.name: REQUIRED.get(p.name, lambda nn: 4)(lib.nn)
        for p in inspect.signature(getattr(torch.nn, name)).parameters.values()
        if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
    }
    return getattr(lib.nn, name)(**needed, **OTHERS.get(name, {}))


@pytest.mark.parametrize("name", sorted({*CLASSES} - {"RNN", "Sequential"}))
def test_constructor_takes_pytorchs_arguments(name):
    assert arguments(getattr(minitorch_plus.nn, name)) == arguments(getattr(torch.nn, name))


@pytest.mark.parametrize("name", CLASSES)
def test_layer_has_pytorchs_text_attributes_weights_and_path(name):
    ours, theirs = build(minitorch_plus, name), build(torch, name)
    assert repr(ours) == repr(theirs)
    assert set(ours.__getstate__()) == set(theirs.__getstate__())
    if not name.startswith("Lazy"):
        assert_same(ours.state_dict(), theirs.state_dict())
    home = minitorch_plus
    for part in type(theirs).__module__.split(".")[1:]:
        home = getattr(home, part)
    assert getattr(home, name) is type(ours)


@pytest.mark.parametrize("name", ["Linear", "Conv1d", "LSTM", "GRUCell", "TransformerEncoder"])
@pytest.mark.parametrize("libraries", [(torch, minitorch_plus), (minitorch_plus, torch)])
def test_whole_model_crosses_between_the_libraries(name, libraries):
    writer, reader = libraries
    model, file = build(writer, name).eval(), io.BytesIO()
    writer.save(model, file)
    twin = reader.load(io.BytesIO(file.getvalue()), weights_only=False)
    assert type(twin) is getattr(reader.nn, name)
    results = {writer: model(writer.eye(4)), reader: twin(reader.eye(4))}
    assert_same(results[minitorch_plus], results[torch])


@pytest.mark.parametrize(
    "make",
    [
        lambda nn: nn.LazyConv1d(2, 1),
        lambda nn: nn.utils.spectral_norm(nn.Linear(4, 2)),
        lambda nn: nn.utils.weight_norm(nn.Linear(4, 2)),
    ],
)
@pytest.mark.parametrize("libraries", [(torch, minitorch_plus), (minitorch_plus, torch)])
def test_model_with_hooks_crosses_between_the_libraries(make, libraries):
    writer, reader = libraries
    models, file, results = {writer: make(writer.nn)}, io.BytesIO(), {}
    writer.save(models[writer], file)
    models[reader] = reader.load(io.BytesIO(file.getvalue()), weights_only=False)
    for lib, model in models.items():
        lib.manual_seed(0)
        results[lib] = model(lib.eye(4))
    assert_same(results[minitorch_plus], results[torch])
