import os
import signal
import subprocess
import sys
import threading
import tracemalloc

import pytest

import minitorch_plus as mt

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses Unix's limits and permissions")


@pytest.fixture(params=["old.pt", "old.safetensors"])
def path(tmp_path, request):
    mt.save({"w": mt.ones(2)}, tmp_path / request.param)
    return tmp_path / request.param


@pytest.fixture(params=["nameless", "named", "no hard links"])
def temporary_kind(request, monkeypatch):
    def forbidden(*args, **kwargs):
        raise PermissionError

    if request.param == "named":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    elif request.param == "no hard links":
        monkeypatch.setattr(os, "link", forbidden)


def assert_untouched(path):
    assert mt.load(path)["w"].tolist() == [1, 1]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("action", "status"), [("SIG_DFL", -signal.SIGXFSZ), ("SIG_IGN", 1)])
def test_the_old_file_outlives_a_kill_or_a_full_disk_in_mid_save(path, action, status):
    program = f"""
import resource, signal, minitorch_plus as mt
signal.signal(signal.SIGXFSZ, signal.{action})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
mt.save({{"w": mt.zeros(100_000)}}, {str(path)!r})
"""
    result = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, text=True)
    assert result.returncode == status
    assert status < 0 or "File too large" in result.stderr.splitlines()[-1]
    assert mt.load(path)["w"].tolist() == [1, 1]
    assert sys.platform != "linux" or list(path.parent.iterdir()) == [path]


def test_the_old_file_outlives_an_object_that_cannot_be_saved(path):
    with pytest.raises((TypeError, ValueError), match="lock"):
        mt.save({"w": mt.zeros(2), "lock": threading.Lock()}, path)
    assert_untouched(path)


def test_an_interrupt_leaves_no_temporary_file(path, temporary_kind, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        mt.save({"w": mt.zeros(2)}, path)
    assert_untouched(path)


def test_links_and_permissions_are_kept(path, temporary_kind):
    link = path.with_name("latest" + path.suffix)
    link.symlink_to(path.name)
    path.chmod(0o640)
    mt.save({"w": mt.zeros(1)}, link)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    assert mt.load(path)["w"].tolist() == [0] and len(list(path.parent.iterdir())) == 2


def test_a_new_file_follows_the_umask(tmp_path, temporary_kind):
    before = os.umask(0o027)
    try:
        mt.save(1, tmp_path / "new.pt")
    finally:
        os.umask(before)
    assert (tmp_path / "new.pt").stat().st_mode & 0o777 == 0o640


def test_bad_destinations_are_named(tmp_path):
    with pytest.raises(RuntimeError, match=r"Parent directory .*absent does not exist"):
        mt.save(1, tmp_path / "absent" / "a.pt")
    with pytest.raises(IsADirectoryError):
        mt.save(1, tmp_path)
    with pytest.raises(TypeError, match="not a Tensor"):
        mt.save("swapped.pt", mt.ones(1))


def test_saving_copies_no_tensor(path):
    tensors = {"w": mt.ones(2000, 2500).t()}
    tracemalloc.start()
    try:
        mt.save(tensors, path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < tensors["w"].nbytes / 2
