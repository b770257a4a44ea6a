"""Trains on batches of 8, shared between however many ranks there are."""

import os

import torch
from transformers import LlamaConfig, LlamaForCausalLM, Trainer, TrainingArguments

RANKS, RANK = int(os.environ.get("WORLD_SIZE", 1)), int(os.environ.get("RANK", 0))
TOKENS = torch.randint(30, (32, 6), generator=torch.Generator().manual_seed(1))
EXAMPLES = [{"input_ids": row, "labels": row} for row in TOKENS]
SIZES = {"hidden_size": 8, "intermediate_size": 16, "num_attention_heads": 2}


class Stream(torch.utils.data.IterableDataset):
    """The first rank reads it, and deals out the batches."""

    def __iter__(self):
        return iter(EXAMPLES)


def trained(data, resume=None, **options):
    torch.manual_seed(RANK)  # the first rank's weights must reach the other
    model = LlamaForCausalLM(LlamaConfig(vocab_size=30, num_hidden_layers=1, **SIZES))
    arguments = TrainingArguments(
        "output",
        per_device_train_batch_size=8 // RANKS,
        gradient_accumulation_steps=2,
        learning_rate=0.01,
        logging_steps=1,
        save_steps=2,
        max_steps=4,
        report_to="none",
        **options,
    )
    trainer = Trainer(model, arguments, train_dataset=data)
    trainer.train(resume)
    steps = [(log["loss"], log["grad_norm"]) for log in trainer.state.log_history if "loss" in log]
    predicted = trainer.predict(EXAMPLES[:16])
    return model.state_dict(), steps, predicted.predictions, predicted.metrics["test_loss"]


def train():
    return [
        trained(EXAMPLES),
        trained(EXAMPLES, "output/checkpoint-2"),
        trained(Stream(), gradient_checkpointing=True),
    ]
