"""Draws what ``train_step.py --json FILE`` wrote: ``python benchmarks/chart.py FILE OUT.svg``."""

import json
import sys
from pathlib import Path

from matplotlib import pyplot


def main(results_file, picture):
    results = json.loads(Path(results_file).read_text())
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    bars = axes.barh(list(results), [row["ratio"] for row in results.values()], color="#3b7dd8")
    axes.bar_label(bars, fmt="%.2f", padding=3)
    axes.axvline(1, color="#d8553b", linestyle="--", label="PyTorch 2.13")
    axes.invert_yaxis()
    axes.set_xlabel("time of one step, as a share of PyTorch's (shorter is better)")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right")
    figure.savefig(picture, metadata={"Date": None} if picture.endswith(".svg") else None)


if __name__ == "__main__":
    main(*sys.argv[1:])
