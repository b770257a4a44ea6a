import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from oracle import assert_same

import minitorch_plus as mt

SCRIPT = str(Path(__file__).with_name("training_run.py"))
train = runpy.run_path(SCRIPT)["train"]


def test_a_run_resumed_in_a_new_process_matches_bit_for_bit(tmp_path):
    whole, half, resumed = (tmp_path / name for name in ("whole", "half", "resumed"))
    # Each is a process, since other tests leave kernels here that were compiled in haste.
    for run in (("", whole, "8"), ("", half, "4"), (half, resumed, "4")):
        subprocess.run([sys.executable, SCRIPT, *run], check=True)
    expected, found = torch.load(whole), torch.load(resumed)
    assert found.pop("scheduler") == expected.pop("scheduler")
    assert found["optimizer"].pop("param_groups") == expected["optimizer"].pop("param_groups")
    torch.testing.assert_close(found, expected, rtol=0, atol=0)


@pytest.mark.parametrize(("first", "second"), [(mt, torch), (torch, mt)])
def test_a_run_continues_in_the_other_library(tmp_path, first, second):
    whole, half, resumed = (tmp_path / name for name in ("whole", "half", "resumed"))
    train(torch, 8, None, whole)
    train(first, 4, None, half)
    train(second, 4, half, resumed)
    found, expected = mt.load(resumed), torch.load(whole)
    assert_same(found["model"], expected["model"], 1e-4)
    assert_same(found["rng"], expected["rng"])
    assert found["scheduler"]["_last_lr"] == expected["scheduler"]["_last_lr"] == [0.005]
