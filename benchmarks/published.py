"""Published models through transformers, beside PyTorch: time and peak memory.

    python benchmarks/published.py [--rounds N] [MODEL ...]

It needs the `libraries` environment. Each model is loaded in its own dtype, in fresh processes
that take turns. A process warms up and reports each job's median; the best process counts. If
onnxruntime is installed, it runs MiniLM too; and so llama.cpp runs SmolLM2, given the `gguf`
package and `llama-bench` on the path.
"""

import argparse
import importlib.util
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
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


def write_gguf(path, kind):
    """SmolLM2's weights with no tokenizer, and with rotary features in any order: for timing."""
    import gguf
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file

    with open(hf_hub_download(MODELS["smollm2"], "config.json")) as file:
        config = json.load(file)
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_tokenizer_model("none")
    writer.add_vocab_size(config["vocab_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weight in load_file(hf_hub_download(MODELS["smollm2"], "model.safetensors")).items():
        stored = gguf.GGMLQuantizationType[kind if weight.ndim == 2 else "F32"]
        values = gguf.quantize(weight.float().numpy(), stored)
        writer.add_tensor(names.get_name(name, (".weight",)), values, raw_dtype=stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def on_llama_cpp(ours):
    threads = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    sizes = ["-p", str(PROMPT), "-n", str(NEW_TOKENS), "-t", str(threads), "-r", str(FEWEST_RUNS)]
    for kind in ("BF16", "Q8_0"):
        with tempfile.TemporaryDirectory() as folder:
            write_gguf(path := f"{folder}/smollm2.gguf", kind)
            command = ["llama-bench", "-m", path, "-ngl", "0", "-o", "json", *sizes]
            tests = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
        for job, test in zip(("prompt", "decoding"), tests, strict=True):
            took = statistics.median(test["samples_ns"]) / 1e6
            ratio = ours[job] / took
            print(f"smollm2, {job}: llama.cpp in {kind} takes {took:.1f} ms; ratio {ratio:.2f}")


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

    ratios, our_best = [], {}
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
            our_best.setdefault(name, {})[job] = ours
            ratios += [] if job == "MB" else [ours / theirs]
            print(f"{name + ', ' + job:24}{ours:9.1f}{theirs:9.1f}{ours / theirs:7.2f}", flush=True)
    print(f"\ngeometric mean of the times: {statistics.geometric_mean(ratios):.2f}")
    if importlib.util.find_spec("onnxruntime"):
        on_onnx_runtime()
    if "smollm2" in our_best and shutil.which("llama-bench") and importlib.util.find_spec("gguf"):
        on_llama_cpp(our_best["smollm2"])


if __name__ == "__main__":
    main()
