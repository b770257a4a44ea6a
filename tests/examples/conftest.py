import importlib.util
import socket
import sys
from pathlib import Path

import pytest

import minitorch_plus

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example():
    """Imports an example by name."""

    def load(name):
        spec = importlib.util.spec_from_file_location(name, EXAMPLES / f"{name}.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    with minitorch_plus.random.fork_rng():
        yield load


@pytest.fixture
def quick(example, tmp_path, monkeypatch, capsys):
    """Runs an example with --quick and no network, writing to tmp_path. Returns what it printed."""
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")

    def refuse(*address):
        pytest.fail(f"--quick reached for the network: {address}")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket, "create_connection", refuse)
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        command = [name, "--quick", "--out", tmp_path, *arguments]
        monkeypatch.setattr(sys, "argv", [str(word) for word in command])
        example(name).main()
        return capsys.readouterr().out

    yield run
    pyplot.close("all")
