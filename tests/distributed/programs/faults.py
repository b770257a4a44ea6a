"""Rank 0 saves checkpoints, while rank 1 goes wrong in the way that is named."""

import os
import signal
import subprocess
import sys
import time
from datetime import timedelta

import torch
import torch.distributed as dist

fault, path = sys.argv[1:]
rank = int(os.environ["RANK"])
if rank == 1 and fault == "raises at once":
    raise KeyError("no data")
if rank == 1 and fault == "never starts":
    time.sleep(600)
dist.init_process_group("gloo", timeout=timedelta(seconds=2 if "never" in fault else 600))
state = {"weights": torch.arange(1e6)}
if rank == 0:
    torch.save(state, path)
    subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
dist.barrier(timeout=timedelta(seconds=60))
if rank == 1:
    if fault == "raises":
        raise KeyError("no data")
    if fault == "is killed":
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == "exits":
        sys.exit(0)
    print("waiting\n", end="")
    time.sleep(600)
while fault in ("raises", "is killed"):  # so that the end comes in the middle of a save
    torch.save(state, path)
dist.all_reduce(torch.ones(1))
