"""What people save beside their weights, and what older releases of PyTorch wrote."""

import contextlib
import io
import json
import pickle
import struct
import tarfile
import threading
import tracemalloc
import zipfile

import numpy as np
import pytest
import torch
from oracle import assert_same

import minitorch_plus as mt
from minitorch_plus.vision import transforms

pytestmark = pytest.mark.filterwarnings("ignore")
DIRECTIONS = pytest.mark.parametrize(("writer", "reader"), [(mt, torch), (torch, mt)])


def saved(lib, obj, **options):
    file = io.BytesIO()
    lib.save(obj, file, **options)
    return file.getvalue()


def crossed(obj, writer, reader):
    return reader.load(io.BytesIO(saved(writer, obj)), weights_only=False)


SCHEDULES = {
    "triangular": lambda lib, o: lib.optim.lr_scheduler.CyclicLR(o, 0.1, 0.5, 2),
    "triangular2": lambda lib, o: lib.optim.lr_scheduler.CyclicLR(o, 0.1, 0.5, 1, 1, "triangular2"),
    "exp_range": lambda lib, o: lib.optim.lr_scheduler.CyclicLR(
        o, 0.1, 0.5, 2, 2, "exp_range", 0.9
    ),
    "one cycle": lambda lib, o: lib.optim.lr_scheduler.OneCycleLR(o, 0.5, 9),
    "averaging": lambda lib, o: lib.optim.swa_utils.SWALR(o, 0.5, 6),
    "averaging linearly": lambda lib, o: lib.optim.swa_utils.SWALR(o, 0.5, 6, "linear"),
}


@DIRECTIONS
@pytest.mark.parametrize("name", SCHEDULES)
def test_a_whole_scheduler_goes_on_in_the_other_library(name, writer, reader):
    def rates(scheduler, count):
        return [(scheduler.step(), scheduler.get_last_lr()[0])[1] for _ in range(count)]

    scheduler = SCHEDULES[name](writer, writer.optim.SGD([writer.ones(1)], 0.1, 0.9))
    rates(scheduler, 2)
    assert rates(crossed(scheduler, writer, reader), 5) == pytest.approx(rates(scheduler, 5))


@DIRECTIONS
def test_a_whole_scaler_goes_on_in_the_other_library(writer, reader):
    def step(lib, scaler):
        weight = lib.ones(1, requires_grad=True)
        scaler.scale(weight.sum()).backward()
        scaler.step(lib.optim.SGD([weight], 0.5))
        scaler.update()
        return weight.item(), scaler.get_scale()

    scaler = writer.amp.GradScaler("cpu", 8.0, growth_interval=2)
    assert step(writer, scaler) == (0.5, 8)
    assert step(reader, crossed(scaler, writer, reader)) == (0.5, 16)


@DIRECTIONS
def test_named_results_functions_and_constants_cross(writer, reader):
    def objects(lib):
        x, f = lib.tensor([[2.0, 0.0], [0.0, 1.0]]), lib.nn.functional
        results = x.aminmax(), x.frexp(), lib.linalg.lu(x), lib.linalg.inv_ex(x), x.topk(1)
        named = f.logsigmoid, f.threshold, lib.cdist, lib.linalg.norm, lib.special.expit
        return results, [*named, lib.fft.rfft, lib.nn.utils.rnn.pad_sequence, lib.float16]

    (results, named), wanted = crossed(objects(writer), writer, reader), objects(reader)
    assert [r.__match_args__ for r in results] == [r.__match_args__ for r in wanted[0]]
    assert [[t.tolist() for t in r] for r in results] == [
        [t.tolist() for t in r] for r in wanted[0]
    ]
    assert named[:4] + named[5:] == wanted[1][:4] + wanted[1][5:]
    assert named[4](reader.zeros(())) == 0.5


@DIRECTIONS
@pytest.mark.parametrize("name", ["Normal", "Categorical", "Bernoulli"])
def test_a_distribution_crosses(name, writer, reader):
    arguments = [writer.tensor([0.3, 0.7])] * (1 if name in ("Categorical", "Bernoulli") else 2)
    own = getattr(writer.distributions, name)(*arguments)
    other = crossed(own, writer, reader).expand((3, 2))
    assert other.log_prob(reader.tensor(1.0))[0].tolist() == pytest.approx(
        own.expand((2,)).log_prob(writer.tensor(1.0)).tolist(), rel=1e-5
    )


def test_transforms_have_torchvisions_names():
    steps = transforms.Compose([transforms.Resize(1), transforms.ToPILImage()])
    assert b"ctorchvision.transforms.transforms\nResize" in saved(mt, steps)
    assert b"ctorchvision.transforms.functional\nInterpolationMode" in saved(mt, steps)
    assert crossed(steps, mt, mt)(mt.ones(1, 2, 2)).getpixel((0, 0)) == 255
    stateless = transforms.ToTensor.__new__(transforms.ToTensor)  # as torchvision's is unpickled
    assert stateless(np.full((1, 1), 255, np.uint8)).item() == 1


OLDER_LAYERS = [
    ("Conv2d(2, 2, 3, padding=1)", "padding_mode _reversed_padding_repeated_twice"),
    ("ConvTranspose2d(2, 2, 3)", "padding_mode"),
    ("BatchNorm2d(2)", "track_running_stats num_batches_tracked"),
    ("AvgPool2d(2)", "divisor_override"),
    ("AvgPool3d(2)", "padding ceil_mode count_include_pad divisor_override"),
    ("Upsample(scale_factor=2)", "align_corners recompute_scale_factor"),
    ("LogSoftmax()", "dim"),
    ("GELU()", "approximate"),
    ("Hardswish()", "inplace"),
    ("GRU(4, 3)", "proj_size _flat_weights_names _flat_weights"),
    ("MultiheadAttention(4, 2)", "_qkv_same_embed_dim batch_first kdim vdim"),
    ("TransformerEncoderLayer(4, 2, 4, 0.0)", "activation norm_first activation_relu_or_gelu"),
    ("SmoothL1Loss()", "beta reduction"),
    ("CrossEntropyLoss()", "label_smoothing ignore_index"),
]


@pytest.mark.parametrize(("source", "added"), OLDER_LAYERS)
def test_a_layer_from_before_it_had_these_settings_runs(source, added):
    layer, x = eval(source, vars(torch.nn)), torch.rand(2, 2, 4, 4)
    x = x[0] if source.startswith(("GRU", "Multi", "Transformer")) else x
    count = 3 if "Attention" in source else 2 if "Loss" in source else 1
    inputs = [x, x.flip(-1), x][:count]
    wanted = layer(*inputs)
    state = {name: value for name, value in layer.__dict__.items() if name not in added.split()}
    state["_buffers"] = {k: v for k, v in layer._buffers.items() if k not in added.split()}
    state.pop("_flat_weight_refs", None)  # which PyTorch leaves out too
    old = object.__new__(getattr(mt.nn, type(layer).__name__))
    old.__setstate__(crossed(state, torch, mt))
    assert_same(old(*(mt.tensor(t.numpy()) for t in inputs)), wanted)


def tar_checkpoint(parameter):
    """A matrix over the end of a storage, as PyTorch 0.1 saved a parameter in a dict."""
    one = pickle.dumps(1, 2)
    storage = b"\x80\x02(K\x07U\x03cpuctorch\nFloatStorage\nt." + struct.pack("<q5f", 5, *range(5))
    tensor = b"\x80\x02(K\x09K\x08ctorch\nFloatTensor\nt." + struct.pack("<6q", 2, 2, 2, 1, 2, 0)
    members = {
        "sys_info": pickle.dumps({}, 2),
        "pickle": b"\x80\x02}U\x01wctorch.nn.parameter\nParameter\n" + parameter + b"s.",
        "tensors": one + tensor,
        "storages": one + storage + pickle.dumps([(8, 7, 1, 4)], 2),
    }
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w", format=tarfile.PAX_FORMAT) as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()


CALLED, CREATED = b"U\x019Q\x85R(\x89\x89Ntb", b")\x81(U\x019QNN\x89\x89tb"


@pytest.mark.parametrize("weights_only", [True, False])
@pytest.mark.parametrize("parameter", [CALLED, CREATED])
def test_the_tar_format_opens(parameter, weights_only):
    weight = mt.load(io.BytesIO(tar_checkpoint(parameter)), weights_only=weights_only)["w"]
    assert type(weight) is mt.nn.Parameter and not weight.requires_grad
    assert weight.tolist() == [[1, 3], [2, 4]]


def test_a_damaged_tar_file_is_refused_or_read():
    whole, rng = tar_checkpoint(CALLED), np.random.default_rng(0)
    for length in (600, 1100, 2600, 3600):
        with pytest.raises(mt.serialization.CheckpointError, match="cut off"):
            mt.load(io.BytesIO(whole[:length]))
    for place in rng.choice(np.flatnonzero(np.frombuffer(whole, np.uint8)), 400):
        changed = whole[:place] + rng.bytes(1) + whole[place + 1 :]
        with contextlib.suppress(mt.serialization.CheckpointError):
            mt.load(io.BytesIO(changed))


@pytest.mark.parametrize("new_format", [True, False])
def test_a_zip_of_one_checkpoint_opens(new_format):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.mkdir("run")
        archive.writestr(
            "run/net.pt", saved(mt, mt.ones(2), _use_new_zipfile_serialization=new_format)
        )
        archive.writestr("__MACOSX/run/._net.pt", b"\0\5\26\7")
    assert mt.load(io.BytesIO(file.getvalue())).tolist() == [1, 1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_index_as_windows_saves_it_under_a_tilde(encoding, tmp_path, set_home):
    set_home(tmp_path)
    mt.save({"é": mt.ones(1)}, "~/part.safetensors")
    index = {"metadata": {"total_size": 4}, "weight_map": {"é": "part.safetensors"}}
    text = json.dumps(index, indent=2, ensure_ascii=False)
    (tmp_path / "model.index.json").write_text(text, encoding, newline="\r\n")
    assert mt.load("~/model.index.json")["é"].tolist() == [1]
    assert mt.from_file("~/part.safetensors", size=1, dtype=mt.int64).item() % 8 == 0


@pytest.mark.parametrize(
    "header",
    [
        b'{"weight":[' + b"[]," * 1_000_000 + b"[]]}",
        b'{"__metadata__":{' + b'"":"",' * 500_000 + b'"":""},"a":0}',
        b"{" + b",".join(b'"%d":{}' % n for n in range(300_000)) + b"}",
    ],
    ids=["lists", "metadata", "entries"],
)
def test_a_nonsense_header_is_refused_in_little_memory(header):
    file = io.BytesIO(struct.pack("<Q", len(header)) + header)
    tracemalloc.start()
    try:
        with pytest.raises(mt.serialization.CheckpointError, match="damaged"):
            mt.load(file)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(header)
    finally:
        tracemalloc.stop()


def test_a_save_passes_its_checksums_though_another_thread_writes():
    class Meddling(io.BytesIO):
        def write(self, data):
            thread = threading.Thread(target=weight.add_, args=(1,))
            thread.start(), thread.join()
            return super().write(data)

    weight, file = mt.zeros(300_000), Meddling()
    mt.save(weight, file)
    assert mt.load(io.BytesIO(file.getvalue())).min() > 0
