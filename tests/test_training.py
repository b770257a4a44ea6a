"""Whole training runs beside PyTorch, from one seed and with no weights copied."""

import subprocess
import sys

import pytest
import torch
from oracle import assert_same

import minitorch_plus
from minitorch_plus._dispatch.bind import forget_plans
from minitorch_plus._kernels import dispatch


def cnn(nn):
    return nn.Sequential(
        nn.Conv2d(3, 16, 3, padding=1), nn.BatchNorm2d(16), nn.ReLU(), nn.Conv2d(16, 24, 3),
        nn.ReLU(), nn.MaxPool2d(2), nn.Dropout(0.25), nn.AdaptiveAvgPool2d(2), nn.Flatten(),
        nn.Linear(96, 5),
    )  # fmt: skip


def train(lib):
    lib.manual_seed(3)
    model, data = cnn(lib.nn), lib.utils.data
    loader = data.DataLoader(
        data.TensorDataset(lib.randn(160, 3, 14, 14), lib.randint(5, (160,))), 16, shuffle=True
    )
    optimizer, losses = lib.optim.AdamW(model.parameters(), 3e-3), []
    scheduler = lib.optim.lr_scheduler.StepLR(optimizer, 1, 0.5)
    for _ in range(2):
        for x, y in loader:
            optimizer.zero_grad()
            loss = lib.nn.CrossEntropyLoss()(model(x), y)
            loss.backward()
            optimizer.step()
            losses.append(loss.item())
        scheduler.step()
    return model, losses


@pytest.mark.parametrize("kernels", ["tuned", "reference"])
def test_a_cnn_with_dropout_and_shuffling_follows_pytorch(kernels, monkeypatch, request, tmp_path):
    monkeypatch.setenv("MINITORCH_KERNELS", kernels)
    dispatch.choose_again()
    forget_plans()
    request.addfinalizer(dispatch.choose_again)
    request.addfinalizer(forget_plans)
    model, losses = train(minitorch_plus)
    assert len(losses) == 20
    assert losses == pytest.approx(train(torch)[1], abs=1e-3)

    model.save(tmp_path / "model.pt")
    theirs = cnn(torch.nn)
    theirs.load_state_dict(torch.load(tmp_path / "model.pt", weights_only=True))
    assert_same(dict(model.state_dict()), dict(theirs.state_dict()))


def test_importing_loads_nothing_heavy_and_starts_no_thread():
    code = (
        "import sys, threading, minitorch_plus; minitorch_plus.nn, minitorch_plus.optim; "
        "heavy = {'torch', 'llvmlite', 'ml_dtypes', 'scipy'}; "
        "print(threading.active_count(), heavy & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1 set()\n"
