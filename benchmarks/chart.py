"""Draws what ``train_step.py --json FILE`` wrote: ``python benchmarks/chart.py FILE OUT.svg``."""

import json
import sys
from pathlib import Path

from matplotlib import pyplot

STYLES = {
    "pytorch": {"label": "against PyTorch as installed", "color": "#9dbeeb"},
    "best": {"label": "against PyTorch at its best", "color": "#3b7dd8"},
}


def main(results_file, picture):
    results = json.loads(Path(results_file).read_text())
    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(7, 1 + len(results) / 3), layout="constrained")
    peers = list(next(iter(results.values()))["ratios"])
    height = 0.8 / len(peers)
    for number, peer in enumerate(peers):
        places = [row + (number + 0.5) * height - 0.4 for row in range(len(results))]
        ratios = [row["ratios"][peer] for row in results.values()]
        bars = axes.barh(places, ratios, height, **STYLES[peer])
        axes.bar_label(bars, fmt="%.2f", padding=3, fontsize="small")
    axes.set_yticks(range(len(results)), list(results))
    axes.axvline(1, color="#d8553b", linestyle="--", label="PyTorch 2.13")
    axes.invert_yaxis()
    axes.set_xlabel("time of one step, as a share of PyTorch's (shorter is better)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, fontsize="small")
    figure.savefig(picture, metadata={"Date": None} if picture.endswith(".svg") else None)


if __name__ == "__main__":
    main(*sys.argv[1:])
