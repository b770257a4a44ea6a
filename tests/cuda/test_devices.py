import asyncio
import copy
import io
import pickle

import numpy as np
import pytest

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus.nn import functional as F
from minitorch_plus.utils.checkpoint import checkpoint

pytestmark = pytest.mark.usefixtures("cupy")


def test_moves_keep_values_layout_and_gradients():
    x = torch.randn(2, 3, 4, 5).to(memory_format=torch.channels_last).requires_grad_()
    y = x.pin_memory().cuda(non_blocking=True)
    assert (str(y.device), y.stride(), y.type()) == ("cuda:0", x.stride(), "torch.cuda.FloatTensor")
    assert y.cuda() is y and isinstance(y, torch.cuda.FloatTensor) and y.cpu().equal(x)
    (y * 3).sum().backward()
    assert x.grad.equal(torch.full_like(x, 3))
    assert torch.zeros(2).copy_(torch.cuda.LongTensor([1, 2])).tolist() == [1, 2]
    assert repr(torch.ones(2, device="cuda")) == "tensor([1., 1.], device='cuda:0')"
    with pytest.raises(TypeError, match=r"Tensor\.cpu"):
        y.detach().numpy()


def test_devices_mix_only_for_numbers_and_indices():
    x, scale = torch.arange(3.0, device="cuda"), torch.tensor(2.0, requires_grad=True)
    (x * scale).sum().backward()
    assert (scale.grad.item(), scale.grad.is_cpu) == (3, True)
    assert x[torch.tensor([2, 0])].tolist() == x[[2, 0]].tolist() == [2, 0]
    cpu = torch.ones(3)
    for mixed in (x.add, x.add_, x.dot, lambda y: torch.cat([x, y]), lambda y: y[0].add_(x[0])):
        with pytest.raises(RuntimeError, match="same device"):
            mixed(cpu)


def test_a_second_gpu_works_whichever_is_current():
    if torch.cuda.device_count() < 2:
        pytest.skip("needs two GPUs")
    with torch.cuda.device(1):
        far = torch.ones(2, device="cuda")
    near = torch.ones(2, device="cuda")
    assert [(t + t).device.index for t in (far, near, far, far.to(0))] == [1, 0, 1, 0]
    with pytest.raises(RuntimeError, match="cuda:0 and cuda:1"):
        far + near
    with pytest.raises(RuntimeError, match="invalid device ordinal"):
        near.cuda(99)


def test_memory_figures_and_running_out():
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    x = torch.empty(1 << 20, device="cuda")
    assert torch.cuda.memory_allocated() == before + (4 << 20)
    del x
    held = torch.cuda.memory_reserved()
    torch.cuda.empty_cache()
    assert torch.cuda.memory_reserved() <= held - (4 << 20)
    assert torch.cuda.max_memory_allocated() == before + (4 << 20)
    with pytest.raises(torch.cuda.OutOfMemoryError, match="CUDA out of memory"):
        torch.empty(1 << 40, device="cuda")


def test_a_dtype_that_cupy_lacks_is_refused():
    with pytest.raises(NotImplementedError, match="live on the CPU"):
        torch.zeros(2, dtype=torch.float8_e5m2).cuda()


def test_events_time_work():
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    torch.ones(1000, device="cuda").sum()
    end.record()
    end.synchronize()
    assert end.query() and start.elapsed_time(end) > 0


@pytest.mark.parametrize(
    "look_up",
    [
        lambda table, index: table[index],
        lambda table, index: F.embedding(index, table),
        lambda table, index: table.gather(0, index[:, None]),
        lambda table, index: F.cross_entropy(table[:2], index),
    ],
)
@pytest.mark.parametrize("wait", [torch.Tensor.cpu, lambda _: torch.cuda.synchronize()])
def test_a_bad_index_raises_at_the_next_wait(look_up, wait):
    table = torch.arange(9.0, device="cuda").view(3, 3)
    result = look_up(table, torch.tensor([0, 7], device="cuda"))
    with pytest.raises(RuntimeError, match="index 7 is out of bounds for size 3"):
        wait(result)
    assert table[torch.tensor([-1]), 0].tolist() == [6]


def test_philox_gives_its_published_first_block():
    generator = torch.Generator("cuda").manual_seed(0)
    first = torch.rand(1, dtype=torch.float64, device="cuda", generator=generator).item()
    assert first == (0xE169C58D_6627E8D5 >> 11) / 2**53


def test_a_gpu_has_a_stream_of_its_own():
    torch.manual_seed(5)
    on_cpu, saved = torch.get_rng_state(), torch.cuda.get_rng_state()
    first = torch.rand(5, device="cuda")
    assert torch.get_rng_state().equal(on_cpu) and not torch.rand(5, device="cuda").equal(first)
    torch.cuda.set_rng_state(saved)
    with torch.random.fork_rng():
        assert torch.rand(5, device="cuda").equal(first)
    assert torch.rand(5, device="cuda").equal(first)
    assert sorted(torch.randperm(9, device="cuda").tolist()) == list(range(9))
    with pytest.raises(RuntimeError, match="'cuda' device type for generator"):
        torch.rand(1, device="cuda", generator=torch.Generator())


@pytest.mark.parametrize(
    ("fill", "mean", "variance"),
    [
        (lambda x: x.uniform_(1, 4), 2.5, 0.75),
        (lambda x: x.normal_(1, 2), 1, 4),
        (lambda x: x.log_normal_(1, 2).log(), 1, 4),
        (lambda x: x.exponential_(2), 0.5, 0.25),
        (lambda x: x.cauchy_().atan() + 1, 1, np.pi**2 / 12),
        (lambda x: x.geometric_(0.5), 2, 2),
        (lambda x: x.bernoulli_(0.3), 0.3, 0.21),
        (lambda x: x.fill_(0.3).bernoulli(), 0.3, 0.21),
        (lambda x: x.random_(1, 7), 3.5, 35 / 12),
    ],
)
def test_samplers_have_the_right_moments(fill, mean, variance):
    torch.manual_seed(0)
    x = fill(torch.empty(50_000, device="cuda"))
    assert (x.mean().item(), x.var().item()) == pytest.approx((mean, variance), rel=0.04)


def test_an_op_that_goes_through_the_host_warns_once(recwarn):
    torch.manual_seed(0)
    draws = [torch.poisson(torch.full((2000,), 4.0, device="cuda")) for _ in range(2)]
    assert ["through the host" in str(warning.message) for warning in recwarn] == [True]
    assert draws[0].is_cuda and draws[0].mean().item() == pytest.approx(4, rel=0.05)


def test_recomputation_draws_the_same_mask():
    x = torch.ones(50, device="cuda", requires_grad=True)
    y = checkpoint(lambda x: F.dropout(x) * 1, x, use_reentrant=False)
    y.sum().backward()
    assert x.grad.equal(y)


def test_checkpoints_and_copies_keep_the_device():
    model, file = nn.Linear(2, 3).cuda(), io.BytesIO()
    torch.save(model.state_dict(), file)
    for place, wanted in ((None, "cuda:0"), ("cpu", "cpu")):
        weight = torch.load(io.BytesIO(file.getvalue()), map_location=place)["weight"]
        assert (str(weight.device), weight.tolist()) == (wanted, model.weight.tolist())
    for twin in (copy.deepcopy(model), pickle.loads(pickle.dumps(model))):
        assert twin.weight.is_cuda and twin.weight.equal(model.weight)


def test_a_loader_pins_its_batches():
    (batch,) = torch.utils.data.DataLoader([{"x": torch.ones(2)}], pin_memory=True)
    assert batch["x"].is_pinned() and batch["x"].tolist() == [[1, 1]]


def test_the_profiler_waits_for_each_op(tally):
    x = torch.ones(2, 3, device="cuda")
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        x.softmax(1)
    assert [event.kernels for event in profile.events()] == [{("map_rows", "tuned")}]
    assert "the device" in tally.waits


def test_the_runtime_serves_from_the_gpu():
    layer, x = nn.Linear(2, 3), torch.ones(1, 2)
    wanted = layer(x)

    async def serve():
        async with torch.runtime.Backend() as backend:
            backend.active_device = "cuda"
            model = await backend.load_model(layer)
            return await model.predict(x.cuda())

    got = asyncio.run(serve())
    assert got.is_cuda and got.cpu().allclose(wanted, atol=1e-6)


def test_autocast_and_the_loss_scale_train_in_half_precision():
    layer, scaler = nn.Linear(2, 1, bias=False).cuda(), torch.amp.GradScaler(init_scale=8.0)
    before, optimizer = layer.weight.detach().clone(), torch.optim.SGD(layer.parameters(), 0.5)
    with torch.autocast("cuda"):
        y = layer(torch.ones(1, 2, device="cuda"))
    scaler.scale(y.sum()).backward()
    scaler.step(optimizer)
    scaler.update()
    assert y.dtype == torch.float16 and layer.weight.allclose(before - 0.5)


def test_attention_lies_like_its_query_even_with_dropout():
    heads = torch.ones(2, 5, 3, 4, device="cuda").transpose(1, 2)
    assert F.scaled_dot_product_attention(heads, heads, heads, None, 0.5).stride() == heads.stride()
