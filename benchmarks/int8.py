"""What `quantize_dynamic` gains and costs on SmolLM2-135M: decoding speed, and perplexity.

    python benchmarks/int8.py [--tokens 32] [--repeats 5] [--windows 4] [--peer]

It needs the `libraries` environment. Decoding is greedy, with a key-value cache; the variants take
turns, and the best round is shown. Perplexity is over windows of 256 tokens from the middle of
Newton's Opticks. The last line is the speed of the `decoding` workload, whose layers are fewer
and wider. `--peer` measures PyTorch.
"""

import argparse
import math
import os
import subprocess
import sys
import time
import timeit
from pathlib import Path

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXT = Path(__file__).parents[1] / "examples/data/opticks.txt"
WINDOW, PROMPT = 256, 4
VARIANTS = "float32", "per-tensor", "per-channel", "all-but-down"


def quantized(torch, model, variant):
    tools = torch.ao.quantization
    if variant == "float32":
        return model
    if variant == "per-tensor":
        return tools.quantize_dynamic(model)
    spec = {torch.nn.Linear: tools.per_channel_dynamic_qconfig}
    if variant == "all-but-down":  # the inputs of these layers have a few huge values
        spec |= {name: None for name, _ in model.named_modules() if name.endswith("down_proj")}
    return tools.quantize_dynamic(model, spec)


def tokens_a_second(model, prompt, count):
    start = time.perf_counter()
    model.generate(prompt, do_sample=False, min_new_tokens=count, max_new_tokens=count)
    return count / (time.perf_counter() - start)


def perplexity(model, windows):
    losses = [model(window, labels=window).loss.item() for window in windows.split(1)]
    return math.exp(sum(losses) / len(losses))


def measure(args):
    sys.modules["torchvision"] = None  # PyPI's build doesn't load beside PyTorch's CPU build
    import torch
    import transformers

    text = TEXT.read_text(encoding="utf-8")
    words = " ".join(text[len(text) // 2 :].split()[: WINDOW * (args.windows + 1)])
    tokens = transformers.AutoTokenizer.from_pretrained(MODEL)(words, return_tensors="pt").input_ids
    model = transformers.AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    models = {variant: quantized(torch, model, variant) for variant in args.variants}
    speeds = dict.fromkeys(models, 0.0)
    with torch.no_grad():
        for _ in range(args.repeats):
            for name, each in models.items():
                speed = tokens_a_second(each, tokens[:, :PROMPT], args.tokens)
                speeds[name] = max(speeds[name], speed)
        for name, each in models.items():
            line = f"{name:14}"
            if args.repeats:
                gain = speeds[name] / speeds[args.variants[0]]
                line += f"{speeds[name]:6.1f} tokens/s ({gain:.2f} times)  "
            if args.windows:
                windows = tokens[0, : args.windows * WINDOW].view(-1, WINDOW)
                line += f"perplexity {perplexity(each, windows):.1f}"
            print(line, flush=True)
    if args.repeats:
        time_the_workload(torch, args.repeats)


def time_the_workload(torch, repeats):
    os.environ["BENCHMARK_LIBRARY"] = "torch"
    from recent_workloads import decoding

    steps = decoding(), decoding(convert=torch.ao.quantization.quantize_dynamic)
    rounds = [[min(timeit.repeat(f, number=1, repeat=5)) for f in steps] for _ in range(repeats)]
    plain, quick = (8 / min(seconds) for seconds in zip(*rounds, strict=True))
    print(f"60M parameters: {plain:.0f} tokens/s; 8 bits {quick:.0f} ({quick / plain:.2f} times)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, default=32)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--windows", type=int, default=4)
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--peer", action="store_true")
    args = parser.parse_args()
    if args.peer:  # it measures whatever `import torch` gives
        return measure(args)
    subprocess.run([sys.executable, "-m", "minitorch_plus", "run", *sys.argv, "--peer"], check=True)


if __name__ == "__main__":
    main()
