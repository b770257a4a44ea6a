"""The checks on GPU tensors, one GPU for each rank, and those of ``cuda.nccl``."""

import os

os.environ["DEVICE"] = f"cuda:{os.environ['LOCAL_RANK']}"

import collectives
import mock_gpu
import training
from checking import refused, run_checks

import minitorch_plus as torch
import minitorch_plus.distributed as dist
from minitorch_plus.cuda import nccl

DEVICE = os.environ["DEVICE"]


def check_gpu_tensors_go_through_the_host_only_under_gloo(rank, size):
    for backend in ("nccl", "gloo"):
        group, x = dist.new_group(backend=backend), torch.ones(2, device=DEVICE)
        with mock_gpu.Tally() as tally:
            dist.all_reduce(x, group=group)
        assert bool(tally.bytes_copied("to host")) == (backend == "gloo")
        assert x.tolist() == [size, size]


def check_a_model_may_be_wrapped_on_a_stream_of_its_own(rank, size):
    model = torch.nn.Linear(2, 2).to(DEVICE)
    for parameter in model.parameters():
        torch.nn.init.constant_(parameter, rank + 1)
    with torch.cuda.Stream():
        wrapped = torch.nn.parallel.DistributedDataParallel(model, [DEVICE])
    assert wrapped(torch.ones(2, device=DEVICE)).tolist() == [3, 3]


def check_one_thread_drives_two_gpus(rank, size):
    a, b = (torch.tensor([1.0 + gpu, 5.0 - gpu], device=f"cuda:{gpu}") for gpu in range(2))
    nccl.reduce([a, b], out := torch.zeros_like(b), root=1, op=nccl.MAX)
    assert (out.tolist(), b.tolist()) == ([2, 5], [2, 4])
    nccl.reduce([a, b])
    assert (a.tolist(), b.tolist()) == ([3, 9], [2, 4])
    nccl.broadcast([a, b], root=1)
    nccl.all_reduce([a, b])
    assert a.tolist() == b.tolist() == [4, 8]
    refused(RuntimeError, "GPU of its own", nccl.broadcast, [a, a])
    refused(RuntimeError, "alike", nccl.reduce, [a, b[:1]])
    refused(RuntimeError, "invalid root 2", nccl.broadcast, [a, b], 2)


def check_processes_join_by_a_unique_id(rank, size):
    dist.broadcast_object_list(shared := [nccl.unique_id()], 0)
    comms, x = [nccl.init_rank(size, shared[0], rank)], torch.tensor([1 + rank], device=DEVICE)
    nccl.reduce([x], root=1, comms=comms)
    nccl.broadcast([x], root=1, comms=comms)
    assert x.item() == 3


mock_gpu.install()
torch.cuda.set_device(DEVICE)
run_checks(vars(collectives) | vars(training) | globals(), "nccl")
