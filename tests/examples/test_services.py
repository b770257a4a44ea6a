"""The examples that start processes or listen, which run here as a user would start them."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import minitorch_plus as torch

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT), "MPLBACKEND": "agg"}


def test_two_processes_learn_the_same_weights_as_one(quick, tmp_path):
    printed = quick("data_parallel")
    assert float(re.search(r"([\d.]+)%, with a world size of 1", printed)[1]) > 90
    assert (tmp_path / "data_parallel.png").stat().st_size > 10_000

    pytest.importorskip("mpi4py")
    launch = [sys.executable, "-m", "minitorch_plus", "run", "--nproc", "2"]
    script = [ROOT / "examples" / "data_parallel.py", "--quick", "--out", tmp_path / "two"]
    done = subprocess.run(
        [*launch, *script], env=ENVIRONMENT, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    assert float(re.search(r"([\d.]+)%, with a world size of 2", done.stdout)[1]) > 90
    one, two = (torch.load(folder / "data_parallel.pt") for folder in (tmp_path, tmp_path / "two"))
    assert all(torch.allclose(one[name], two[name], atol=1e-3) for name in one)


def test_the_service_names_colours_and_a_bad_request_fails_alone(quick, tmp_path):
    assert "from 64" in quick("serve")
    lines = (tmp_path / "serve.txt").read_text().splitlines()
    colors = [json.loads(line.split(" -> ")[1]).get("color") for line in lines]
    assert colors == ["orange", "blue", None, "white", "green"]
    assert len(torch.load(tmp_path / "serve.pt")["4.bias"]) == 11


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent as a signal")
def test_the_service_answers_over_tcp_until_it_is_stopped(tmp_path):
    script = [ROOT / "examples" / "serve.py", "--quick", "--out", tmp_path, "--listen", "0"]
    with subprocess.Popen(
        [sys.executable, *script],
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        text=True,
        # A shell that runs tests in the background makes its children ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("listening"))
            address = "127.0.0.1", int(re.search(r":(\d+)", line)[1])
            with socket.create_connection(address, 60) as client, client.makefile() as replies:
                client.sendall(b'not json\n{"red": 1}\n[1, "a", 3]\n[1, 2, 999]\n[0, 0, 255]\n')
                answers = [json.loads(replies.readline()) for _ in range(5)]
            assert all("error" in answer for answer in answers[:4])
            assert answers[4]["color"] == "blue"
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        finally:
            server.kill()
