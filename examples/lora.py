"""Teach DistilGPT2 a style of writing with LoRA, through transformers and peft.

LoRA freezes the model, and learns a product of two thin matrices beside some of its weights. This
is a plain PyTorch program: run it after `minitorch link`, or with `minitorch run`.

The weights (350 MB, Apache-2.0) are downloaded from Hugging Face on the first run.
"""

import argparse
import math
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, Trainer, TrainingArguments, set_seed

MODEL = "distilbert/distilgpt2"
OPTICKS = Path(__file__).with_name("data") / "opticks.txt"
CONTEXT = 64


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", nargs="?", type=Path, default=OPTICKS, help="a file in UTF-8")
    parser.add_argument("--prompt", default="The Rays of Light")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder for the results")
    parser.add_argument("--quick", action="store_true", help="a few small steps")
    args = parser.parse_args()
    steps, batch, held_out = (5, 2, 4) if args.quick else (args.steps, 4, 32)
    set_seed(0)

    try:
        text = " ".join(args.text.read_text(encoding="utf-8-sig").split())
    except (OSError, UnicodeDecodeError) as error:
        parser.error(f"can't read {args.text} as UTF-8 text: {error}")
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    tokens = torch.tensor(tokenizer(text, verbose=False).input_ids)
    if len(tokens) < 2 * held_out * CONTEXT:
        parser.error(f"{args.text} has {len(tokens)} tokens, and needs {2 * held_out * CONTEXT}")
    rows = [{"input_ids": row, "labels": row} for row in tokens.unfold(0, CONTEXT, CONTEXT)]

    # GPT-2 stores each weight as (inputs, outputs).
    lora = LoraConfig(r=8, lora_alpha=32, fan_in_fan_out=True, task_type="CAUSAL_LM")
    model = get_peft_model(AutoModelForCausalLM.from_pretrained(MODEL), lora)
    model.print_trainable_parameters()
    settings = TrainingArguments(
        args.out / "lora",
        max_steps=steps,
        per_device_train_batch_size=batch,
        learning_rate=2e-3,
        logging_steps=20,
        save_strategy="no",
        dataloader_pin_memory=False,
    )
    trainer = Trainer(model, settings, train_dataset=rows[:-held_out])
    before = trainer.evaluate(rows[-held_out:])["eval_loss"]
    trainer.train()
    after = trainer.evaluate(rows[-held_out:])["eval_loss"]
    model.save_pretrained(args.out / "lora")  # the thin matrices alone

    prompt = tokenizer(args.prompt, return_tensors="pt").to(model.device)
    written = model.eval().generate(
        **prompt, max_new_tokens=10 * batch, do_sample=True, pad_token_id=tokenizer.eos_token_id
    )
    print(f"\n{tokenizer.decode(written[0])}\n")
    print(f"held-out perplexity: {math.exp(before):.1f} before, {math.exp(after):.1f} after")


if __name__ == "__main__":
    main()
