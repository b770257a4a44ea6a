"""Compiled kernels on disk: found again, never stale, and never worth an error."""

import importlib
import io
import itertools
import os
import pkgutil
import subprocess
import sys

import numpy as np
import pytest

from minitorch_plus._kernels import cpu, threads
from minitorch_plus._kernels.cpu import tile
from minitorch_plus._kernels.cpu.language import Int, OutFloats, Value
from minitorch_plus._kernels.cpu.runtime import compiler, disk_cache, entry, host, notice
from minitorch_plus._kernels.cpu.runtime.fingerprint import _describe, fingerprint
from minitorch_plus._kernels.cpu.runtime.kernel import Kernel

OFFSET = 0.0
KEY, OTHER = b"a" * 32, b"b" * 32


@pytest.fixture
def folder(tmp_path, monkeypatch):
    entry.runtime()
    monkeypatch.setenv("MINITORCH_KERNEL_CACHE", str(tmp_path))
    return disk_cache.folder()


@pytest.fixture
def compiled(folder, monkeypatch):
    """Grows by one with each compilation."""
    waits = []
    monkeypatch.setattr(notice, "count_wait", waits.append)
    return waits


def answer(number):
    def body(task: Int, y: OutFloats):
        y[0] = number + OFFSET

    y = np.zeros(1, np.float32)
    Kernel(body)(1, y)
    return y.item()


def test_a_second_process_records_nothing_and_loads_nothing_heavy(folder):
    program = """if True:
        import sys
        import minitorch_plus as torch
        from minitorch_plus._kernels.cpu.language.trace import Trace
        torch.set_num_threads(2)
        x = torch.ones(300, 300)
        print((x.relu() @ x).unique().item(), hasattr(Trace, "current"), "ml_dtypes" in sys.modules)
    """
    outputs = [subprocess.check_output([sys.executable, "-c", program], text=True) for _ in "12"]
    assert outputs == ["300.0 True False\n", "300.0 False False\n"]


def test_a_users_kernel_follows_its_closure_and_its_globals(compiled, monkeypatch):
    assert [answer(1.0), answer(2.0), answer(1.0), len(compiled)] == [1, 2, 1, 2]
    monkeypatch.setitem(globals(), "OFFSET", 10.0)
    assert answer(1.0) == 11


def test_each_of_our_kernels_has_a_fingerprint():
    names = [found.name for found in pkgutil.walk_packages(cpu.__path__, f"{cpu.__name__}.")]
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    functions = {value.function for value in values if isinstance(value, Kernel)}
    assert len(functions) > 20
    for function in functions:
        assert _describe(function, {})  # or it raises, and names what it can't vouch for


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [
        (host, "vector_width", lambda: 4),
        (tile, "loop", tile.Variable),
        (Value, "__add__", Value.__mul__),
    ],
)
def test_a_change_to_anything_in_reach_changes_the_fingerprint(monkeypatch, owner, name, value):
    root = tile.multiply_tile
    before = fingerprint(root)
    monkeypatch.setattr(owner, name, value)
    assert fingerprint(root) != before
    monkeypatch.undo()
    assert fingerprint(root) == before is not None


def test_the_key_holds_the_processor_and_llvms_version(monkeypatch):
    keys = {compiler._key("code"), compiler._key("other code")}
    monkeypatch.setattr(compiler.llvm, "llvm_version_info", (1, 0, 0))
    keys.add(compiler._key("code"))
    monkeypatch.setattr(compiler.llvm, "get_host_cpu_name", lambda: "another")
    host.cpu.cache_clear()
    keys.add(compiler._key("code"))
    host.cpu.cache_clear()
    assert len(keys - {None}) == 4


def test_constants_that_compare_equal_are_told_apart():
    formulas = [("mul", ("x", zero)) for zero in (0, 0.0, -0.0, False, "0")]
    assert len(set(map(fingerprint, formulas))) == 5
    assert fingerprint(threads.get_num_threads) is None  # it asks the system


@pytest.mark.parametrize("damage", [lambda b: b[:-9], lambda b: b"", lambda b: b[:99] + b[100:]])
def test_a_damaged_entry_costs_one_compilation(folder, compiled, damage):
    answer(3.0)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [answer(3.0), answer(3.0), len(compiled)] == [3, 3, 2]


def test_an_entry_is_read_only_if_it_is_private_and_under_its_own_key(folder, monkeypatch):
    disk_cache.write(KEY, b"code")
    (path,) = folder.iterdir()
    assert [place.stat().st_mode & 0o777 for place in (folder, path)] == [0o700, 0o600]
    os.link(path, folder / f"{OTHER.hex()}.kernel")
    assert [disk_cache.read(KEY), disk_cache.read(OTHER)] == [b"code", None]
    for place in path, folder:
        place.chmod(0o777)
        assert disk_cache.read(KEY) is None
        place.chmod(0o700)
    stranger = os.getuid() + 1
    folder.rename(folder.with_name(f"kernels-{stranger}"))
    monkeypatch.setattr(os, "getuid", lambda: stranger)
    assert disk_cache.read(KEY) is None


def test_the_cache_keeps_what_was_used_last(folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 3 * disk_cache.BLOCK_BYTES)
    (folder / "notes.txt").touch()
    for number in range(9):
        monkeypatch.setattr(disk_cache, "_writes", itertools.count())
        disk_cache.write(bytes([number]), b"code")
        os.utime(folder / f"{number:02}.kernel", (number, number))
        assert disk_cache.read(b"\0") == b"code"
    assert {path.stem for path in folder.iterdir()} == {"00", "07", "08", "notes"}


def test_where_the_cache_is_and_that_it_can_be_done_without(
    tmp_path, compiled, monkeypatch, set_home
):
    (tmp_path / "file").touch()
    set_home(tmp_path / "absent")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    for chosen in "off", "", str(tmp_path / "file"):
        monkeypatch.setenv("MINITORCH_KERNEL_CACHE", chosen)
        assert answer(4.0) == 4
    assert len(compiled) == 3 and not (tmp_path / "absent").exists()
    monkeypatch.delenv("MINITORCH_KERNEL_CACHE")
    set_home(tmp_path)
    assert disk_cache.folder().parent == tmp_path / ".cache/minitorch_plus"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    assert disk_cache.folder().parent == tmp_path / "caches/minitorch_plus"


@pytest.mark.parametrize("watched", [True, False])
def test_a_long_wait_is_explained_once_to_someone_who_watches(monkeypatch, watched):
    stream = io.StringIO()
    stream.isatty = lambda: watched
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(notice, "_waited", 0.0)
    notice.count_wait(0.3)
    assert not stream.getvalue()
    for _ in range(5):
        notice.count_wait(0.3)
    assert stream.getvalue().count("compiling kernels") == watched
