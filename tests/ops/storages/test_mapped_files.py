import multiprocessing
import subprocess
import sys

import numpy as np
import pytest

import minitorch_plus as mt


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "raw.bin"
    floats, longs = np.arange(4, dtype="<f4"), np.array([-5, 7], dtype="<i8")
    path.write_bytes(bytes(5003) + floats.tobytes() + longs.tobytes() + b"\x80\x3f")
    return path


def test_a_shared_file_is_made_and_written_and_a_private_one_is_not(tmp_path):
    path = tmp_path / "new.bin"
    shared = mt.from_file(path, shared=True, size=3, dtype=mt.int16)
    shared.copy_(mt.tensor([1, 2, 3]))
    private = mt.from_file(path, size=2, dtype=mt.int16).add_(10)
    assert (shared.is_shared(), private.is_shared(), private.tolist()) == (True, False, [11, 12])
    assert np.fromfile(path, "<i2").tolist() == [1, 2, 3]
    assert mt.ShortStorage.from_file(path, False, 3).tolist() == [1, 2, 3]
    with pytest.raises(RuntimeError, match="<6> is smaller"):
        mt.from_file(path, size=2)


def test_tensors_lie_in_one_mapping_that_starts_at_any_offset(path):
    wanted = [(mt.float32, 0, 16), (4, 16, 16), ("bfloat16", 32, 2), (mt.uint8, 3, 0)]
    floats, longs, half, nothing = mt.tensors_from_file(path, wanted, offset=5003)
    assert [t.tolist() for t in (floats, longs, half, nothing)] == [[0, 1, 2, 3], [-5, 7], [1], []]
    assert longs.data_ptr() - floats.data_ptr() == 16
    before = path.read_bytes()
    assert (floats.mul_(2) @ floats).item() == 56
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("part", "offset"),
    [((6, 0, 36), 5003), ((6, -4, 4), 8), ((6, 0, 3), 0), ((99, 0, 4), 0), ((6, 0, 0), 9999)],
)
def test_parts_that_the_file_cannot_hold_are_refused(path, part, offset):
    with pytest.raises(ValueError):
        mt.tensors_from_file(path, [part], offset)


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits")
def test_pinning_locks_the_pages_or_names_the_limit(path):
    program = f"""
import os, resource, minitorch_plus as mt
pin = lambda: mt.tensors_from_file({str(path)!r}, [(0, 0, 5000)], pin=True)[0]
held = pin()
locked = next(line for line in open("/proc/self/status") if line.startswith("VmLck"))
print(held.is_pinned(), held.clone().is_pinned(), int(locked.split()[1]) > 0)
if os.getuid() == 0:  # to whom the limit doesn't apply
    descriptor = os.open({str(path)!r}, os.O_RDONLY)
    pin = lambda: mt.tensors_from_file(f"/proc/self/fd/{{descriptor}}", [(0, 0, 5000)], pin=True)
    import mmap, ctypes
    os.setuid(65534)
resource.setrlimit(resource.RLIMIT_MEMLOCK, (4096, 4096))
pin()
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout.split() == ["True", "False", "True"]
    assert "RLIMIT_MEMLOCK) is 4096 bytes" in result.stderr


def test_sharing_moves_every_view_along():
    base = mt.arange(6.0).reshape(2, 3)
    column, parameter, storage = base[:, 1], mt.nn.Parameter(base), base.storage()
    assert not base.is_shared() and column.share_memory_() is column
    base.add_(1)
    assert base.is_shared() and parameter.is_shared() and storage.is_shared()
    assert (column.tolist(), parameter[1].tolist(), storage[0]) == ([2, 5], [4, 5, 6], 1)
    assert not base.clone().is_shared()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_another_process_writes_to_shared_memory(method):
    layer = mt.nn.Linear(2, 2).share_memory()
    counts, private = mt.zeros(2, 3).t().share_memory_(), mt.zeros(2)
    names = {"layer": layer, "row": counts[1], "private": private}
    writes = "row += 1; private += 1; layer.bias.data.fill_(7)"
    child = multiprocessing.get_context(method).Process(target=exec, args=(writes, names))
    child.start()
    child.join()
    assert counts.tolist() == [[0, 0], [1, 1], [0, 0]]
    assert (layer.bias.tolist(), private.tolist()) == ([7, 7], [0, 0])
