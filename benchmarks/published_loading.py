"""Loading published models through transformers, beside PyTorch: time, and memory of its own.

    python benchmarks/published_loading.py [--repeats 5]

It needs the `libraries` environment. Each measurement has a new process, with the libraries taking
turns and the files in the page cache. The median is shown. Memory is the rise of the anonymous
resident size, which needs Linux's /proc: weights that stay mapped from their file add nothing.
"""

import argparse
import gc
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

MODELS = (
    "distilbert/distilgpt2",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "sentence-transformers/all-MiniLM-L6-v2",
    "openai/whisper-tiny",
)
LAUNCHERS = {"ours": ["-m", "minitorch_plus", "run"], "PyTorch": []}


def anonymous_bytes():
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith("RssAnon"))


def measure(folder):
    sys.modules["torchvision"] = None  # PyPI's build doesn't load beside PyTorch's CPU build
    start = time.perf_counter()
    import transformers

    kind = transformers.MODEL_MAPPING[type(transformers.AutoConfig.from_pretrained(folder))]
    gc.collect()  # or the full collection that the imports have made due may fall in the loading
    before, imported = anonymous_bytes(), time.perf_counter()
    model = kind.from_pretrained(folder)
    loaded = time.perf_counter()
    size = model.get_memory_footprint()
    return imported - start, loaded - imported, anonymous_bytes() - before, size


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--one", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.one:
        return print(json.dumps(measure(args.one)))
    from huggingface_hub import hf_hub_download

    for name in MODELS:
        hf_hub_download(name, "config.json")
        folder = Path(hf_hub_download(name, "model.safetensors")).parent
        runs = {side: [] for side in LAUNCHERS}
        for _ in range(args.repeats):
            for side, launcher in LAUNCHERS.items():
                command = [sys.executable, *launcher, __file__, "--one", folder]
                printed = subprocess.check_output(command, stderr=subprocess.DEVNULL)
                runs[side].append(json.loads(printed.splitlines()[-1]))
        ours, theirs = (list(map(statistics.median, zip(*x, strict=True))) for x in runs.values())
        print(
            f"{name:40} imports {ours[0] / theirs[0]:.2f} of {theirs[0]:.1f} s, "
            f"loading {ours[1] / theirs[1]:.2f} of {theirs[1] * 1e3:.0f} ms, "
            f"{ours[2] / 1e6:.0f} MB more (PyTorch {theirs[2] / 1e6:.0f}) for {ours[3] / 1e6:.0f}"
        )


if __name__ == "__main__":
    main()
