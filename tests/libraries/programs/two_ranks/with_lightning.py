"""Trains on batches of 8, shared between however many ranks there are."""

import os

import pytorch_lightning as pl
import torch
import torch.nn.functional as F
import torchmetrics
from lightning_fabric import Fabric
from torch import nn
from torch.utils.data import DataLoader, DistributedSampler, TensorDataset

RANKS, RANK = int(os.environ.get("WORLD_SIZE", 1)), int(os.environ.get("RANK", 0))
STRATEGY = "ddp" if RANKS > 1 else "auto"
X = torch.randn(32, 6, generator=torch.Generator().manual_seed(1))
DATA = TensorDataset(X, X[:, :3].argmax(1))


def network():
    torch.manual_seed(RANK)  # the first rank's weights must reach the other
    return nn.Sequential(nn.Linear(6, 8), nn.BatchNorm1d(8), nn.Tanh(), nn.Linear(8, 3))


def training_batches():
    return DataLoader(DATA, 8 // RANKS, sampler=DistributedSampler(DATA, RANKS, RANK))


class Classifier(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.layers = network()
        if RANKS > 1:
            self.layers = nn.SyncBatchNorm.convert_sync_batchnorm(self.layers)
        self.area = torchmetrics.AUROC("multiclass", num_classes=3)

    def training_step(self, batch):
        return F.cross_entropy(self.layers(batch[0]), batch[1])

    def validation_step(self, batch):
        self.area.update(scores := self.layers(batch[0]), batch[1])
        self.log_dict(
            {"area": self.area, "loss": F.cross_entropy(scores, batch[1])}, sync_dist=True
        )

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1, 0.9)


class ByHand(Classifier):
    automatic_optimization = False

    def training_step(self, batch):
        self.optimizers().zero_grad()
        self.manual_backward(super().training_step(batch))
        self.optimizers().step()


def with_trainer(model, resume=None, **options):
    trainer = pl.Trainer(strategy=STRATEGY, enable_progress_bar=False, **options)
    trainer.fit(model, training_batches(), DataLoader(DATA, 4), ckpt_path=resume)
    trainer.save_checkpoint("last.ckpt")
    total = model.all_gather(torch.tensor(1 / RANKS)).sum()
    return model.state_dict(), trainer.validate(model, DataLoader(DATA, 4)), total


def with_fabric():
    fabric = Fabric(strategy=STRATEGY, devices=RANKS)
    fabric.launch()
    model = network()[::3]
    model, optimizer = fabric.setup(model, torch.optim.SGD(model.parameters(), 0.1))
    for step, (x, y) in enumerate(fabric.setup_dataloaders(training_batches())):
        with fabric.no_backward_sync(model, enabled=step % 2 == 0):
            fabric.backward(loss := F.cross_entropy(model(x), y))
        if step % 2:
            optimizer.step()
            optimizer.zero_grad()
    return model.state_dict(), fabric.all_reduce(loss.detach())


def train():
    return [
        with_trainer(Classifier(), max_epochs=1, accumulate_grad_batches=2),
        with_trainer(Classifier(), "last.ckpt", max_epochs=2, gradient_clip_val=0.5),
        with_trainer(ByHand(), max_epochs=1),
        with_fabric(),
    ]
