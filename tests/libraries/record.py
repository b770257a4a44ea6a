"""Runs the cases of one program on whichever ``torch`` this Python has, and pickles the results.

Usage: record.py PROGRAM OUTPUT [CASE ...]
"""

import contextlib
import importlib.util
import pickle
import random
import runpy
import sys
import tempfile
import traceback
from collections.abc import Mapping

import numpy as np
import torch


def plain(value):
    """The same nest, with arrays in place of tensors."""
    if isinstance(value, torch.Tensor):
        value = value.detach().to_dense()
        return (value.float() if value.dtype is torch.bfloat16 else value).numpy(force=True).copy()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def record(case, *arguments):
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            return plain(case(*arguments)), None
        except Exception:
            return None, traceback.format_exc()


def let_torchvision_import():
    """Its compiled ops don't load beside a CPU build of PyTorch, but it expects two of them."""
    if "minitorch_plus" not in sys.modules and importlib.util.find_spec("torchvision"):
        try:
            importlib.import_module("torchvision")
        except RuntimeError:
            for name in ("nms", "qnms"):
                schema = "(Tensor dets, Tensor scores, float iou_threshold) -> Tensor"
                torch.library.define(f"torchvision::{name}", schema)
            for name in [name for name in sys.modules if name.startswith("torchvision")]:
                del sys.modules[name]


if __name__ == "__main__":
    program, output, *names = sys.argv[1:]
    let_torchvision_import()
    cases = runpy.run_path(program, run_name="program")
    results = {name: record(cases[name.split(":")[0]], *name.split(":")[1:]) for name in names}
    with open(output, "wb") as file:
        pickle.dump(results, file)
