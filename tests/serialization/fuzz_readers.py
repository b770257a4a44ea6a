"""Loads seeded mutations of our own files under a memory cap, and fails on any unclean error.

python tests/serialization/fuzz_readers.py SEED COUNT
"""

import collections
import io
import json
import os
import random
import resource
import shutil
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

import minitorch_plus as mt

HEADROOM = 1 << 29
EXTREMES = [
    b"\0" * 4,
    b"\xff" * 4,
    b"\xff\xff\xff\x7f",
    b"\xff" * 7 + b"\x7f",
    b"99999999999",
    b"-1",
]


def saved(obj, **options):
    file = io.BytesIO()
    mt.save(obj, file, **options)
    return file.getvalue()


def rich_object():
    x = mt.arange(6.0).reshape(2, 3)
    x.note = "a"
    return [
        mt.nn.Linear(2, 1).state_dict(keep_vars=True),
        (x, x.t()[1:], x.to(mt.uint16), x.to_sparse()),
        mt.quantize_per_tensor(x, 0.5, 1, mt.qint8),
        mt.quantize_per_channel(x, mt.ones(2), mt.tensor([0, 1]), 0, mt.quint8),
        {"size": x.shape, "on": x.device, "plain": ({1}, b"a", bytearray(b"b"), 1j)},
    ]


def mutated(contents, draw):
    changed = bytearray(contents)
    for _ in range(draw.choice([1, 1, 2, 4])):
        at, other = (draw.randrange(len(changed) or 1) for _ in range(2))
        extreme = draw.choice(EXTREMES)
        start, stop, replacement = draw.choice(
            [
                (at, at + 1, draw.randbytes(1)),
                (at, at + 1, bytes([draw.randrange(8)])),
                (at, at + len(extreme), extreme),
                (at, at + 2, b"J" + extreme[:4]),
                (at, at + draw.randrange(20), b""),
                (at, at, changed[other : other + draw.randrange(30)]),
            ]
        )
        changed[start:stop] = replacement
    return bytes(changed)


def rezipped(contents, edit, compression=zipfile.ZIP_STORED):
    """With new checksums, so that a change to the pickle gets as far as the unpickler."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(contents)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            record = edit(old.read(name)) if name.endswith(".pkl") else old.read(name)
            new.writestr(zipfile.ZipInfo(name), record, compression)
    return file.getvalue()


def touch(obj, seen):
    """Reads every element that was loaded, which would crash if a view lay outside its memory."""
    if id(obj) in seen:
        return
    seen.add(id(obj))
    if isinstance(obj, mt.Tensor) and obj.numel() < 10_000 and max(obj.shape, default=0) < 10_000:
        obj.to_dense() if obj.is_sparse else obj.dequantize() if obj.is_quantized else obj.clone()
    elif isinstance(obj, dict | list | tuple):
        for item in dict.values(obj) if isinstance(obj, dict) else obj:
            touch(item, seen)


def fuzz(seed, count, folder):
    zipped, newer = saved(rich_object()), saved(rich_object(), pickle_protocol=5)
    shutil.copytree(Path(__file__).parent / "files", folder, dirs_exist_ok=True)
    originals = [path.read_bytes() for path in sorted(folder.iterdir())]
    originals += [zipped, rezipped(zipped, bytes, zipfile.ZIP_DEFLATED)]
    originals += [saved(rich_object(), _use_new_zipfile_serialization=False)]
    for contents in originals:  # so that all is imported before the cap
        (folder / "case").write_bytes(contents)
        touch(mt.load(folder / "case"), set())
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    resource.setrlimit(resource.RLIMIT_AS, (in_use + HEADROOM,) * 2)
    warnings.simplefilter("error", RuntimeWarning)
    counts = collections.Counter()
    for case in range(count):
        draw = random.Random(f"{seed} {case}")
        if case % 3:
            contents = mutated(draw.choice(originals), draw)
        else:
            contents = rezipped(draw.choice([zipped, newer]), lambda p, d=draw: mutated(p, d))
        (folder / "case").write_bytes(contents)
        try:
            touch(mt.load(folder / "case", mmap=draw.random() < 0.2), set())
            counts["loaded"] += 1
        except (mt.serialization.CheckpointError, FileNotFoundError) as error:
            assert "memory" not in str(error).lower().replace("memoryview", ""), (case, error)
            counts["refused"] += 1
        except Exception as error:
            raise AssertionError(f"seed {seed}, case {case}") from error
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        print(json.dumps(fuzz(int(sys.argv[1]), int(sys.argv[2]), Path(temporary))))
