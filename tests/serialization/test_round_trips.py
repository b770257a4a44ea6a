"""What one library saves, both load."""

import collections
import gzip
import io
import json
import os
import pickle
import threading
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
import torch
from oracle import assert_same

import minitorch_plus as mt
from minitorch_plus.serialization._files import checksums, host_bytes, reading

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LEGACY = {"_use_new_zipfile_serialization": False}
PAIRS = [(mt, mt), (mt, torch), (torch, mt)]
FILES = Path(__file__).parent / "files"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "checkpoint.pt"


@pytest.fixture(params=PAIRS, ids=lambda pair: f"{pair[0].__name__}-{pair[1].__name__}")
def pair(request):
    return request.param


def raw(tensor, lib):
    return str(tensor.dtype), tuple(tensor.shape), tensor.contiguous().view(lib.uint8).tolist()


def test_every_dtype_keeps_its_bits(pair, path):
    writer, reader = pair
    names = [k._name for k in mt.ENUM_TO_DTYPE.values() if not k._name.startswith("q")]
    bits = writer.arange(64, dtype=writer.uint8).reshape(2, 32) * 3
    tensors = {
        n: (bits % 2 if n == "bool" else bits).clone().view(getattr(writer, n)) for n in names
    }
    writer.save(tensors, path)
    loaded = reader.load(path)
    assert [raw(loaded[n], reader) for n in names] == [raw(tensors[n], writer) for n in names]


@pytest.mark.parametrize("options", [{}, LEGACY])
@pytest.mark.parametrize("seed", range(3))
def test_random_views_keep_their_strides_and_ties(pair, path, options, seed):
    writer, reader = pair
    random, base = np.random.default_rng(seed), writer.arange(200.0)
    views = [
        base.as_strided(*random.integers(0, 5, (2, ndim)).tolist(), int(random.integers(50)))
        for ndim in random.integers(0, 5, 12)
    ]
    writer.save([base, *views], path, **options)
    loaded_base, *loaded = reader.load(path)
    base.neg_(), loaded_base.neg_()
    assert [(t.shape, t.tolist()) for t in loaded] == [(t.shape, t.tolist()) for t in views]


@pytest.mark.parametrize("reader", [mt, torch])
def test_views_as_other_dtypes_stay_tied(reader, path):
    base = mt.zeros(2)
    mt.save(
        [base, base.view(mt.int32), base.view(mt.uint16), mt.zeros(0), mt.zeros(0).long()], path
    )
    floats, integers, halves, *empties = reader.load(path)
    floats.fill_(1)
    assert (integers.tolist(), halves.tolist()) == ([0x3F800000] * 2, [0, 0x3F80] * 2)
    assert [t.dtype for t in empties] == [reader.float32, reader.int64]


def test_plain_objects_and_the_librarys_own_come_back(pair, path):
    def objects(lib):
        own = [
            lib.Size([2]),
            lib.bfloat16,
            lib.device("cuda:1"),
            lib.strided,
            lib.per_tensor_affine,
        ]
        plain = (None, 2**70, 1j, "é", b"\xff", bytearray(b"a"), {1}, collections.Counter("aab"))
        return {"own": own, 5: plain}

    writer, reader = pair
    writer.save(objects(writer), path)
    assert repr(reader.load(path)) == repr(objects(reader))


def test_named_results_keep_their_fields(pair, path):
    writer, reader = pair
    writer.save(writer.tensor([3, 9, 5]).topk(2), path)
    best = reader.load(path, weights_only=False)
    assert (best.values.tolist(), best.indices.tolist()) == ([9, 5], [1, 2])


def test_empty_bytes_pass_pytorchs_allow_list(path):
    mt.save([b""], path)
    assert torch.load(path) == mt.load(path) == [b""]


def test_parameters_buffers_attributes_and_storages_come_back(pair, path):
    writer, reader = pair
    marked, tagged = writer.nn.Parameter(writer.ones(2)), writer.ones(2, requires_grad=True)
    marked.decay, tagged.note = False, "x"
    buffer = writer.nn.Buffer(writer.ones(1), persistent=False)
    writer.save([marked, marked, tagged, buffer, tagged * 2, tagged.detach().storage()], path)
    marked, again, tagged, buffer, product, storage = reader.load(path)
    assert type(marked) is reader.nn.Parameter and marked is again and marked.decay is False
    assert type(tagged) is reader.Tensor and tagged.requires_grad and tagged.note == "x"
    assert isinstance(buffer, reader.nn.Buffer) and not buffer.persistent
    assert product.is_leaf and product.requires_grad and product.tolist() == [2, 2]
    assert storage.fill_(5).tolist() == tagged.tolist() == [5, 5]


class Measured(mt.Tensor):
    pass


def test_a_subclass_of_tensor_needs_allowing_and_keeps_its_class(path, monkeypatch):
    monkeypatch.setattr(Measured, "__module__", "fractions")
    monkeypatch.setattr("fractions.Measured", Measured, raising=False)
    length = mt.ones(2).as_subclass(Measured)
    length.unit = "m"
    mt.save(length, path)
    with pytest.raises(pickle.UnpicklingError, match="Measured"):
        mt.load(path)
    with mt.serialization.safe_globals([Measured]):
        loaded = mt.load(path)
    assert (type(loaded), loaded.unit, loaded.tolist()) == (Measured, "m", [1, 1])


@pytest.mark.parametrize("options", [{}, LEGACY])
def test_sparse_and_quantised_tensors_come_back(pair, path, options):
    writer, reader = pair
    x = writer.tensor([[0.0, 1.5, 0.0], [-2.0, 0.0, 3.0]])
    whole = writer.quantize_per_tensor(x, 0.5, 3, writer.quint8)
    scales = writer.tensor([0.5, 0.25, 1.0])
    channels = writer.quantize_per_channel(x, scales, writer.tensor([0, 1, 2]), 1, writer.qint8)
    repeated = writer.sparse_coo_tensor([[1, 1]], [[1.0], [2.0]], (2, 1))
    writer.save([x.to_sparse(), repeated, whole.t()[1:], channels], path, **options)
    sparse, repeated, whole, channels = reader.load(path)
    assert sparse.is_coalesced() and sparse.to_dense().tolist() == x.tolist()
    assert not repeated.is_coalesced() and repeated.to_dense().tolist() == [[0], [3]]
    assert whole.dequantize().tolist() == x.t()[1:].tolist() and whole.q_zero_point() == 3
    assert channels.dequantize().tolist() == x.tolist() and channels.q_per_channel_axis() == 1


def test_pytorchs_lazy_signs_and_compressed_layouts_are_resolved(path):
    z, x = torch.tensor([1 + 2j, -3j]), torch.tensor([[0.0, 1.0], [0.0, 0.0], [2.0, 3.0]])
    torch.save([z.conj(), x.to_sparse_csr(), x.to_sparse_csc()], path)
    conjugate, by_rows, by_columns = mt.load(path)
    assert_same([conjugate, by_rows.to_dense(), by_columns.to_dense()], [z.conj(), x, x])
    torch.save(z.conj().imag, path)
    assert mt.load(path).tolist() == [-2, 3]


def test_a_generator_goes_on_where_it_stopped(pair, path):
    writer, reader = pair
    generator = writer.Generator().manual_seed(3)
    writer.rand(5, generator=generator)
    writer.save(generator, path)
    with reader.serialization.safe_globals([reader.Generator]):
        loaded = reader.load(path)
    expected = writer.rand(4, generator=generator).tolist()
    assert reader.rand(4, generator=loaded).tolist() == expected


@pytest.mark.parametrize("trusted", [True, False])
def test_a_whole_model_crosses(pair, path, trusted):
    writer, reader = pair
    layers = ["Linear", "LayerNorm", "GELU", "Sequential"]
    model = writer.nn.Sequential(writer.nn.Linear(3, 4), writer.nn.LayerNorm(4), writer.nn.GELU())
    model.finish = writer.nn.functional.gelu
    writer.save(model, path)
    allowed = [getattr(reader.nn, name) for name in layers] + [reader.nn.functional.gelu]
    with reader.serialization.safe_globals([] if trusted else allowed):
        loaded = reader.load(path, weights_only=not trusted)
    assert type(loaded) is reader.nn.Sequential and loaded.finish is reader.nn.functional.gelu
    expected = model(writer.ones(1, 3)).tolist()
    np.testing.assert_allclose(loaded(reader.ones(1, 3)).tolist(), expected, atol=1e-5)


def test_every_layer_optimizer_and_scheduler_is_written_under_pytorchs_name(path):
    spaces = [(mt.nn, torch.nn), (mt.optim, torch.optim)]
    spaces.append((mt.optim.lr_scheduler, torch.optim.lr_scheduler))
    classes = [
        (getattr(ours, name), getattr(theirs, name))
        for ours, theirs in spaces
        for name in ours.__all__
        if isinstance(getattr(theirs, name, None), type)
    ]
    ours, theirs = map(list, zip(*classes, strict=True))
    mt.save(ours, path)
    with torch.serialization.safe_globals(theirs):
        assert torch.load(path) == theirs
    torch.save(theirs, path)
    assert mt.load(path, weights_only=False) == ours and len(ours) > 100


def edited(path, edit):
    with zipfile.ZipFile(path) as archive:
        records = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in records.items():
            archive.writestr(name, edit(name.removeprefix("archive/"), contents))


@pytest.mark.parametrize(
    "rule",
    ["cpu", mt.device("cpu"), {"cuda:1": "cpu"}, lambda s, _: s, lambda s, _: s.cpu().clone()],
)
def test_a_file_from_a_gpu_needs_a_map_location(path, rule):
    mt.save(mt.arange(3), path)
    edited(path, lambda _, contents: contents.replace(b"\3\0\0\0cpu", b"\6\0\0\0cuda:1"))
    assert mt.load(path, rule).tolist() == [0, 1, 2]
    with pytest.raises(RuntimeError, match=r"saved on 'cuda:1'.*map_location='cpu'"):
        mt.load(path, lambda storage, location: None)


def test_a_big_endian_file_is_swapped(path):
    mt.save(mt.tensor([1 + 2j]), path)
    swapped = {"byteorder": b"big", "data/0": np.array([1, 2], ">f4").tobytes()}
    edited(path, swapped.get)
    assert mt.load(path).tolist() == [1 + 2j]


@pytest.mark.parametrize("name", ["zip.pt", "legacy.pt", "flat.safetensors", "sharded.index.json"])
@pytest.mark.parametrize("mmap", [False, True])
def test_files_saved_by_earlier_versions_still_open(name, mmap):
    loaded = mt.load(FILES / name, mmap=mmap)
    assert {key: (str(t.dtype), t.tolist()) for key, t in loaded.items()} == {
        "weight": ("torch.float32", [[0, 1, 2], [3, 4, 5]]),
        "column": ("torch.float32", [1, 4]),
        "half": ("torch.bfloat16", [1.5, -2]),
        "steps": ("torch.int64", 7),
    }


@pytest.mark.parametrize(
    ("name", "options"), [("a.pt", {}), ("a.pt", LEGACY), ("a.safetensors", {})]
)
def test_a_mapped_file_is_not_read_or_written_and_can_be_saved_over(tmp_path, name, options):
    path = tmp_path / name
    mt.save({"w": mt.full((5000,), 7, dtype=mt.uint8)}, path, **options)
    mapped = mt.load(path, mmap=True)["w"]
    with open(path, "r+b") as file:
        file.seek(path.read_bytes().index(b"\7" * 5000))
        file.write(b"\11")
    assert mapped[0].item() == 9 and (options or mapped.data_ptr() % 64 == 0)
    before = path.read_bytes()
    mapped.add_(1)
    assert path.read_bytes() == before
    mt.save({"w": mapped}, path)
    assert mt.load(path)["w"].tolist() == mapped.tolist() == [10] + [8] * 4999


def test_streams_wrappers_and_pipes_work(tmp_path):
    stream = io.BytesIO()
    stream.write(b"prefix")
    for value in (1, 2):
        mt.save(mt.tensor(value), stream, **LEGACY)
    mt.save(mt.tensor(3), stream)
    stream.seek(6)
    assert [mt.load(stream).item() for _ in range(3)] == [1, 2, 3]
    with pytest.raises(EOFError):
        mt.load(stream)
    with gzip.open(tmp_path / "a.gz", "wb") as file:
        mt.save(mt.tensor(4), file)
    with gzip.open(tmp_path / "a.gz") as file:
        assert mt.load(file).item() == 4
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=mt.save, args=(mt.tensor(5), tmp_path / "pipe")).start()
    assert mt.load(tmp_path / "pipe").item() == 5


def test_records_that_threads_share_are_read_and_checked(path, monkeypatch):
    monkeypatch.setattr(reading, "SHARE", 1000)
    monkeypatch.setattr(reading, "STEP", 300)
    tensors = [mt.arange(n) for n in (2000, 0, 3, 125, 777)]
    mt.save(tensors, path)
    contents = bytearray(path.read_bytes())
    edited(path, lambda _, same: same)
    for file in (path, io.BytesIO(contents)):
        assert [t.tolist() for t in mt.load(file)] == [t.tolist() for t in tensors]
    contents[9000] ^= 1
    with pytest.raises(RuntimeError, match="checksum of record 'data/0'"):
        mt.load(io.BytesIO(contents))


def test_checksums_of_parts_join_to_that_of_the_whole():
    random = np.random.default_rng(0)
    for lengths in random.integers(0, 3000, (30, 2)):
        a, b = (random.bytes(n) for n in lengths)
        assert checksums.joined_crc(zlib.crc32(a), zlib.crc32(b), len(b)) == zlib.crc32(a + b)


def test_records_with_64_bit_sizes_stay_aligned(path, monkeypatch):
    monkeypatch.setattr("minitorch_plus.serialization._formats.pytorch_zip._LARGE", 10)
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    mt.save([mt.arange(5), mt.ones(3)], path)
    monkeypatch.undo()
    for lib in (mt, torch):
        loaded = lib.load(path, mmap=True)
        assert [(t.tolist(), t.data_ptr() % 64) for t in loaded] == [([*range(5)], 0), ([1] * 3, 0)]


def test_safetensors_has_every_name_in_full(tmp_path, monkeypatch):
    library = pytest.importorskip("safetensors.torch")
    monkeypatch.setattr(host_bytes, "PIECE", 20)
    path = tmp_path / "a.safetensors"

    def tensors(lib):
        grid = lib.arange(60.0).reshape(3, 4, 5)
        odd = {"flag": lib.tensor(True), "none": lib.zeros(0, 2), "z": lib.tensor([1j])}
        return {"grid": grid, "tied": grid, "turned": grid.permute(2, 0, 1)[::2], **odd}

    mt.save(tensors(mt), path)
    theirs = library.load_file(path)
    assert_same(mt.load(path), tensors(torch))
    assert_same(tensors(mt), {key: theirs[key] for key in tensors(mt)})
    for unfit in ([mt.ones(1)], {"epoch": 3}, {1: mt.ones(1)}, {"s": mt.eye(2).to_sparse()}):
        with pytest.raises(ValueError, match="safetensors"):
            mt.save(unfit, path)


def test_shards_may_be_zip_files_behind_links(tmp_path):
    (tmp_path / "model").mkdir()
    mt.save({"b": mt.tensor(2), "a": mt.tensor(1)}, tmp_path / "blob")
    (tmp_path / "model/1.bin").symlink_to("../blob")
    (tmp_path / "model/index").write_text(json.dumps({"weight_map": {"a": "1.bin", "b": "1.bin"}}))
    assert [t.item() for t in mt.load(tmp_path / "model/index").values()] == [1, 2]
