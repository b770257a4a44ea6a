"""Private training, with each way to find the examples' gradients."""

import torch
from opacus import PrivacyEngine
from opacus.layers import DPLSTM
from opacus.validators import ModuleValidator
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.table, self.lstm = nn.Embedding(9, 4), DPLSTM(4, 3, batch_first=True)

    def forward(self, tokens):
        return self.lstm(self.table(tokens))[0][:, -1]


def convnet_and_images():
    features = nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.ReLU(), nn.Flatten()
    return ModuleValidator.fix(nn.Sequential(*features, nn.Linear(16, 3))), torch.randn(24, 2, 4, 4)


def trained(model, x, **options):
    engine, loss = PrivacyEngine(accountant="rdp"), nn.CrossEntropyLoss()
    model, optimizer, *private_loss, loader = engine.make_private(
        module=model,
        optimizer=torch.optim.SGD(model.parameters(), 0.1, momentum=0.5),
        criterion=loss,
        data_loader=DataLoader(TensorDataset(x, torch.randint(3, (24,))), 8),
        noise_multiplier=0.8,
        max_grad_norm=1.0,
        **options,
    )
    loss = private_loss[0] if private_loss else loss
    for inputs, labels in loader:
        optimizer.zero_grad()
        loss(model(inputs), labels).backward()
        optimizer.step()
    engine.save_checkpoint(path="private.pt", module=model, optimizer=optimizer)
    engine.load_checkpoint(path="private.pt", module=model, optimizer=optimizer)
    return model.state_dict(), float(engine.get_epsilon(1e-3))


def case_every_mode():
    modes = "hooks", "functorch", "ghost", "ew"
    return {mode: trained(*convnet_and_images(), grad_sample_mode=mode) for mode in modes}


def case_a_recurrent_model():
    return trained(Reader(), torch.randint(9, (24, 5)))
