import copy
import io

import pytest

import minitorch_plus as torch
from minitorch_plus import nn


class LanguageModel(nn.Module):
    def __init__(self, body):
        super().__init__()
        self.embed, self.body, self.head = nn.Embedding(10, 8, 0), body, nn.Linear(8, 10)

    def forward(self, tokens):
        x = self.embed(tokens)
        if isinstance(self.body, nn.LSTM):
            return self.head(self.body(x)[0][:, -1])
        mask = nn.Transformer.generate_square_subsequent_mask(x.shape[1], device=x.device)
        return self.head(self.body(x, mask, is_causal=True).mean(1))


def cnn(dropout):
    model = nn.Sequential(
        *(nn.Conv2d(2, 4, 3, padding=1, bias=False), nn.BatchNorm2d(4), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(4, 4, 3, groups=4), nn.SiLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten()),
        *(nn.Dropout(dropout), nn.Linear(4, 10)),
    )
    return model, torch.randn(6, 2, 8, 8), lambda p: torch.optim.SGD(p, 0.1, momentum=0.9)


def lstm(dropout):
    model = LanguageModel(nn.LSTM(8, 8, 2, batch_first=True, dropout=dropout))
    return model, torch.randint(10, (6, 5)), lambda p: torch.optim.Adam(p, 0.03)


def transformer(dropout):
    layer = nn.TransformerEncoderLayer(8, 2, 16, dropout, "gelu", batch_first=True)
    model = LanguageModel(nn.TransformerEncoder(layer, 2))
    return model, torch.randint(10, (6, 5)), lambda p: torch.optim.AdamW(p, 0.01)


def train(model, x, target, optimizer, steps):
    losses = []
    for _ in range(steps):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(x), target)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.detach())
    return torch.stack(losses)


@pytest.mark.parametrize("build", [cnn, lstm, transformer])
def test_losses_follow_the_cpus(cupy, build, monkeypatch):
    monkeypatch.setattr("minitorch_plus._kernels.switches.convolution_tf32", False)
    torch.manual_seed(0)
    (model, x, optimize), target = build(0.0), torch.arange(6)
    twin = copy.deepcopy(model).to(torch.cuda.device_count() - 1)
    where = next(twin.parameters()).device
    wanted = train(model, x, target, optimize(model.parameters()), 8).tolist()
    got = train(twin, x.to(where), target.to(where), optimize(twin.parameters()), 8)
    assert got.device == where and wanted[-1] < wanted[0]
    assert got.tolist() == pytest.approx(wanted, rel=1e-4)


@pytest.mark.parametrize("build", [cnn, lstm, transformer])
@pytest.mark.parametrize("half", [False, True])
def test_a_step_neither_copies_nor_waits(tally, build, half):
    model, x, optimize = build(0.1)
    with torch.autocast("cuda", enabled=half):
        work = model.cuda(), x.cuda(), torch.arange(6).cuda(), optimize(model.parameters())
        train(*work, 1)  # which uploads constant tables
        tally.clear()
        losses = train(*work, 2)
    assert tally.transfers == tally.waits == []
    assert losses.isfinite().all()


def test_many_parameters_share_a_few_launches(tally):
    params = [torch.zeros(n * 70 + 1, device="cuda", requires_grad=True) for n in range(70)]
    for n, param in enumerate(params):
        param.grad = torch.full_like(param, n)
    tally.clear()
    torch.optim.SGD(params, 0.5).step()
    assert tally.calls == 2
    assert all((param == -n / 2).all() for n, param in enumerate(params))


@pytest.mark.parametrize(
    "name", "SGD Adam AdamW Adamax NAdam RAdam RMSprop Rprop Adagrad Adadelta ASGD Muon".split()
)
def test_a_resumed_optimizer_steps_without_copying(tally, name):
    param = torch.ones(2, 3, device="cuda", requires_grad=True)
    param.grad, optimizer = torch.ones_like(param), getattr(torch.optim, name)([param])
    optimizer.step()
    file = io.BytesIO()
    torch.save(optimizer.state_dict(), file)
    optimizer.load_state_dict(torch.load(io.BytesIO(file.getvalue()), map_location="cuda"))
    before = param.clone()
    tally.clear()
    optimizer.step()
    assert tally.transfers == tally.waits == []
    assert (param < before).all()
