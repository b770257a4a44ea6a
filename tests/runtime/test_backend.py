import asyncio
import threading
import time

import pytest

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus.runtime import Backend, QueueFullError, StateError, TrainingConfig


def served(test):
    """Runs an async test with a ready backend."""

    async def main():
        async with Backend(max_queue=32) as backend:
            await asyncio.wait_for(test(backend), 60)

    def run():
        asyncio.run(main())

    return run


class Doubler(nn.Module):
    def __init__(self):
        super().__init__()
        self.calls = []

    def forward(self, x):
        self.calls.append(tuple(x.shape))
        if (x < 0).any():
            raise ValueError("negative")
        return {"twice": 2 * x}


def test_use_in_the_wrong_state_is_an_error_and_shutdown_finishes_what_was_admitted():
    async def main():
        backend = Backend()
        with pytest.raises(StateError, match="uninitialised"):
            await backend.ones(1)
        await backend.initialize()
        assert backend.state == backend.info["state"] == "ready"
        model = await backend.load_model(nn.Identity())
        tasks = [asyncio.create_task(model.predict(n)) for n in range(5)]
        await asyncio.sleep(0)
        await backend.close()
        assert [task.result() for task in tasks] == [0, 1, 2, 3, 4]
        for call in (model.predict(1), backend.initialize()):
            with pytest.raises(StateError, match="shut down"):
                await call
        await backend.shutdown()

    asyncio.run(main())
    assert not [t for t in threading.enumerate() if t.name.startswith("minitorch-runtime")]


@served
async def test_ops_give_their_values_off_the_event_loop(backend):
    x = torch.tensor([[1.0, -2.0]])
    assert await backend.run(threading.get_ident) != threading.get_ident()
    assert await backend.matmul(x, await backend.transpose(x, 0, 1)) == 5
    assert (await backend.where(await backend.ge(x, 0), x, 0)).tolist() == [[1, 0]]
    assert (await backend.softmax(await backend.zeros(2))).tolist() == [0.5, 0.5]
    assert (await backend.sgd(x, x, lr=0.5))[0].tolist() == [[0.5, -1]]
    torch.manual_seed(0)
    drawn = await backend.randn(4, mean=3, std=2)
    torch.manual_seed(0)
    assert drawn.equal(torch.randn(4) * 2 + 3)
    with pytest.raises(RuntimeError, match="not available"):
        backend.active_device = "cuda:99"
    with pytest.raises(RuntimeError, match="StopIteration"):
        await backend.run(next, iter(()))


def test_a_loaded_model_predicts_in_eval_mode_and_trains(tmp_path):
    def network():
        return nn.Sequential(nn.Dropout(1.0), nn.Linear(1, 1))

    async def main():
        async with Backend() as backend:
            model = await backend.load_model(tmp_path / "m.pt", into=network())
            y = await model.predict(torch.ones(1))
            assert y == 3 and not y.requires_grad
            config = TrainingConfig(loss=nn.MSELoss(), optimizer="sgd", lr=0.25)
            trainer = await backend.create_trainable_model(model, config)
            losses = [await trainer.train_step(torch.ones(1), torch.zeros(1)) for _ in range(2)]
            assert losses == [1.0, 0.25] and await model.predict(torch.ones(1)) == 2.25
            with pytest.raises(TypeError, match="into="):
                await backend.load_model(tmp_path / "m.pt")

    torch.save({"1.weight": torch.tensor([[2.0]]), "1.bias": torch.ones(1)}, tmp_path / "m.pt")
    asyncio.run(main())
    with pytest.raises(ValueError, match="'sdg'"):
        TrainingConfig(nn.MSELoss(), "sdg")


@served
async def test_requests_are_joined_only_on_request_and_only_with_their_like(backend):
    inputs = [torch.rand(1, 2), torch.rand(1, 3), torch.rand(2, 2), torch.rand(1, 2).double()]
    for dim, calls in ((None, [(1, 2), (1, 3), (2, 2), (1, 2)]), (0, [(3, 2), (1, 3), (1, 2)])):
        model = await backend.load_model(Doubler(), batch_dim=dim)
        outputs = await asyncio.gather(*map(model.predict, inputs))
        assert all(y["twice"].equal(2 * x) for x, y in zip(inputs, outputs, strict=True))
        assert model.module.calls == calls


@served
async def test_a_bad_or_cancelled_request_affects_no_other(backend):
    model = await backend.load_model(Doubler(), batch_dim=0)
    tasks = [asyncio.create_task(model.predict(torch.tensor([n]))) for n in (1, -1, 2, 3)]
    await asyncio.sleep(0)
    tasks[2].cancel()
    good, bad, cancelled, last = await asyncio.gather(*tasks, return_exceptions=True)
    assert (good["twice"], last["twice"]) == (2, 6)
    assert isinstance(bad, ValueError) and isinstance(cancelled, asyncio.CancelledError)


@served
async def test_a_full_queue_refuses_and_recovers(backend):
    model = await backend.load_model(nn.Identity())
    results = await asyncio.gather(*map(model.predict, range(40)), return_exceptions=True)
    assert results[:32] == list(range(32))
    assert all(isinstance(error, QueueFullError) for error in results[32:])
    assert await model.predict(7) == 7


@served
async def test_cancelling_stops_work_at_the_next_op(backend):
    started, stopped = threading.Event(), threading.Event()

    def endless(x):
        try:
            while True:
                started.set()
                x = x + 1
        finally:
            stopped.set()

    task = asyncio.create_task(backend.run(endless, torch.zeros(1)))
    await asyncio.to_thread(started.wait)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await asyncio.to_thread(stopped.wait, 10)


@served
async def test_a_cancelled_task_ends_only_after_the_whole_optimizer_step(backend):
    halfway = threading.Event()

    class Slow(torch.optim.Optimizer):
        def __init__(self, params):
            super().__init__(params, {})

        @torch.no_grad()
        def step(self):
            for param in self.param_groups[0]["params"]:
                param.fill_(7)
                halfway.set()
                time.sleep(0.15)

    module = nn.Linear(1, 1)
    trainer = await backend.create_trainable_model(module, TrainingConfig(nn.MSELoss(), Slow))
    task = asyncio.create_task(trainer.train_step(torch.ones(1), torch.ones(1)))
    await asyncio.to_thread(halfway.wait)
    while not task.done():
        task.cancel()
        await asyncio.sleep(0.01)
    assert task.cancelled() and module.weight == module.bias == 7


@served
async def test_a_step_cancelled_before_its_update_changes_nothing(backend):
    reached, release = threading.Event(), threading.Event()

    def loss(y, target):
        reached.set()
        release.wait()
        return (y - target).sum()

    module = nn.Linear(1, 1)
    trainer = await backend.create_trainable_model(module, TrainingConfig(loss, lr=1))
    before = await trainer.predict(torch.ones(1))
    task = asyncio.create_task(trainer.train_step(torch.ones(1), torch.ones(1)))
    await asyncio.to_thread(reached.wait)
    task.cancel()
    await asyncio.wait([task])
    release.set()
    assert await trainer.predict(torch.ones(1)) == before and trainer.steps == 0


@served
async def test_one_requests_grad_mode_does_not_reach_the_next(backend):
    for _ in range(8):
        assert await backend.run(torch.is_grad_enabled)
        await backend.run(torch.set_grad_enabled, False)
