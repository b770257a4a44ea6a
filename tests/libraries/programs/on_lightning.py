"""Lightning's Trainer, with its checkpoints and callbacks, and Fabric."""

import json
from pathlib import Path

import pytorch_lightning as pl
import torch
import torch.nn.functional as F
import torchmetrics
from lightning_fabric import Fabric
from pytorch_lightning import callbacks
from pytorch_lightning.utilities.model_summary import ModelSummary
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


def loader(**options):
    x = torch.randn(32, 6, generator=torch.Generator().manual_seed(1))
    return DataLoader(TensorDataset(x, x[:, :3].argmax(1)), 8, **options)


class Classifier(pl.LightningModule):
    def __init__(self, width=8, dropout=0.1):
        super().__init__()
        self.save_hyperparameters()
        first = nn.Linear(6, width, bias=False), nn.BatchNorm1d(width), nn.ReLU()
        self.layers = nn.Sequential(*first, nn.Dropout(dropout), nn.Linear(width, 3))
        self.accuracy = torchmetrics.Accuracy("multiclass", num_classes=3)
        self.example_input_array = torch.ones(2, 6)

    def forward(self, x):
        return self.layers(x)

    def training_step(self, batch):
        loss = F.cross_entropy(self(batch[0]), batch[1])
        self.log("loss", loss, on_epoch=True)
        return loss

    def validation_step(self, batch):
        self.accuracy(scores := self(batch[0]), batch[1])
        self.log_dict({"error": F.cross_entropy(scores, batch[1]), "accuracy": self.accuracy})

    test_step = validation_step

    def predict_step(self, batch):
        return self(batch[0])

    def configure_optimizers(self):
        optimizer = torch.optim.AdamW(self.parameters(), 0.05)
        return [optimizer], [torch.optim.lr_scheduler.StepLR(optimizer, 1, 0.8)]


def fitted(model, data=None, resume=None, max_epochs=2, **options):
    trainer = pl.Trainer(max_epochs=max_epochs, enable_progress_bar=False, **options)
    trainer.fit(model, data or loader(shuffle=True), loader(), ckpt_path=resume)
    return trainer


def case_fit_evaluate_and_resume():
    saver = callbacks.ModelCheckpoint(monitor="error", save_last=True)
    trainer = fitted(model := Classifier(width=5), callbacks=[saver])
    found = [trainer.validate(model, loader()), trainer.test(None, loader(), ckpt_path="best")]
    best = Classifier.load_from_checkpoint(saver.best_model_path)
    resumed = fitted(model := Classifier(width=5), resume=saver.last_model_path, max_epochs=3)
    return found, trainer.predict(best, loader()), resumed.global_step, model.state_dict()


def case_callbacks_clipping_and_accumulation():
    chosen = [
        callbacks.EarlyStopping("error"),
        callbacks.LearningRateMonitor(),
        callbacks.ModelPruning("l1_unstructured", amount=0.2),
        callbacks.StochasticWeightAveraging(0.01, 2),
    ]
    options = {"gradient_clip_val": 0.1, "accumulate_grad_batches": 2, "max_epochs": 3}
    trainer = fitted(model := Classifier(), callbacks=chosen, **options)
    return trainer.callback_metrics, model.state_dict()


def case_mixed_precision():
    trainer = fitted(model := Classifier(dropout=0.0), precision="bf16-mixed")
    return trainer.callback_metrics, model.state_dict()


def case_persistent_workers_over_two_fits():
    data, model = loader(shuffle=True, num_workers=1, persistent_workers=True), Classifier()
    return [fitted(model, data).callback_metrics for _ in range(2)]


def case_summary_and_profile():
    profiler = pl.profilers.PyTorchProfiler("traces", "fit")
    fitted(model := Classifier(), profiler=profiler, max_epochs=1)
    traces = [json.loads(path.read_text()) for path in Path("traces").glob("*.json")]
    return str(ModelSummary(model, -1)), sorted({trace["Framework"] for trace in traces})


def case_fabric():
    fabric = Fabric()
    with fabric.init_module():
        model = nn.Sequential(nn.Linear(6, 8), nn.Tanh(), nn.Linear(8, 3))
    model, optimizer = fabric.setup(model, torch.optim.SGD(model.parameters(), 0.1, 0.9))
    fabric.save("start.ckpt", {"model": model, "step": 0})
    for x, y in fabric.setup_dataloaders(loader(shuffle=True)):
        optimizer.zero_grad()
        fabric.backward(F.cross_entropy(model(x), y))
        fabric.clip_gradients(model, optimizer, max_norm=0.5)
        optimizer.step()
    return model(x), fabric.load("start.ckpt", {"model": model}), model(x)
