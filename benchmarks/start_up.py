"""From start to exit, for a script that takes one training step of a small language model.

    python benchmarks/start_up.py [--repeats 5]

Each run is a new process, and the libraries take turns. Our first run has an empty kernel cache.
The median of the later ones is shown, with a plain import and under `minitorch run`.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCRIPT = """
import {library} as torch

nn, F = torch.nn, torch.nn.functional
VOCABULARY, WIDTH, HEADS, LENGTH = 2000, 128, 4, 64


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm, self.qkv = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH)
        self.out = nn.Linear(WIDTH, WIDTH)
        self.mlp = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 4 * WIDTH), nn.GELU(), nn.Linear(4 * WIDTH, WIDTH)
        )

    def forward(self, x):
        q, k, v = self.qkv(self.norm(x)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        mixed = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        return x + self.mlp(x)


model = nn.Sequential(
    nn.Embedding(VOCABULARY, WIDTH), *(Block() for _ in range(4)), nn.Linear(WIDTH, VOCABULARY)
)
optimizer = torch.optim.AdamW(model.parameters())
tokens = torch.randint(VOCABULARY, (8, LENGTH + 1))
loss = F.cross_entropy(model(tokens[:, :-1]).flatten(0, 1), tokens[:, 1:].flatten())
loss.backward()
nn.utils.clip_grad_norm_(model.parameters(), 1.0)
optimizer.step()
assert 7 < loss.item() < 9
"""
SIDES = {
    "minitorch_plus": ("minitorch_plus", []),
    "minitorch run": ("torch", ["-m", "minitorch_plus", "run"]),
    "PyTorch": ("torch", []),
}


def seconds(folder, library, launcher):
    script = Path(folder, "one_step.py")
    script.write_text(SCRIPT.format(library=library))
    environment = {**os.environ, "MINITORCH_KERNEL_CACHE": folder}
    start = time.perf_counter()
    subprocess.run([sys.executable, *launcher, script], env=environment, check=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as folder:
        first = seconds(folder, *SIDES["minitorch_plus"])
        rounds = [[seconds(folder, *side) for side in SIDES.values()] for _ in range(repeats)]
    medians = dict(zip(SIDES, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for name, taken in {"our first run": first, **medians}.items():
        print(f"{name:16}{taken:5.2f} s  {taken / medians['PyTorch']:.2f} of PyTorch's")


if __name__ == "__main__":
    main()
