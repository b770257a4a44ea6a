import asyncio
import copy
import math
import time

import pytest

import minitorch_plus as torch
from minitorch_plus import nn, runtime


class Pause(nn.Module):
    def forward(self, x):
        time.sleep(0.02)
        return x


def test_models_that_share_a_layer_take_turns_even_across_backends():
    shared = nn.Dropout(0.5)

    async def main():
        async with runtime.Backend() as one, runtime.Backend() as other:
            nets = [nn.Sequential(*[Pause() for _ in range(n)], shared) for n in (1, 2, 3)]
            models = [
                await b.load_model(net) for b, net in zip((one, one, other), nets, strict=True)
            ]
            return await asyncio.gather(*[model.predict(torch.ones(50)) for model in models * 2])

    assert [answer.tolist() for answer in asyncio.run(main())] == [[1] * 50] * 6
    assert shared.training


def train(net, batches, optimizer="adam", loss=nn.functional.mse_loss):
    """Each step's loss, or its error."""

    async def main():
        async with runtime.Backend() as backend:
            config = runtime.TrainingConfig(loss, optimizer, lr=0.1)
            trainer = await backend.create_trainable_model(net, config)
            steps = [trainer.train_step(x, torch.zeros(4, 1)) for x in batches]
            return await asyncio.gather(*steps, return_exceptions=True)

    return asyncio.run(main())


def network():
    torch.manual_seed(0)
    return nn.Sequential(nn.BatchNorm1d(2), nn.Linear(2, 2), nn.BatchNorm1d(2), nn.Linear(2, 1))


@pytest.mark.parametrize(
    "freeze", [lambda net: net[0].eval(), lambda net: net.eval()[0].requires_grad_(False)]
)
def test_a_frozen_batch_norm_stays_frozen(freeze):
    freeze(net := network())
    modes = [layer.training for layer in net.modules()]
    train(net, [torch.randn(4, 2) + 5])
    assert [net[n].num_batches_tracked for n in (0, 2)] == [0, 1] and not net[0].running_mean.any()
    assert [layer.training for layer in net.modules()] == modes


@pytest.mark.parametrize("optimizer", ["adam", "lbfgs"])
@pytest.mark.parametrize("value", [math.nan, math.inf, 1e30])
def test_a_bad_batch_leaves_no_trace(optimizer, value):
    net = network()
    clean, good = copy.deepcopy(net), torch.randn(4, 2)
    results = train(net, [good, good * value, good], optimizer)
    assert isinstance(results[1], RuntimeError) and "finite" in str(results[1])
    assert results[::2] == train(clean, [good, good], optimizer)
    torch.testing.assert_close(net.state_dict(), clean.state_dict(), rtol=0, atol=0)


def test_a_finite_loss_with_an_infinite_gradient_is_refused():
    net = nn.Linear(2, 1, bias=False)
    (result,) = train(net, [torch.zeros(4, 2)], loss=lambda y, _: y.sqrt().sum())
    assert isinstance(result, RuntimeError) and net.weight.isfinite().all()
