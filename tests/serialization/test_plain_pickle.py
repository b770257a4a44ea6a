"""Plain ``pickle``: what each version wrote, and what crosses to PyTorch and back."""

import copy
import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from oracle import assert_same

import minitorch_plus as mt

VERSIONS = pytest.mark.parametrize(
    "folder", [Path(__file__).with_name(f"pickles_{n}") for n in "12"], ids=["1", "2"]
)

CHECK_FIXTURE = """
base = [[0, 1, 2], [3, 4, 5]]
assert (d["transposed"].t().tolist(), d["transposed"].stride()) == (base, (1, 3))
assert d["row"].tolist() == base[1] and d["learning"].requires_grad and d["tagged"].note == "kept"
assert d["bfloat16"].dtype is torch.bfloat16 and d["bfloat16"].tolist() == base
assert type(d["parameter"]) is torch.nn.Parameter and d["parameter"].tolist() == [3, 3]
assert d["sparse"].to_dense().tolist() == d["by_channel"].dequantize().tolist() == base
assert (d["quantized"].dequantize() + 1).tolist() == [2, 3.5]
assert (d["storage"].tolist(), d["untyped"].tolist()) == ([0, 1, 2, 3, 4, 5], [1, 2])
assert d["constants"] == [
    torch.float16, torch.device("cpu"), torch.Size([2, 3]), torch.sparse_coo, torch.channels_last,
    torch.per_tensor_affine,
]
assert (d["maximum"].values.tolist(), d["qr"].R.abs().tolist()) == ([2, 5], [[1, 0], [0, 1]])
assert d["function"] is d["encoder"].layers[0].activation is torch.nn.functional.gelu
assert abs(d["net"](torch.ones(1, 1, 2, 2)).item() - 2.5) < 1e-4
assert d["encoder"](torch.eye(2)).abs().round().tolist() == [[1, 1], [1, 1]]
assert d["lazy"](torch.ones(3)).shape == (2,) and d["lazy"].weight.shape == (2, 3)
d["schedule"].optimizer.step(), d["schedule"].step()
assert abs(d["schedule"].get_last_lr()[0] - 0.3) < 1e-9 and d["scaler"].get_scale() == 8
assert d["transform"](torch.full((1, 4, 4), 5.0)).tolist() == [[[2]]] and d["normal"].stddev == 2
"""

OBJECTS = """
import pickle, torch
from torch import nn

def objects():
    torch.manual_seed(0)
    base, tagged = torch.arange(6.0).view(2, 3), torch.ones(2)
    tagged.note = "kept"
    return [
        base.t(), base[1], base[:0], base[0, 0], base.bfloat16(), base > 1, base.to(torch.uint16),
        torch.ones(2, requires_grad=True), tagged, nn.Parameter(base.clone()), base.to_sparse(),
        torch.quantize_per_tensor(base, 0.5, 3, torch.quint8), base.untyped_storage(),
        torch.float16, torch.device("cpu"), torch.Size([2]), torch.sparse_coo, base.max(1),
        base.sort(), torch.linalg.slogdet(torch.eye(2)), nn.Linear(1, 2), nn.functional.gelu,
        nn.functional.relu, nn.TransformerEncoderLayer(2, 1, 2).activation, torch.exp,
    ]

def shown(x):
    if isinstance(x, nn.Module):
        return shown(x.weight)
    if isinstance(x, tuple):
        return [shown(part) for part in x]
    if hasattr(x, "data_ptr") and not isinstance(x, torch.Tensor):
        return x.tolist()
    if isinstance(x, torch.Tensor):
        dense = x.dequantize() if x.is_quantized else x.to_dense()
        return type(x), x.dtype, x.layout, x.requires_grad, vars(x), dense.tolist()
    return x
"""


def run(program, folder, alias):
    (folder / "program.py").write_text(program)
    launcher = ["-m", "minitorch_plus", "run"] if alias else []
    command = [sys.executable, *launcher, "program.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def modules_named(pickled):
    steps = pickletools.genops(pickled)
    return {name.split()[0] for op, name, _ in steps if op.name == "GLOBAL"}


@VERSIONS
def test_what_each_version_pickled_opens(folder):
    plain = pickle.loads((folder / "own_names.pkl").read_bytes())
    for loaded in plain, mt.load(folder / "objects.pt", weights_only=False):
        exec(CHECK_FIXTURE, {"torch": mt, "d": loaded})


@VERSIONS
def test_what_each_version_pickled_opens_under_the_alias(folder, tmp_path):
    program = "import pickle, torch\n"
    for name in ("own_names.pkl", "under_the_alias.pkl"):
        program += f"d = pickle.load(open({str(folder / name)!r}, 'rb')){CHECK_FIXTURE}"
    run(program, tmp_path, alias=True)


def test_pickles_cross_in_both_directions_under_the_alias(tmp_path):
    write = "pickle.dump(objects(), open({!r}, 'wb'), 2)\n".format
    read = """
for got, wanted in zip(pickle.load(open({!r}, 'rb')), objects(), strict=True):
    assert shown(got) == shown(wanted), (got, wanted)
""".format
    run(OBJECTS + write("theirs.pkl"), tmp_path, alias=False)
    run(OBJECTS + write("ours.pkl") + read("theirs.pkl") + read("ours.pkl"), tmp_path, alias=True)
    assert b"minitorch_plus" not in (tmp_path / "ours.pkl").read_bytes()
    run(OBJECTS + read("ours.pkl"), tmp_path, alias=False)


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_round_trips_name_only_paths_that_pytorch_has_too(protocol):
    names = {}
    exec(OBJECTS.replace("import pickle, torch\nfrom torch", "from minitorch_plus"), names)
    names["torch"] = mt
    for obj in names["objects"]():
        back = pickle.loads(pickle.dumps(obj, protocol))
        assert type(back) is type(obj) and names["shown"](back) == names["shown"](obj)
        for module in modules_named(pickle.dumps(obj, 2)) if not callable(obj) else ():
            __import__(module.replace("minitorch_plus", "torch").replace("__builtin__", "builtins"))


def test_a_view_is_pickled_without_its_base():
    row = mt.arange(100_000.0).view(-1, 2)[7]
    assert len(pickle.dumps(row)) < 1000 and pickle.loads(pickle.dumps(row)).tolist() == [14, 15]


def test_a_deep_copy_keeps_a_tensor_and_its_storage_together():
    source = mt.zeros(2)
    tensor, storage = copy.deepcopy([source, source.storage()])
    storage.fill_(3)
    assert (tensor.tolist(), source.tolist()) == ([3, 3], [0, 0])


def test_a_named_result_is_made_from_a_sequence_as_in_pytorch():
    assert_same(*(lib.return_types.linalg_qr([lib.ones(1), lib.zeros(1)]).R for lib in (mt, torch)))
