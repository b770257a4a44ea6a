"""Every collective, against what each rank can work out alone."""

import functools
import operator
import os

from checking import refused

import minitorch_plus as torch
import minitorch_plus.distributed as dist
from minitorch_plus._kernels.cores import available_cores

Op = dist.ReduceOp
INTEGERS = [torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64, torch.bool]
FLOATS = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
DTYPES = [*INTEGERS, *FLOATS, torch.complex64, torch.complex128]
RARE = [torch.uint16, torch.uint32, torch.uint64, torch.float8_e4m3fn, torch.complex32]
DEVICE = os.environ.get("DEVICE", "cpu")


def values(rank, dtype=torch.float32, shape=(2, 3)):
    """Small whole numbers, in memory that is neither dense nor in order."""
    generator = torch.Generator().manual_seed(rank)
    drawn = torch.randint(0, 4, (*shape[::-1], 2), generator=generator)
    drawn = drawn * (1 + 2j) if dtype.is_complex else drawn
    return drawn.to(dtype).to(DEVICE)[..., 0].permute(*reversed(range(len(shape))))


def same(actual, expected):
    assert actual.dtype == expected.dtype and actual.tolist() == expected.tolist(), (
        actual,
        expected,
    )


def total(size, dtype=torch.float32):
    return sum(
        values(r, dtype).to(torch.complex128 if dtype.is_complex else torch.float64)
        for r in range(size)
    ).to(dtype)


def check_ranks_see_their_place_and_a_share_of_the_cores(rank, size):
    names = "RANK", "LOCAL_RANK", "WORLD_SIZE"
    assert [int(os.environ[name]) for name in names] == [rank, rank, size]
    assert dist.is_torchelastic_launched() and os.environ["PL_TRAINER_DEVICES"] == str(size)
    assert torch.get_num_threads() == max(1, available_cores() // size)
    assert list(torch.utils.data.DistributedSampler(range(8), shuffle=False)) == [
        *range(rank, 8, size)
    ]


def check_conjugate_and_negative_views_travel_as_their_values(rank, size):
    def own(rank):
        return values(rank, torch.complex64).contiguous()

    dist.all_reduce((z := own(rank)).conj())
    same(z, total(size, torch.complex64))
    z = own(rank)
    dist.broadcast(z.conj() if rank else z, 0)
    same(z, own(0).conj_physical() if rank else own(0))
    dist.all_gather(parts := [values(9) for _ in range(size)], own(rank).conj().imag)
    same(torch.stack(parts), torch.stack([-own(r).imag for r in range(size)]))


def check_every_dtype_travels_from_and_to_strided_tensors(rank, size):
    last = size - 1
    for dtype in DTYPES + (RARE if DEVICE == "cpu" else []):
        everyone = [values(r, dtype) for r in range(size)]
        dist.broadcast(x := values(rank, dtype), last)
        same(x, everyone[last])
        dist.all_reduce(x := values(rank, dtype))
        same(x, total(size, dtype))
        dist.reduce(x := values(rank, dtype), last)
        same(x, total(size, dtype) if rank == last else everyone[rank])
        dist.all_gather(parts := [values(9, dtype) for _ in everyone], everyone[rank])
        same(torch.stack(parts), torch.stack(everyone))
        dist.all_gather_into_tensor(x := values(9, dtype, (size, 2, 3)), everyone[rank])
        same(x, torch.stack(everyone))
        parts = [values(9, dtype) for _ in everyone] if rank == last else None
        dist.gather(everyone[rank], parts, last)
        same(torch.stack(parts or everyone), torch.stack(everyone))
        dist.scatter(x := values(9, dtype), parts, last)
        same(x, everyone[rank])
        dist.reduce_scatter(x, [everyone[(rank + r) % size] for r in range(size)])
        same(x, total(size, dtype))
        sending = dist.isend(everyone[rank], (rank + 1) % size)
        assert dist.recv(x) == (rank - 1) % size
        sending.wait()
        same(x, everyone[rank - 1])
        dist.barrier()


def check_each_way_to_reduce(rank, size):
    ways = {Op.PRODUCT: operator.mul, Op.MIN: torch.minimum, Op.MAX: torch.maximum}
    bitwise = {Op.BAND: operator.and_, Op.BOR: operator.or_, Op.BXOR: operator.xor}
    for dtype in INTEGERS + FLOATS:
        for op, combine in (
            ways | bitwise if dtype in INTEGERS and DEVICE == "cpu" else ways
        ).items():
            dist.all_reduce(x := values(rank, dtype), op)
            same(x, functools.reduce(combine, [values(r, dtype) for r in range(size)]))
    dist.all_reduce(x := values(rank), Op.AVG)
    same(x, total(size) / size)
    dist.all_reduce(x := torch.tensor([-rank, rank], device=DEVICE), Op.AVG)
    assert x.tolist() == [-((size - 1) // 2), (size - 1) // 2]


def check_halves_are_summed_in_float32(rank, size):
    dist.all_reduce(x := torch.tensor(60000.0, device=DEVICE).half(), Op.AVG)
    assert x.item() == 60000


def check_empty_large_and_uneven_tensors(rank, size):
    dist.all_reduce(torch.zeros(0, 3, device=DEVICE))
    dist.broadcast(torch.zeros(0, device=DEVICE), 0)
    dist.all_reduce(x := torch.arange(300_000.0, device=DEVICE))
    assert torch.equal(x.cpu(), torch.arange(300_000.0) * size)
    parts = [torch.zeros(r, device=DEVICE) for r in range(size)]
    dist.all_gather(parts, torch.full((rank,), float(rank), device=DEVICE))
    assert [part.tolist() for part in parts] == [[r] * r for r in range(size)]
    dist.reduce_scatter(x := torch.zeros(rank, device=DEVICE), parts)
    assert x.tolist() == [rank * size] * rank
    parts = [torch.tensor(10 * rank + r, device=DEVICE) for r in range(size)]
    dist.all_to_all(parts, parts)
    assert [part.item() for part in parts] == [10 * r + rank for r in range(size)]


def check_results_of_kernels_and_parameters_are_written_in_place(rank, size):
    x = torch.conv2d(torch.ones(1, 2, 4, 4) * rank, torch.ones(3, 2, 3, 3))
    dist.all_reduce(x)
    assert x.unique().tolist() == [18 * sum(range(size))]
    dist.broadcast(x := torch.nn.Parameter(values(rank)), 0)
    same(x, values(0))
    assert x.is_leaf and x.requires_grad


def check_sparse_tensors_are_summed(rank, size):
    dist.all_reduce(x := values(rank).cpu().to_sparse())
    same(x.to_dense(), total(size))


def check_asynchronous_work_finishes_in_any_order(rank, size):
    x, y = values(rank, torch.bfloat16), values(rank)
    first, second = dist.all_reduce(x, async_op=True), dist.broadcast(y, 1, async_op=True)
    assert second.wait()
    while not first.is_completed():
        pass
    assert first.wait()
    same(x, total(size, torch.bfloat16))
    same(y, values(1))


def check_messages_are_matched_by_tag(rank, size):
    if rank == 0:
        for work in [dist.isend(torch.tensor(tag), 1, tag=tag) for tag in (0, 7)]:
            work.wait()
        dist.send(torch.tensor(3), 1, tag=3)
    elif rank == 1:
        for tag in (7, 3, 0):
            x = torch.tensor(-1)
            assert dist.recv(x, 0, tag=tag) == 0 and x == tag


def check_objects(rank, size):
    everyone = [{"rank": r, "text": "x" * 50_000 * r} for r in range(size)]
    dist.all_gather_object(found := [None] * size, everyone[rank])
    assert found == everyone
    dist.gather_object(everyone[rank], found := [None] * size if rank == 1 else None, 1)
    assert found == (everyone if rank == 1 else None)
    dist.scatter_object_list(mine := [None], found, 1)
    assert mine == [everyone[rank]]
    dist.broadcast_object_list(found := [everyone[rank], values(rank).cpu()], 1)
    assert found[0] == everyone[1]
    same(found[1], values(1))
    if rank == 1:
        dist.send_object_list(everyone, 0)
    elif rank == 0:
        found = [None] * size
        assert dist.recv_object_list(found) == 1 and found == everyone


def check_groups_name_ranks_as_the_job_does(rank, size):
    members = list(range(1, size, 2))
    group = dist.new_group(members[::-1])
    if rank in members:
        assert (dist.get_rank(group), dist.get_world_size(group)) == (rank // 2, size // 2)
        assert dist.get_process_group_ranks(group) == members
        dist.all_reduce(x := torch.tensor(rank, device=DEVICE), group=group)
        assert x == sum(members)
        dist.broadcast(x := torch.tensor(rank, device=DEVICE), size - 1, group)
        assert x == size - 1
        refused(ValueError, "rank 0 is not part", dist.broadcast, x, 0, group)
        dist.destroy_process_group(group)
        refused(ValueError, "destroyed", dist.barrier, group)
    else:
        assert group == dist.GroupMember.NON_GROUP_MEMBER and dist.get_rank(group) == -1
    backwards = dist.new_group(range(size)[::-1], sort_ranks=False)
    assert dist.get_rank(backwards) == size - 1 - rank


def check_bad_arguments_are_refused_before_anything_is_sent(rank, size):
    x = values(rank)
    refused(ValueError, "twice", dist.init_process_group)
    refused(ValueError, "distinct", dist.new_group, [0, size])
    refused(ValueError, "BAND", dist.all_reduce, x, Op.BAND)
    refused(ValueError, "MAX", dist.all_reduce, x * 1j, Op.MAX)
    refused(TypeError, "list", dist.all_reduce, [x])
    refused(RuntimeError, f"list of {size}", dist.all_gather, [x], x)
    refused(ValueError, "dtypes", dist.all_gather, [x.double()] * size, x)
    refused(RuntimeError, "6 elements", dist.all_gather, [x[0]] * size, x)
    refused(RuntimeError, "memory location", dist.all_reduce, torch.ones(1).expand(3))
    refused(ValueError, "itself", dist.send, x, rank)


def check_the_default_group_can_be_made_again(rank, size):
    backend = dist.get_backend()
    dist.destroy_process_group()
    assert not dist.is_initialized()
    refused(ValueError, f"--nproc {size + 1}", dist.init_process_group, "mpi", world_size=size + 1)
    dist.init_process_group(backend, "env://", rank=rank, world_size=size)
    dist.all_reduce(x := values(rank))
    same(x, total(size))


def check_all_to_all_single_sends_even_and_uneven_runs_of_rows(rank, size):
    out = torch.empty(2, size, device=DEVICE).T
    dist.all_to_all_single(out, values(rank, shape=(size, 2)))
    same(out, torch.stack([values(r, shape=(size, 2))[rank] for r in range(size)]))
    sent = torch.full((sum(range(size)),), rank, device=DEVICE)  # rank r gets r from each
    out = sent.new_empty(rank * size)
    work = dist.all_to_all_single(out, sent, [rank] * size, [*range(size)], async_op=True)
    assert work.result()[0] is out
    assert out.tolist() == [r for r in range(size) for _ in range(rank)]
    odd = values(0, shape=(size + 1,))
    refused(RuntimeError, f"{size + 1} rows", dist.all_to_all_single, odd, odd)


def check_futures_of_work_chain_and_may_communicate(rank, size):
    def again(future):
        dist.all_reduce(summed := future.value()[0])
        return summed

    work = dist.all_reduce(values(rank), async_op=True)
    same(torch.futures.wait_all([work.get_future().then(again)])[0], total(size) * size)
    assert work.get_future().done()
    tensors = [values(rank), values(rank)[0]]
    future = dist.all_reduce_coalesced(tensors, async_op=True)
    while not future.done():
        pass
    same(future.value()[0], total(size))
    same(tensors[1], total(size)[0])


def check_a_batch_of_messages_goes_round_each_subgroup(rank, size):
    pair, groups = dist.new_subgroups(2)
    assert len(groups) == size // 2 and pair is groups[rank // 2]
    got = values(rank)
    sending = dist.P2POp(dist.isend, values(rank), rank ^ 1, pair)
    receiving = dist.P2POp(dist.irecv, got, group=pair, group_peer=1 - rank % 2)
    assert all(work.wait() for work in dist.batch_isend_irecv([sending, receiving]))
    same(got, values(rank ^ 1))
    dist.monitored_barrier(pair, 20)
    assert dist.get_node_local_rank() == rank and isinstance(Op.SUM, Op.RedOpType)
    refused(ValueError, "but it is 3", dist.new_subgroups, 3)
    refused(ValueError, "share no rank", dist.new_subgroups_by_enumeration, [[0], [0]])


def check_differentiable_collectives_send_gradients_back_by_their_transposes(rank, size):
    def blank(*shape):
        return torch.empty(shape or (2, 3), device=DEVICE)

    def over_ranks(value):
        dist.all_reduce(value := value.detach().clone())
        return value.item()

    rows = sum(range(size))
    for run in (
        lambda x: [dist.nn.all_reduce(x[0], Op.AVG)],
        lambda x: [dist.nn.broadcast(x[0], 1)],
        lambda x: [dist.nn.reduce(x[0], 1)],
        lambda x: dist.nn.all_gather(x[0]),
        lambda x: [dist.nn.reduce_scatter(blank(), x[:size].unbind(), Op.AVG)],
        lambda x: dist.nn.gather(x[0], 1),
        lambda x: [dist.nn.scatter(x[:size].unbind(), 1)],
        lambda x: dist.nn.all_to_all([blank() for _ in range(size)], x[:size].unbind()),
        lambda x: [
            dist.nn.all_to_all_single(
                blank(rank * size, 2, 3), x[:rows], [rank] * size, range(size)
            )
        ],
    ):
        x = (values(rank, shape=(6, 2, 3)) + 1).requires_grad_()
        loss = sum((y * values(rank + i, shape=y.shape)).sum() for i, y in enumerate(run(x)))
        loss.backward()
        assert over_ranks(loss) == over_ranks((x * x.grad).sum()) > 0  # as it is linear in x
    same(dist.nn.all_gather(values(rank))[1], values(1))
    largest = dist.nn.all_reduce(x, Op.MAX).sum()
    refused(RuntimeError, "no derivative", largest.backward)
