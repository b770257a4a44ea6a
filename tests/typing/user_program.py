"""What a user's program looks like to a type checker. ``mypy`` checks it, and it never runs."""

from typing import assert_type

import minitorch_plus as torch
import minitorch_plus.nn.functional as F
from minitorch_plus import Tensor, nn


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv = nn.Conv2d(1, 4, 3)
        self.head = nn.Sequential(nn.Flatten(), torch.nn.Linear(16, 2))

    def forward(self, x: Tensor) -> Tensor:
        features = F.max_pool2d(F.relu(self.conv(x)), 2)
        return F.log_softmax(self.head(features), dim=1)


def tensors(x: Tensor) -> None:
    assert_type(torch.zeros(2, 3, dtype=torch.float32, device="cpu"), Tensor)
    assert_type(torch.tensor([[1, 2]]).float().to("cpu"), Tensor)
    assert_type((1 - x * 2) @ x.T / x.sum(0, keepdim=True) ** 2, Tensor)
    assert_type(x[0, 1:].view(-1, 2).unsqueeze(0).repeat_interleave(2), Tensor)
    assert_type((x == 0).any(), Tensor)
    assert_type(x.max(), Tensor)
    assert_type(x.max(1).indices, Tensor)
    assert_type(x.topk(2).values, Tensor)
    assert_type(x.size(0), int)
    assert_type(x.shape, torch.Size)
    assert_type(x.shape[0], int)
    assert_type(x.grad, Tensor | None)
    assert_type(torch.cat([x, x]), Tensor)
    assert_type(torch.where(x > 0, x, 0.0), Tensor)
    assert_type(torch.linalg.svd(x).S, Tensor)
    assert_type(torch.fft.rfft(x), Tensor)
    assert_type(F.avg_pool2d(x, 2, ceil_mode=True), Tensor)


def train(inputs: Tensor, labels: Tensor) -> None:
    model = assert_type(Net().to("cpu").train(), Net)
    optimizer = assert_type(torch.optim.Adam(model.parameters(), lr=0.1), torch.optim.Adam)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 3)
    data = torch.utils.data.TensorDataset(inputs, labels)
    for x, y in torch.utils.data.DataLoader(data, batch_size=4, shuffle=True):
        optimizer.zero_grad()
        assert_type(F.cross_entropy(model(x), y), Tensor).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
    scheduler.step()
    with torch.no_grad():
        nn.init.zeros_(model.conv.weight)
    assert_type(predict(model, inputs), Tensor)
    model.save("model.pt")


@torch.no_grad()
def predict(model: nn.Module, x: Tensor) -> Tensor:
    return torch.argmax(model(x), 1)


def mistakes(x: Tensor) -> None:
    """Under ``strict``, an ignore comment that is not needed is itself an error."""
    torch.zeroes(3)  # type: ignore[attr-defined]
    nn.Linaer(1, 1)  # type: ignore[attr-defined]
    F.rellu(x)  # type: ignore[attr-defined]
    x.summ()  # type: ignore[attr-defined]
    nn.Linear("1", 1)  # type: ignore[arg-type]
    F.avg_pool2d(x, kernel=2)  # type: ignore[call-arg]
    nn.LSTM(1, 1, layers=2)  # type: ignore[call-arg]
