"""The same seed gives PyTorch's losses everywhere. Most platforms have only this record of them."""

import importlib.util
import platform

import pytest

import minitorch_plus
from minitorch_plus._kernels.dispatch import why_untuned
from minitorch_plus.cli import main

PYTORCHS_LOSSES = [2.45177, 2.17985, 2.06579, 2.1914, 2.02438, 2.08323, 1.87936, 2.04475]


def losses(torch):
    nn = torch.nn
    torch.manual_seed(0)
    images = torch.randn(128, 8, 12, 12)
    labels = images.mean((2, 3)).argmax(1)
    model = nn.Sequential(
        nn.Conv2d(8, 16, 3), nn.BatchNorm2d(16), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(),
        nn.Dropout(0.1), nn.Linear(400, 8),
    )  # fmt: skip
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.5)
    data = torch.utils.data.TensorDataset(images, labels)
    for _ in range(4):
        for x, y in torch.utils.data.DataLoader(data, batch_size=64, shuffle=True):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(x), y)
            loss.backward()
            optimizer.step()
            yield loss.item()


def test_training_gives_pytorchs_losses():
    assert list(losses(minitorch_plus)) == pytest.approx(PYTORCHS_LOSSES, abs=1e-4)


def test_the_record_is_pytorchs():
    oracle = pytest.importorskip("torch")
    assert list(losses(oracle)) == pytest.approx(PYTORCHS_LOSSES, abs=1e-4)


def test_the_kernels_are_tuned_wherever_llvmlite_is_and_info_says_so(capsys):
    assert main(["info"]) == 0
    said = capsys.readouterr().out
    assert platform.machine() in said
    if importlib.util.find_spec("llvmlite"):
        assert why_untuned() in (None, "MINITORCH_KERNELS=reference is set")
    assert ("tuned, because" if why_untuned() is None else "reference (NumPy)") in said


def test_a_long_chain_is_differentiated_and_freed():
    x = minitorch_plus.ones(2, requires_grad=True)
    for backward in (False, True):
        y = x
        for _ in range(3000):
            y = y * x
        if backward:
            y.sum().backward()
        del y
    assert x.grad.tolist() == [3001] * 2


def test_the_profiler_sees_each_op():
    with minitorch_plus.profiler.profile() as profile:
        minitorch_plus.ones(3).tanh()
    assert [event.key for event in profile.events()] == ["ones", "tanh"]
