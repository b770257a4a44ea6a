"""Forward and backward of everyday ops, beside PyTorch as it is installed.

    python benchmarks/op_sweep.py [--shape ROWS COLUMNS] [--rounds N] [PATTERN]

Each library has a process. They time each op in turn, so that both meet the machine in one mood,
and the best of the rounds counts. The pattern is a regular expression, which picks ops by their
family, dtype or text: ``"^sorting|bfloat16"``.
"""

import argparse
import functools
import importlib
import json
import math
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))
LIBRARIES = ("minitorch_plus", "torch")
SECONDS, FEWEST_STEPS = 0.03, 3
SETTLING = 0.01  # seconds, after which idle threads no longer spin
CHANNELS = 16

# A line is an expression in the names of `operands`, after the dtypes to time if not just float32.
FAMILIES = {
    "element-wise": """
        float32 float16 int64: x + y
        float32 bfloat16 float64: x * row
        x / y
        grid * row[:2]
        x ** 3
        float32 bfloat16: x.exp()
        positive.log()
        positive.rsqrt()
        float32 float64: x.tanh()
        x.sin()
        x.clamp(-1, 1)
        torch.addcmul(x, y, row)
        torch.maximum(x, y)
        float32 int32: x > y
        torch.where(mask, x, y)
        x.masked_fill(mask, 0)
        x.bfloat16()
    """,
    "activation": """
        x.relu()
        x.sigmoid()
        float32 bfloat16: F.gelu(x)
        float32 float16: F.silu(x)
        F.softplus(x)
        F.glu(x[:, : columns // 2 * 2])
        F.dropout(x, 0.1)
    """,
    "norm": """
        float32 bfloat16 float64: F.layer_norm(x, (columns,), row, row)
        F.rms_norm(x, (columns,), row)
        float32 bfloat16 float64: F.group_norm(images, 4)
        F.batch_norm(images, None, None, training=True)
        F.normalize(x)
        float32 float16: x.softmax(-1)
        float32 bfloat16: x.log_softmax(-1)
    """,
    "reduction": """
        float32 int64: x.sum()
        float32 bfloat16: x.sum(0)
        x.mean(1)
        x.var(1)
        x.max(1).values
        x.amax(0)
        x.argmax(1)
        x.norm(dim=1)
        x.logsumexp(1)
    """,
    "loss": """
        float32 bfloat16: F.cross_entropy(x, classes)
        F.mse_loss(x, y)
        F.smooth_l1_loss(x, y)
        F.binary_cross_entropy_with_logits(x, y.detach().sigmoid())
        F.cosine_similarity(x, y)
    """,
    "indexing": """
        float32 bfloat16: x.gather(1, places)
        float32 float64: x[picks]
        x[:, places[0]]
        x[picks, classes]
        x.index_select(0, picks)
        x.index_add(0, picks, y)
        x.scatter(1, places, y)
        x.scatter_add(1, places, y)
        x.scatter_add(0, picks[:, None].expand(rows, columns), y)
        x.scatter_reduce(1, places, y, "amax")
        x.masked_select(mask)
        mask.nonzero()
    """,
    "embedding": """
        float32 bfloat16: F.embedding(picks, x)
        F.embedding_bag(bags, x)
        F.one_hot(classes, columns)
    """,
    "scan": """
        float32 int64: x.cumsum(1)
        x.cumsum(0)
    """,
    "sorting": """
        float32 int64: x.sort(1).values
        x.flatten().argsort()
        x.topk(10).values
        x.median(1).values
    """,
    "shaping": """
        float32 bfloat16: torch.cat([x, y], 1)
        torch.stack([x, y])
        torch.stack([x, y], -1)
        x.t().contiguous()
        x.flip(1)
        x.roll(5, 1)
        x.repeat(2, 1)
        x.repeat_interleave(2, 1)
        x[..., None].expand(rows, columns, 3).contiguous()
        x.tril()
        F.pad(x, (1, 2, 3, 4))
        F.pad(images, (1, 1, 1, 1), "reflect")
        F.pad(images, (2, 2, 2, 2), "circular")
    """,
    "pooling": """
        F.max_pool2d(images, 2)
        F.avg_pool2d(images, 3, 2, 1)
        F.adaptive_avg_pool2d(images, 7)
        F.adaptive_max_pool2d(images, 7)
    """,
    "resampling": """
        F.interpolate(images, scale_factor=2)
        F.interpolate(images, scale_factor=2, mode="bilinear")
        F.interpolate(images, scale_factor=0.4, mode="bilinear", antialias=True)
        F.grid_sample(images, grid, align_corners=False)
        F.grid_sample(images, grid, "nearest", align_corners=False)
        F.pixel_shuffle(images, 2)
    """,
    "convolution": """
        F.conv2d(images, filters[:, :1], padding=1, groups=len(filters))
        F.conv_transpose2d(images, filters, stride=2)
    """,
    "fourier": """
        torch.fft.rfft(x)
    """,
}


def cases(pattern):
    for family, lines in FAMILIES.items():
        for line in lines.strip().splitlines():
            dtypes, expression = re.fullmatch(r"\s*(?:([\w ]+): )?(.*)", line).groups("float32")
            for dtype in dtypes.split():
                if re.search(pattern, f"{family} {dtype} {expression}"):
                    yield family, dtype, expression


def operands(torch, dtype, rows, columns):
    """The names that an expression may use. ``images`` has about as many elements as ``x``."""
    torch.manual_seed(0)
    side = max(math.isqrt(rows * columns // (4 * CHANNELS)), 8)
    numbers = {
        "x": torch.randn(rows, columns),
        "y": torch.randn(rows, columns),
        "positive": torch.rand(rows, columns) + 0.5,
        "row": torch.randn(columns),
        "images": torch.randn(4, CHANNELS, side, side),
        "filters": torch.randn(CHANNELS, CHANNELS, 3, 3),
        "grid": torch.rand(4, side, side, 2) * 2 - 1,
    }
    for name, x in numbers.items():
        floating = dtype.is_floating_point
        numbers[name] = x.to(dtype).requires_grad_() if floating else (1000 * x).to(dtype)
    return numbers | {
        "mask": torch.rand(rows, columns) < 0.5,
        "picks": torch.randint(rows, (rows,)),
        "classes": torch.randint(columns, (rows,)),
        "places": torch.randint(columns, (rows, columns)),
        "bags": torch.randint(rows, (rows // 4 + 1, 16)),
        "rows": rows,
        "columns": columns,
        "torch": torch,
        "F": torch.nn.functional,
    }


def milliseconds(torch, expression, names):
    forward = eval(f"lambda: {expression}", names)
    leaves = [x for x in names.values() if isinstance(x, torch.Tensor) and x.requires_grad]
    result = forward()
    grad = torch.ones_like(result) if result.requires_grad else None
    times = []
    while sum(times[1:]) < SECONDS or len(times) <= FEWEST_STEPS:
        for leaf in leaves:
            leaf.grad = None
        start = time.perf_counter()
        forward() if grad is None else forward().backward(grad)
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times[1:])  # the first step may compile


def serve(torch, shape):
    """Times each op that it is asked for, until its input ends."""
    names = functools.cache(lambda dtype: operands(torch, getattr(torch, dtype), *shape))
    for dtype, expression in map(json.loads, sys.stdin):
        found = milliseconds(torch, expression, names(dtype))
        time.sleep(SETTLING)
        print(found, flush=True)


def compare(chosen, rounds):
    best, pipe = {library: [math.inf] * len(chosen) for library in LIBRARIES}, subprocess.PIPE
    command = [sys.executable, __file__, *sys.argv[1:], "--measure"]
    start = functools.partial(subprocess.Popen, stdin=pipe, stdout=pipe, text=True)
    with start([*command, LIBRARIES[0]]) as ours, start([*command, LIBRARIES[1]]) as theirs:
        for at, (_, *case) in list(enumerate(chosen)) * rounds:
            for process, times in zip((ours, theirs), best.values(), strict=True):
                print(json.dumps(case), file=process.stdin, flush=True)
                times[at] = min(times[at], float(process.stdout.readline()))
    print("     ms  PyTorch  ratio  family        dtype     op")
    ratios = {}
    for (family, dtype, expression), ours, theirs in zip(chosen, *best.values(), strict=True):
        ratios[f"{expression} in {dtype}"] = ours / theirs
        print(f"{ours:7.3f}{theirs:9.3f}{ours / theirs:7.2f}  {family:14}{dtype:10}{expression}")
    mean, worst = statistics.geometric_mean(ratios.values()), max(ratios, key=ratios.get)
    print(f"{len(ratios)} ops: geometric mean {mean:.2f}, worst {ratios[worst]:.2f} ({worst})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--shape", type=int, nargs=2, default=(512, 768))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not (chosen := list(cases(options.pattern))):
        parser.error(f"no op matches {options.pattern!r}")
    if options.measure:
        serve(importlib.import_module(options.measure), options.shape)
    else:
        compare(chosen, options.rounds)


if __name__ == "__main__":
    main()
