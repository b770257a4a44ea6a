"""What works, and what is refused, in a process that no launcher started."""

import inspect
import subprocess
import sys
from datetime import timedelta

import pytest
import torch
from oracle import assert_same

import minitorch_plus
from minitorch_plus import _ranks, distributed as dist, nn

FUNCTIONS = [name for name in dist.__all__ if inspect.isfunction(getattr(dist, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_take_the_arguments_of_pytorch(name):
    ours, theirs = (
        inspect.signature(getattr(d, name)).parameters for d in (dist, torch.distributed)
    )
    assert list(ours) == [argument for argument in theirs if not argument.startswith("_")]


def test_importing_does_not_start_mpi():
    code = (
        "import sys, minitorch_plus.distributed, minitorch_plus.nn; print('mpi4py' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == "False\n"


def test_calls_before_the_start_and_bad_settings_are_refused():
    for call in (
        dist.get_rank,
        dist.barrier,
        lambda: nn.parallel.DistributedDataParallel(nn.ReLU()),
    ):
        with pytest.raises(ValueError, match="has not been initialized"):
            call()
    with pytest.raises(ValueError, match="'smoke'"):
        dist.init_process_group("smoke")
    with pytest.raises(TypeError, match="timedelta"):
        dist.init_process_group("gloo", timeout=3)
    with pytest.raises(ValueError, match="positive"):
        dist.init_process_group("gloo", timeout=timedelta(0))


def test_converted_batch_norm_keeps_its_tensors_and_works_alone():
    results = []
    for lib in (minitorch_plus, torch):
        plain = lib.nn.Sequential(lib.nn.BatchNorm1d(2, 0.1, 0.3))
        weight = plain[0].weight
        model = lib.nn.SyncBatchNorm.convert_sync_batchnorm(plain)
        assert type(model[0]) is lib.nn.SyncBatchNorm and model[0].weight is weight
        results.append([model(lib.arange(6.0).view(3, 2) ** 2), model[0].running_var])
    for ours, theirs in zip(*results, strict=True):
        assert_same(ours, theirs)


@pytest.mark.parametrize(
    "given",
    [
        "PMI_RANK=9 PMI_SIZE=11 MPI_LOCALRANKID=1 MPI_LOCALNRANKS=3",
        "OMPI_COMM_WORLD_RANK=9 OMPI_COMM_WORLD_SIZE=11 OMPI_COMM_WORLD_LOCAL_RANK=1 "
        "OMPI_COMM_WORLD_LOCAL_SIZE=3",
        "SLURM_PROCID=9 SLURM_STEP_NUM_TASKS=11 SLURM_LOCALID=1 SLURM_NODEID=2 "
        "SLURM_STEP_TASKS_PER_NODE=4(x2),3",
    ],
)
def test_each_launchers_variables_become_those_of_pytorch(given, monkeypatch):
    monkeypatch.setattr("minitorch_plus._kernels.cores.available_cores", lambda: 12)
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: set(range(12)), raising=False)
    environment = dict(pair.split("=") for pair in given.split())
    _ranks.adopt(environment)
    names = "RANK", "WORLD_SIZE", "LOCAL_RANK", "OMP_NUM_THREADS"
    assert [environment[name] for name in names] == ["9", "11", "1", "4"]


def test_a_batch_script_is_not_taken_for_a_rank():
    environment = {"SLURM_PROCID": "0", "SLURM_NTASKS": "8", "SLURM_LOCALID": "0"}
    _ranks.adopt(environment)
    assert "RANK" not in environment
