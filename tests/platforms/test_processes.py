"""Workers, shared memory and the launcher, where there is no ``fork`` or no process at all."""

import multiprocessing
import sys

import pytest

import minitorch_plus as mt
from minitorch_plus.cli import main
from minitorch_plus.utils.data import DataLoader, TensorDataset

IN_A_BROWSER = sys.platform == "emscripten"


@pytest.mark.skipif(IN_A_BROWSER, reason="there are no processes")
def test_a_spawned_worker_gets_shared_tensors_and_copies_of_the_rest(tmp_path):
    mapped = mt.from_file(tmp_path / "raw.bin", shared=True, size=4)
    shared, private = mt.zeros(4, 1).share_memory_(), mt.arange(4)
    loader = DataLoader(
        TensorDataset(mapped, shared, private),
        batch_size=None,
        num_workers=1,
        collate_fn=_AddOne(),
        multiprocessing_context=multiprocessing.get_context("spawn"),
    )
    assert [row[2].item() for row in loader] == [1, 2, 3, 4]
    assert (mapped.tolist(), shared.tolist()) == ([1] * 4, [[1]] * 4)
    assert private.tolist() == [0, 1, 2, 3]


class _AddOne:
    def __reduce__(self):  # the worker can't import this file
        return eval, ("lambda row: [tensor.add_(1) for tensor in row]",)


@pytest.mark.skipif(not IN_A_BROWSER, reason="there are processes")
def test_a_browser_loads_batches_itself_and_refuses_to_share_a_file(tmp_path):
    loader = DataLoader(range(4), 2, num_workers=2, persistent_workers=True, timeout=5)
    with pytest.warns(UserWarning, match="num_workers=2 acts as 0"):
        assert [batch.tolist() for batch in loader] == [[0, 1], [2, 3]]
    assert mt.ones(2).share_memory_().tolist() == [1, 1]
    with pytest.raises(RuntimeError, match="browser"):
        mt.from_file(tmp_path / "raw.bin", shared=True, size=4)


@pytest.mark.skipif(sys.platform != "win32", reason="MPICH runs elsewhere")
def test_nproc_says_what_windows_has_instead(capsys):
    assert main(["run", "--nproc", "2", __file__]) == 1
    assert "Microsoft MPI" in capsys.readouterr().err
