"""The mock runs work only when something waits for it, so a missing wait gives wrong values."""

import threading

import mock_gpu
import pytest

import minitorch_plus as torch
from minitorch_plus import cuda, nn

pytestmark = pytest.mark.usefixtures("cupy")


@pytest.fixture
def side(cupy):
    yield cuda.Stream()
    cuda.synchronize()


@pytest.fixture
def waits(cupy):
    """What the host has waited for. Only the mock can tell, so on a GPU it stays empty."""
    with mock_gpu.Tally() as tally:
        yield tally.waits


def full(value, size=4):
    return torch.full((size,), float(value), device="cuda")


def test_the_current_stream_follows_blocks_and_threads(cupy, side):
    default, other, seen = cuda.default_stream(), cuda.Stream(priority=-1), []
    with cuda.stream(side), cuda.stream(None):
        with other, cupy.cuda.Stream():
            pass
        with cupy.cuda.Stream():
            pass
        assert cupy.cuda.get_current_stream().ptr == side.cuda_stream != 0
        (thread := threading.Thread(target=lambda: seen.append(cuda.current_stream()))).start()
        thread.join()
        cuda.set_stream(other)
        assert cuda.current_stream() == other != side
    assert seen == [default] == [cuda.current_stream()] and default.cuda_stream == 0
    assert (other.priority, side.priority, side.device) == (-1, 0, torch.device("cuda:0"))
    assert len({cuda.Stream() for _ in range(100)}) == 32
    assert not cuda.is_current_stream_capturing()
    with pytest.raises(TypeError, match="Stream or None, but got 3"):
        cuda.stream(3)


def test_the_mock_shows_a_missing_wait(mock, side):
    x = torch.zeros(4).cuda()
    with side:
        x += 1
    assert x.tolist() == [0] * 4 and not side.query()
    cuda.current_stream().wait_stream(side)
    assert x.tolist() == [1] * 4 and side.query()


def test_an_event_orders_two_streams_and_the_host_goes_on(waits, side):
    x, ready = full(2), cuda.Event()
    ready.wait()  # for nothing, as it is not yet recorded
    ready.record()
    with side:
        ready.wait()
        y = x * 3
    cuda.current_stream().wait_event(side.record_event())
    assert not waits and ready.device == x.device
    assert (y + 1).tolist() == [7] * 4


def test_a_stream_of_another_library(cupy):
    theirs = cupy.cuda.Stream(non_blocking=True)
    with cuda.ExternalStream(theirs.ptr) as ours:
        x = full(3) * 2
    theirs.synchronize()
    assert x.tolist() == [6] * 4 and cupy.cuda.Stream.from_external(ours) == theirs


def test_a_stream_brings_its_gpu_and_copies_between_gpus_wait_both_ways():
    if cuda.device_count() < 2:
        pytest.skip("needs two GPUs")
    near = full(1) + 1
    with cuda.Stream(1) as stream:
        far = near.cuda()
        near.zero_()
        cuda.synchronize(0)
        assert (far.device.index, far.tolist()) == (1, [2] * 4)
    assert cuda.current_device() == 0 and cuda.current_stream(1) == cuda.default_stream(1)
    with pytest.raises(RuntimeError, match="does not match"):
        cuda.current_stream().record_event().record(stream)


def test_recorded_memory_is_kept_until_the_stream_is_done(side):
    cuda.empty_cache()
    before, x = cuda.memory_allocated(), full(5, 1 << 16)
    side.wait_stream(cuda.current_stream())
    x[1:].record_stream(side)
    with side:
        y = x[:2] * 2
    del x
    assert full(0, 1 << 16)[:2].tolist() == [0, 0]
    side.synchronize()
    assert y.tolist() == [10, 10]
    del y
    cuda.empty_cache()
    assert cuda.memory_allocated() == before
    with pytest.raises(NotImplementedError, match="not on cpu"):
        torch.ones(1).record_stream(side)


def test_recorded_memory_comes_back_in_a_loop_and_when_memory_runs_out(only_counting, side):
    cuda.empty_cache()
    for size in [1 << 20] * 50 + [50 << 30] * 2:
        torch.empty(size, dtype=torch.uint8, device="cuda").record_stream(side)
        assert cuda.memory_reserved() < 3 * size + (64 << 20)
    cuda.empty_cache()


@pytest.mark.parametrize(("use", "writes"), [(lambda y: y.view(-1), False), (nn.SiLU(True), True)])
def test_a_tensor_may_move_out_of_its_hidden_layout_on_another_stream(side, use, writes):
    layer, x = nn.Conv2d(8, 16, 3).cuda(), torch.randn(2, 8, 6, 6).cuda()
    wanted, y = use(layer(x)).flatten().tolist(), layer(x)
    side.wait_stream(cuda.current_stream())
    with side:
        use(y)
    assert not any(z.any() for z in [full(0, y.numel()) for _ in range(50)])
    if writes:
        cuda.current_stream().wait_stream(side)
    copy = y.detach().clone()
    del y
    with side:
        assert not any(z.any() for z in [full(0, copy.numel()) for _ in range(50)])
    assert copy.flatten().tolist() == wanted


@pytest.mark.parametrize("device", ["cpu", "cuda", "meta"])
def test_any_tensor_may_move_once_streams_are_in_use(side, device):
    with side:
        assert torch.ones(2, device=device).resize_(9).shape == (9,)
        if device != "meta":
            assert not torch.ones(2, device=device).to_sparse().zero_().to_dense().any()


def test_backward_runs_each_op_on_its_own_stream_and_the_caller_need_not_wait(side):
    main, seen = cuda.current_stream(), []

    class Noting(torch.autograd.Function):
        forward = staticmethod(lambda ctx, x: x * 3)

        @staticmethod
        def backward(ctx, grad):
            seen.append(cuda.current_stream())
            return grad * 3

    x = full(7).requires_grad_()
    shared = Noting.apply(x)
    side.wait_stream(main)
    with side:
        branch = Noting.apply(shared * x)
    other = shared * shared
    main.wait_stream(side)
    (branch + other).sum().backward()
    assert seen == [side, main] and cuda.current_stream() == main
    assert x.grad.tolist() == [36 * 7] * 4  # of 18 x²


def test_a_backward_pass_that_fails_gives_the_callers_stream_back(side):
    with side:
        y = full(1).requires_grad_() * 2
        y.register_hook(lambda grad: 1 / 0)
        loss = y.sum()
    with pytest.raises(ZeroDivisionError):
        loss.backward()
    assert cuda.current_stream() == cuda.default_stream()


def test_a_bad_index_on_one_stream_outlasts_a_wait_for_another(mock, side):
    table, index = full(1), torch.tensor([9]).cuda()
    with side:
        table[index]
    table.cpu()
    with pytest.raises(RuntimeError, match="index 9"):
        side.synchronize()


def test_a_loader_prefetches_on_a_second_stream_with_no_wait(waits, side):
    data = torch.arange(24.0).view(12, 2)
    total, main = full(0, 2), cuda.current_stream()
    for batch in torch.utils.data.DataLoader(data, 3, pin_memory=True):
        with side:
            batch = batch.cuda(non_blocking=True)
        main.wait_stream(side)
        batch.record_stream(main)
        total += batch.sum(0)
    assert not waits
    assert total.tolist() == data.sum(0).tolist()


@pytest.mark.parametrize(
    "download",
    [
        lambda x: x.to("cpu", non_blocking=True),
        lambda x: x.to("cpu", torch.float64, True),
        lambda x: x.permute(2, 0, 1)[::2].to("cpu", non_blocking=True).permute(1, 2, 0),
        lambda x: x[:0].to("cpu", non_blocking=True),
        lambda x: x.sum().to("cpu", non_blocking=True),
        lambda x: torch.empty(2, 2, 3, 4, pin_memory=True).copy_(x, non_blocking=True),
        lambda x: torch.empty(4, 3, 2, pin_memory=True).permute(2, 1, 0).copy_(x, True),
    ],
)
def test_a_copy_into_pinned_memory_is_only_queued(waits, download):
    x = torch.arange(24.0).view(2, 3, 4)
    on_gpu = x.cuda() + 0
    waits.clear()
    got, wanted = download(on_gpu), download(x)
    assert got.is_pinned() and not waits
    cuda.synchronize()
    assert got.equal(wanted) and got.dtype == wanted.dtype


def test_pinned_memory_is_not_reused_under_a_copy():
    full(7).to("cpu", non_blocking=True)
    mine = torch.zeros(4).pin_memory()
    cuda.synchronize()
    assert mine.tolist() == [0] * 4


def test_a_copy_that_cannot_be_queued_waits():
    x = full(2).requires_grad_()
    y = (x * 2).to("cpu", non_blocking=True)
    y.sum().backward()
    assert (y.tolist(), x.grad.tolist()) == ([4] * 4, [2] * 4)
    assert torch.zeros(4).copy_(full(3), non_blocking=True).tolist() == [3] * 4
    assert torch.zeros(8).pin_memory()[::2].copy_(full(3), True).tolist() == [3] * 4
