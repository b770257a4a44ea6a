"""Ranks that each see a part of a batch, against one process that sees it all."""

import copy
import os

from checking import refused

import minitorch_plus as torch
import minitorch_plus.distributed as dist
from minitorch_plus import nn
from minitorch_plus.nn.parallel import DistributedDataParallel as DDP
from minitorch_plus.utils.checkpoint import checkpoint

DEVICE = os.environ.get("DEVICE", "cpu")
TINY_BUCKETS = 1e-4


def close(actual, expected):
    assert (actual is None) == (expected is None), (actual, expected)
    if actual is not None:
        assert actual.is_sparse == expected.is_sparse
        assert torch.allclose(actual.to_dense(), expected.to_dense(), 0, 1e-5), (actual, expected)


def pair(build, rank, **options):
    """The first rank's model alone, and a wrapped one that starts from other weights elsewhere."""
    torch.manual_seed(0)
    alone = build().to(DEVICE)
    torch.manual_seed(rank)
    model = nn.SyncBatchNorm.convert_sync_batchnorm(build().to(DEVICE))
    torch.manual_seed(99)
    return alone, DDP(model, **{"bucket_cap_mb": TINY_BUCKETS, **options})


def same_steps(build, draw, rank, size, **options):
    models = pair(build, rank, **options)
    optimizers = [torch.optim.SGD(model.parameters(), 0.05, momentum=0.9) for model in models]
    for _ in range(4):
        x = draw().to(DEVICE)
        for model, optimizer, batch in zip(models, optimizers, (x, x[rank::size]), strict=True):
            optimizer.zero_grad()
            (model(batch) - 1).square().mean().backward()
            optimizer.step()
    for name, value in models[0].state_dict().items():
        close(models[1].state_dict()[f"module.{name}"], value)


def same_gradients(alone, wrapped):
    for ours, theirs in zip(wrapped.parameters(), alone.parameters(), strict=True):
        close(ours.grad, theirs.grad)


def perceptron():
    return nn.Sequential(nn.Linear(4, 8), nn.Tanh(), nn.Linear(8, 8), nn.Tanh(), nn.Linear(8, 2))


def check_ranks_take_the_steps_of_one_process(rank, size):
    same_steps(perceptron, lambda: torch.randn(8, 4), rank, size)
    ids = None if DEVICE == "cpu" else [DEVICE]
    same_steps(
        perceptron, lambda: torch.randn(8, 4), rank, size, bucket_cap_mb=None, device_ids=ids
    )


def check_so_they_do_with_sync_batch_norm(rank, size):
    def build():
        first = nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.Tanh(), nn.Flatten()
        return nn.Sequential(
            *first, nn.Linear(36, 3), nn.BatchNorm1d(3, momentum=None, affine=False)
        )

    same_steps(build, lambda: torch.randn(8, 2, 5, 5) + 1, rank, size)


def check_sync_batch_norm_takes_uneven_and_empty_batches(rank, size):
    torch.manual_seed(0)
    x, weights = torch.randn(2, 9, 3, 2).to(DEVICE)
    mine = slice(*[0, 0, 1, 4][rank : rank + 1], [*[0, 1, 4][: size - 1], 9][rank])
    whole, part = x.clone().requires_grad_(), x[mine].clone().requires_grad_()
    plain, synced = nn.BatchNorm1d(3).to(DEVICE), nn.SyncBatchNorm(3).to(DEVICE)
    expected, actual = plain(whole), synced(part)
    expected.backward(weights)
    actual.backward(weights[mine])
    close(actual, expected[mine])
    close(part.grad, whole.grad[mine])
    close(synced.running_var, plain.running_var)
    close(synced.eval()(x), plain.eval()(x))


def check_tied_weights_and_sparse_gradients(rank, size):
    def build(tied, sparse):
        model = nn.Sequential(nn.Embedding(6, 4, sparse=sparse), nn.Linear(4, 6))
        if tied:
            model[1].weight = model[0].weight
        return model

    same_steps(lambda: build(True, False), lambda: torch.randint(6, (8,)), rank, size)
    for tied in (False, True) if DEVICE == "cpu" else ():
        alone, wrapped = pair(lambda tied=tied: build(tied, True), rank)
        x = torch.randint(6, (8,))
        alone(x).square().mean().backward()
        wrapped(x[rank::size]).square().mean().backward()
        same_gradients(alone, wrapped)


def check_no_sync_keeps_gradients_local_until_the_next_pass(rank, size):
    alone, wrapped = pair(perceptron, rank)
    local, (x, y) = copy.deepcopy(alone), torch.randn(2, 8, 4).to(DEVICE)
    with wrapped.no_sync():
        wrapped(x[rank::size]).mean().backward()
    local(x[rank::size]).mean().backward()
    same_gradients(local, wrapped)
    wrapped(y[rank::size]).mean().backward()
    (alone(x).mean() + alone(y).mean()).backward()
    same_gradients(alone, wrapped)


class Branches(nn.ModuleList):
    def forward(self, x, path, reentrant=False):
        for index in path:
            x = checkpoint(self[index], x, use_reentrant=True) if reentrant else self[index](x)
        return {"result": [x]}


def branches():
    return Branches(nn.Linear(4, 4) for _ in range(4))


def check_parameters_that_some_or_all_ranks_leave_unused(rank, size):
    alone, wrapped = pair(branches, rank, find_unused_parameters=True)
    x = torch.randn(size, 4).to(DEVICE)
    for paths in ([[0, 1], [2, 0]], [[1], [1]]):
        alone.zero_grad()
        wrapped.zero_grad()
        wrapped(x[rank], paths[rank % 2])["result"][0].sum().backward()
        for r in range(size):
            (alone(x[r], paths[r % 2])["result"][0].sum() / size).backward()
        same_gradients(alone, wrapped)
        assert wrapped.module[3].weight.grad is None


def check_a_layer_that_is_used_in_two_reentrant_checkpoints(rank, size):
    alone, wrapped = pair(branches, rank)
    x = torch.randn(8, 4).to(DEVICE).requires_grad_()
    alone(x, [3, 0, 3])["result"][0].mean().backward()
    wrapped(x[rank::size], [3, 0, 3], True)["result"][0].mean().backward()
    same_gradients(alone, wrapped)


def check_buckets_leave_while_backward_still_runs(rank, size):
    _, wrapped = pair(perceptron, rank)
    started = []

    def watch(layer, inputs, output):
        buckets = wrapped.reducer.buckets
        output.register_hook(lambda _: started.extend(b.work is not None for b in buckets))

    wrapped.module[0].register_forward_hook(watch)
    wrapped(torch.ones(4, device=DEVICE)).sum().backward()
    assert started[0] and not started[-1]


def check_buffers_follow_the_first_rank_unless_told_not_to(rank, size):
    for follows in (True, False):
        wrapped = DDP(nn.BatchNorm1d(1, momentum=1.0).to(DEVICE), broadcast_buffers=follows)
        x = torch.tensor([[0.0], [2.0]], device=DEVICE) + rank
        (wrapped(x) + wrapped(x)).sum().backward()
        with torch.no_grad():
            wrapped.eval()(x)
            if rank == 0:
                wrapped(x)  # evaluation goes on without the others
        assert wrapped.module.running_mean.item() == (1 if follows else 1 + rank)


def check_a_copy_trains_too_and_grad_alone_sends_nothing(rank, size):
    alone, wrapped = pair(perceptron, rank)
    wrapped, x = copy.deepcopy(wrapped), torch.randn(8, 4).to(DEVICE).requires_grad_()
    output = wrapped(x[rank::size]).mean()
    if rank == 0:
        torch.autograd.grad(output, x, retain_graph=True)
    output.backward()
    alone(x).mean().backward()
    same_gradients(alone, wrapped)


def check_every_rank_is_told_that_the_models_differ(rank, size):
    text = "rank 1 has weight torch.float32 [3, 2], trainable where rank 0 has weight"
    refused(RuntimeError, text, DDP, nn.Linear(2, 3) if rank == 1 else nn.Linear(3, 2))
    refused(RuntimeError, "rank 1 has nothing more", DDP, nn.Linear(2, 2, bias=rank != 1))
    dist.barrier()
