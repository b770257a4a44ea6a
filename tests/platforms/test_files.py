"""A save succeeds whoever has the old file open, or else keeps the new one."""

import errno
import gc
import os
import re
import sys
import tempfile
import threading

import pytest

import minitorch_plus as mt

only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="others don't lock files")


@pytest.fixture(params=["模型 é.pt", "old.safetensors"])
def path(tmp_path, request):
    mt.save({"w": mt.ones(5000)}, tmp_path / request.param)
    return tmp_path / request.param


def held(path):
    return mt.load(path)["w"].unique().tolist()


def test_a_named_temporary_file_is_saved_to_and_still_goes_away(tmp_path):
    with tempfile.NamedTemporaryFile(dir=tmp_path) as file:
        for size in (9, 2):
            mt.save(mt.arange(size), file.name)
            assert mt.load(file.name).tolist() == list(range(size))
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_is_open_is_replaced(path):
    with open(path, "rb"):
        mt.save({"w": mt.zeros(3)}, path)
    assert held(path) == [0] and list(path.parent.iterdir()) == [path]


def test_a_mapped_file_is_replaced_and_its_tensors_stay_as_they_were(path):
    mapped = mt.load(path, mmap=True)
    mt.save({"w": mapped["w"] + 1}, path)
    assert (held(path), mapped["w"].unique().tolist()) == ([2], [1])
    del mapped
    gc.collect()
    mt.save({"w": mt.zeros(3)}, path)
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_cannot_be_put_in_place_is_kept(path, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EBUSY, "it is a mount point")

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr("minitorch_plus.serialization._files.in_use.PAUSES", ())
    with pytest.raises(OSError, match="mount point") as caught:
        mt.save({"w": mt.zeros(3)}, path)
    assert (held(path), held(re.search("kept as (.*)", str(caught.value))[1])) == ([1], [0])


@only_on_windows
def test_a_save_waits_for_a_scanner(path):
    import _winapi

    scanner = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    threading.Timer(0.5, _winapi.CloseHandle, [scanner]).start()
    mt.save({"w": mt.zeros(3)}, path)
    assert held(path) == [0] and list(path.parent.iterdir()) == [path]


@only_on_windows
def test_what_another_library_has_mapped_is_not_written_over(path, monkeypatch):
    import mmap

    monkeypatch.setattr("minitorch_plus.serialization._files.in_use.PAUSES", [0] * 8)
    before = path.read_bytes()
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        with pytest.raises(PermissionError) as caught:
            mt.save({"w": mt.zeros(3)}, path)
        assert mapped[:] == before
    assert held(re.search("kept as (.*)", str(caught.value))[1]) == [0]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        mt.load(tmp_path / "absent.pt")
