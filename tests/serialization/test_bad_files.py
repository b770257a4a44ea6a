"""Files that are damaged, are something else, or ask too much."""

import collections
import io
import json
import pickle
import struct
import subprocess
import sys
import zipfile
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import minitorch_plus as mt
from minitorch_plus import serialization
from minitorch_plus.serialization import CheckpointError

HERE = Path(__file__).parent
STORAGE = b"(Vstorage\nctorch\nFloatStorage\nV0\nVcpu\nI4\ntQ"


def archive(pickled, compression=zipfile.ZIP_STORED, **records):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as zipped:
        for name, contents in {"data.pkl": pickled, "data/0": bytes(16), **records}.items():
            zipped.writestr(f"a/{name}", contents)
    return file.getvalue()


def view(offset, size, stride, storage=STORAGE):
    numbers = b"I%d\n(I%d\nt(I%d\nt" % (offset, size, stride)
    return b"ctorch._utils\n_rebuild_tensor_v2\n(" + storage + numbers + b"tR."


def safetensors(header, data=bytes(8)):
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def entry(shape=(2,), offsets=(0, 8), dtype="F32"):
    return {"dtype": dtype, "shape": shape, "data_offsets": offsets}


def saved(obj, **options):
    file = io.BytesIO()
    mt.save(obj, file, **options)
    file.seek(0)
    return file


REFUSED = {
    "empty": b"",
    "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n",
    "HTML page": b"\n<!doctype html><title>404</title>",
    "plain pickle": pickle.dumps({"weights": [1.0, 2.0]}),
    "begins b'Not Found'": b"Not Found",
    "not an index": b'{"error": "Entry not found"}',
    "TorchScript": archive(b"N.", **{"constants.pkl": b")."}),
    "no data.pkl": archive(b"N.").replace(b"data.pkl", b"read.txt"),
    "repeats another": archive(b"N.", **{"data/1": b""}).replace(b"data/1", b"data/0"),
    r"offset 1 .* out of bounds": archive(view(1, 4, 1)),
    r"strides \[2\] .* out of bounds": archive(view(0, 3, 2)),
    "must not be negative": archive(view(3, 2, -1)),
    "16 bytes, not 4000000000000": archive(
        view(0, 1, 1, STORAGE.replace(b"I4", b"I4" + b"0" * 12))
    ),
    "storage '9' is missing": archive(view(0, 1, 1, STORAGE.replace(b"V0", b"V9"))),
    "may not call bytearray": archive(b"cbuiltins\nbytearray\n(I99999999999\ntR."),
    "may not call Tensor": archive(b"ctorch\nTensor\n(I99999999999\ntR."),
    "may not call a builtin": archive(b"c_codecs\nencode\n(Va\nVrot13\ntR."),
    "may not call set": archive(b"cbuiltins\nset\n(" + view(0, 10**12, 0)[:-1] + b"tR."),
    "set the state of a dtype": archive(b"ctorch\nfloat32\n}Vitemsize\nI1\nsb."),
    "set the state of a Tensor": archive(view(0, 1, 1)[:-1] + b"N}V_data\nNs\x86b."),
    "set the state of OrderedDict": archive(b"ccollections\nOrderedDict\n}Va\nNsb."),
    "would replace OrderedDict.keys": archive(
        b"ccollections\nOrderedDict\n)R}Vkeys\ncbuiltins\nset\nsb."
    ),
    "no checkpoint uses": archive(b"(ifractions\nFraction\n."),
    "dtype that is not supported": archive(b"ctorch\nfloat8_e8m0fnu\n."),
    "ends early": archive(b"\x80\x05\x96" + struct.pack("<Q", 1 << 50)),
    "nesting is past the limit of 1000": archive(b")" + b"\x85" * 100_000 + b"."),
    "its nesting is past": archive(b"]" * 5000 + b"a" * 4999 + b"."),
    "nesting is past the": archive(b"(" * 100_000),
    "nested tuples": archive(b"}N" + b"2\x86" * 80 + b"Ns."),
    "builds is past the limit": archive(
        view(0, 10**12, 0, STORAGE.replace(b"Float", b"Int"))[:-3] + b"\x89N(Vneg\n\x88dtR."
    ),
    "past the limit of 100 times": archive(bytes(17 << 20), zipfile.ZIP_DEFLATED),
    "past the limit of 100000000": struct.pack("<Q", 1 << 36) + b"{}",
    "nested too deeply": safetensors(b'{"a":' + b"[" * 100_000),
    "appears twice": safetensors(b'{"a": 1, "a": 2}'),
    "can't be 8 bytes": safetensors({"a": entry(shape=[1 << 40])}),
    "overlaps": safetensors({"a": entry(), "b": entry()}),
    "follows a gap": safetensors({"a": entry([1], [4, 8])}),
    "4 bytes follow": safetensors({"a": entry([1], [0, 4])}),
    "cut off": safetensors({"a": entry([1 << 40], [0, 1 << 42])}),
    "unsupported dtype 'F4'": safetensors({"a": entry(dtype="F4")}),
    "entry for 'a'": safetensors({"a": entry(shape=[-2])}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_refused_for_what_it_is(message):
    with pytest.raises(CheckpointError, match=message):
        mt.load(io.BytesIO(REFUSED[message]))


def test_the_files_above_are_sound_but_for_their_flaws():
    assert mt.load(io.BytesIO(archive(view(1, 2, 2)))).tolist() == [0, 0]
    assert mt.load(io.BytesIO(safetensors({"a": entry()})))["a"].tolist() == [0, 0]


def test_the_limits_leave_room_for_real_files():
    nested, cycle = [], []
    for _ in range(200):
        nested = [nested]
    cycle.append(cycle)
    loaded = mt.load(saved([nested, tuple(range(50_000)), cycle]))
    assert loaded[:2] == [nested, tuple(range(50_000))] and loaded[2][0] is loaded[2]


@pytest.mark.parametrize("name", ["zip.pt", "legacy.pt", "flat.safetensors"])
def test_a_file_cut_anywhere_is_called_cut_off(name):
    whole = (HERE / "files" / name).read_bytes()
    for length in [*range(16, len(whole), 7), len(whole) - 1]:
        with pytest.raises(CheckpointError, match="cut off"):
            mt.load(io.BytesIO(whole[:length]))


def test_no_flipped_bit_in_a_zip_file_changes_a_result():
    whole = saved({"w": mt.arange(3.0), "n": 5}).getvalue()
    for position in range(len(whole)):
        flipped = bytearray(whole)
        flipped[position] ^= 1 << position % 8
        try:
            loaded = mt.load(io.BytesIO(flipped))
        except CheckpointError:
            continue
        assert (loaded["w"].tolist(), loaded["n"]) == ([0, 1, 2], 5)


def test_sparse_indices_are_checked():
    sparse = mt.sparse_coo_tensor([[1, 0]], [1.0, 2.0], (2,))
    sparse._data.coalesced = True
    assert not mt.load(saved(sparse)).is_coalesced()
    sparse._indices()[0, 0] = 9
    with pytest.raises(CheckpointError, match="9"):
        mt.load(saved(sparse))


@pytest.mark.parametrize("name", ["../a.pt", "sub/../../a.pt", "..\\a.pt", "{root}/a.pt"])
def test_a_shard_cannot_lie_outside_the_folder(tmp_path, name):
    mt.save({"w": mt.ones(1)}, tmp_path / "a.pt")
    index = tmp_path / "model" / "index.json"
    (index.parent / "sub").mkdir(parents=True)
    index.write_text(json.dumps({"weight_map": {"w": name.format(root=tmp_path)}}))
    with pytest.raises(CheckpointError, match="outside its folder"):
        mt.load(index)


def test_missing_and_circular_shards_are_named(tmp_path):
    index = tmp_path / "index.json"
    index.write_text(json.dumps({"weight_map": {"a": "1.bin", "b": "2.bin"}}))
    with pytest.raises(FileNotFoundError, match=r"1\.bin, 2\.bin"):
        mt.load(index)
    index.write_text(json.dumps({"weight_map": {"a": "index.json"}}))
    with pytest.raises(CheckpointError, match="should be a shard"):
        mt.load(index)


@pytest.mark.parametrize("zipped", [True, False])
def test_a_file_runs_code_only_when_trusted(capsys, monkeypatch, zipped):
    class Greeting:
        def __reduce__(self):
            return print, ("ran",)

    contents = saved(Greeting(), _use_new_zipfile_serialization=zipped).getvalue()
    assert serialization.get_unsafe_globals_in_checkpoint(io.BytesIO(contents)) == [
        "builtins.print"
    ]
    with pytest.raises(pickle.UnpicklingError, match=r"builtins\.print"):
        mt.load(io.BytesIO(contents))
    monkeypatch.setenv("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
    with pytest.raises(pickle.UnpicklingError):
        mt.load(io.BytesIO(contents), weights_only=True)
    assert capsys.readouterr().out == ""
    mt.load(io.BytesIO(contents))
    assert capsys.readouterr().out == "ran\n"


def test_safe_globals_last_as_long_as_they_should():
    serialization.add_safe_globals([Fraction])
    try:
        with serialization.safe_globals([Fraction, collections.deque]):
            assert mt.load(saved(collections.deque([Fraction(1, 3)])))[0] == Fraction(1, 3)
        assert serialization.get_safe_globals() == [Fraction]
    finally:
        serialization.clear_safe_globals()
    with pytest.raises(pickle.UnpicklingError, match="Fraction"):
        mt.load(saved(Fraction(1, 3)))
    with serialization.safe_globals([(divmod, "fractions.Fraction")]):
        assert mt.load(saved(Fraction(7, 3))) == (2, 1)


def test_numpys_objects_can_be_allowed():
    allowed = [np.float64(0).__reduce__()[0], np.zeros(1).__reduce__()[0], np.dtype, np.ndarray]
    with serialization.safe_globals(allowed):
        number, array = mt.load(saved([np.float64(0.5), np.arange(2)]))
    assert (type(number), number, array.tolist()) == (np.float64, 0.5, [0, 1])


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_seeded_mutations_give_only_clean_errors():
    command = [sys.executable, str(HERE / "fuzz_readers.py"), "0", "1500"]
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=300, cwd=HERE.parents[1]
    )
    assert result.returncode == 0, result.stderr[-3000:]
    counts = json.loads(result.stdout)
    assert counts["loaded"] > 30 and counts["refused"] > 750
