"""Published models through transformers, beside PyTorch: time and peak memory.

    python benchmarks/published.py [--rounds N] [MODEL ...]

It needs the `libraries` environment. Each model is loaded in its own dtype, in fresh processes
that take turns. A process warms up and reports each job's median; the best process counts. If
onnxruntime is installed, it runs MiniLM too.
"""

import argparse
import importlib.util
import json
import resource
import statistics
import subprocess
import sys
import time

MODELS = {
    "smollm2": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "distilgpt2": "distilbert/distilgpt2",
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
}
LAUNCHERS = {"ours": ["-m", "minitorch_plus", "run"], "PyTorch": []}
SENTENCES = {"one query": (1, 12), "a batch": (32, 24)}
PROMPT, NEW_TOKENS, SECONDS, FEWEST_RUNS = 128, 16, 1.0, 3


def median_ms(job):
    job()
    times = []
    while sum(times) < SECONDS or len(times) < FEWEST_RUNS:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def measure(name):
    sys.modules["torchvision"] = None  # PyPI's build doesn't load beside PyTorch's CPU build
    import torch
    from transformers import AutoModel, AutoModelForCausalLM

    torch.manual_seed(0)
    if name == "minilm":
        model = AutoModel.from_pretrained(MODELS[name])
        batches = {job: torch.randint(1000, 20000, shape) for job, shape in SENTENCES.items()}
        jobs = {job: lambda x=x: model(x, torch.ones_like(x)) for job, x in batches.items()}
    else:
        model = AutoModelForCausalLM.from_pretrained(MODELS[name])
        tokens = torch.randint(1000, 20000, (1, PROMPT))

        def generate(prompt, count):
            limits = {"min_new_tokens": count, "max_new_tokens": count, "do_sample": False}
            model.generate(prompt, attention_mask=torch.ones_like(prompt), **limits)

        jobs = {
            "prompt": lambda: generate(tokens, 1),
            "decoding": lambda: generate(tokens[:, :4], NEW_TOKENS),
        }
    with torch.inference_mode():
        times = {job: median_ms(run) for job, run in jobs.items()}
    return {**times, "MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def on_onnx_runtime():
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download

    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    session = onnxruntime.InferenceSession(path)
    for job, shape in SENTENCES.items():
        x = np.random.default_rng(0).integers(1000, 20000, shape)
        inputs = {"input_ids": x, "attention_mask": x * 0 + 1, "token_type_ids": x * 0}
        took = median_ms(lambda inputs=inputs: session.run(None, inputs))
        print(f"minilm, {job}: ONNX Runtime takes {took:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="MODEL", help=", ".join(MODELS))
    parser.add_argument("--rounds", type=int, default=2, help="processes for each library")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.measure:
        return print(json.dumps(measure(args.measure)))
    if unknown := set(args.names) - set(MODELS):
        parser.error(f"no model {min(unknown)!r}; choose from {', '.join(MODELS)}")

    ratios = []
    print(f"{'':24}{'ours':>9}{'PyTorch':>9}{'ratio':>7}")
    for name in args.names or MODELS:
        runs = {side: [] for side in LAUNCHERS}
        for side, launcher in [*LAUNCHERS.items()] * args.rounds:
            command = [sys.executable, *launcher, __file__, "--measure", name]
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode:
                sys.exit(done.stderr)
            runs[side].append(json.loads(done.stdout.splitlines()[-1]))
        for job in runs["ours"][0]:
            ours, theirs = (min(run[job] for run in found) for found in runs.values())
            ratios += [] if job == "MB" else [ours / theirs]
            print(f"{name + ', ' + job:24}{ours:9.1f}{theirs:9.1f}{ours / theirs:7.2f}", flush=True)
    print(f"\ngeometric mean of the times: {statistics.geometric_mean(ratios):.2f}")
    if importlib.util.find_spec("onnxruntime"):
        on_onnx_runtime()


if __name__ == "__main__":
    main()
