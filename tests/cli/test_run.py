"""The launcher, on programs of our own. The real PyTorch is installed, and must not be reached."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import minitorch_plus

ROOT = str(Path(minitorch_plus.__file__).parents[1])
LAUNCHER = ("-m", "minitorch_plus", "run")


@pytest.fixture
def python(tmp_path):
    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(text))
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": ROOT},
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


def passes(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("target", [("show.py",), ("-m", "show"), (".",)])
def test_a_program_sees_what_python_would_show_it(python, target):
    show = """
        import atexit, sys
        print(__name__, __file__, sys.argv, sys.path[0].rstrip("/."), __package__)
        print(sorted(globals()))
        atexit.register(lambda: print(sys.modules["__main__"].__dict__ is globals()))
        sys.exit(7)
    """.replace("__file__", "__file__.replace('/./', '/')")
    arguments = (*target, "--version", "-m", "x", "--", "-h", "--he")
    theirs = python(*arguments, show=show, __main__=show)
    ours = python(*LAUNCHER, *arguments)
    assert (ours.returncode, ours.stdout) == (7, theirs.stdout)


@pytest.mark.parametrize("program", ["def f():\n    1 / 0\nf()", "x = (", "exit('why')"])
def test_a_failure_is_reported_as_python_reports_it(python, program):
    theirs = python("bad.py", bad=program)
    ours = python(*LAUNCHER, "bad.py")
    assert (ours.returncode, ours.stderr) == (1, theirs.stderr)


def test_a_missing_script_exits_with_status_2(python):
    result = python(*LAUNCHER, "nowhere.py")
    assert result.returncode == 2 and "nowhere.py" in result.stderr


def test_every_path_gives_our_own_objects(python):
    program = """
        import importlib.metadata, importlib.util, pickle, sys
        assert not [name for name in sys.modules if "demo" in name or name == "tqdm"]
        import torch, minitorch_plus
        import torch.nn.functional as F
        import torchvision.datasets
        from torch.autograd.gradcheck import gradcheck
        from torch.nn.modules.linear import Linear
        from torch.optim.optimizer import Optimizer
        assert torch is minitorch_plus and F is minitorch_plus.nn.functional
        assert torchvision.datasets is minitorch_plus.vision.datasets
        assert Linear is torch.nn.Linear and Optimizer is torch.optim.Optimizer
        assert torch.autograd.gradcheck is gradcheck
        assert F.__spec__.name == "minitorch_plus.nn.functional"
        assert torch.__version__ >= "2.8" and importlib.metadata.version("torch") == "2.13.0"
        assert importlib.util.find_spec("torch.nonesuch") is None
        assert type(torch.ones(1)).__module__ == "torch" and repr(torch.ones(1)) == "tensor([1.])"
        assert Linear.__module__ == "torch.nn.modules.linear"
        assert torch.optim.SGD.__module__ == "torch.optim.sgd"

        class Net(torch.nn.Sequential):
            pass

        net, x = Net(Linear(2, 3), torch.nn.GELU()), torch.ones(2)
        torch.save(net, "net.pt")
        with torch.serialization.safe_globals([Net, Linear, torch.nn.GELU]):
            assert torch.equal(torch.load("net.pt")(x), net(x))
        assert torch.equal(torch.load("net.pt", weights_only=False)(x), net(x))
        assert torch.equal(pickle.loads(pickle.dumps(net))(x), net(x))
    """
    passes(python(*LAUNCHER, "paths.py", paths=program))


def test_workers_and_child_pythons_get_the_alias(python):
    program = """
        import subprocess, sys, torch
        from torch.utils.data import DataLoader, Dataset

        class Names(Dataset):
            def __len__(self):
                return 1

            def __getitem__(self, index):
                return torch.__name__, torch.ones(2)

        if __name__ == "__main__":
            print(*DataLoader(Names(), None, num_workers=1, multiprocessing_context="spawn"))
            child = "import torchvision, torch.nn; print(torchvision.__name__, torch.__version__)"
            print(subprocess.check_output([sys.executable, "-c", child], text=True), end="")
    """
    assert passes(python(*LAUNCHER, "children.py", children=program)).splitlines() == [
        "['torch', tensor([1., 1.])]",
        "minitorch_plus.vision 2.13.0",
    ]


def test_what_we_lack_points_to_the_coverage_page(python):
    program = """
        import torch, torch.onnx
        from torch.fx.graph_module import GraphModule
        assert not isinstance(1, GraphModule) and not hasattr(torch, "nonesuch")
        for line in (
            "torch.nonesuch", "torch.linalg.nonesuch", "import torch.nonesuch",
            "from torch.nn import nonesuch", "torch.fx.symbolic_trace(1)", "torch.export.export(1)",
        ):
            try:
                exec(line)
            except Exception as error:
                print(type(error).__name__, "coming_from_pytorch" in str(error))
        torch.ones(1).nonesuch
    """
    result = python(*LAUNCHER, "lack.py", lack=program)
    kinds = "Attribute Attribute ModuleNotFound Import NotImplemented NotImplemented".split()
    assert result.stdout.splitlines() == [f"{kind}Error True" for kind in kinds]
    assert "Tensor.nonesuch" in result.stderr


def test_importing_changes_nothing_and_install_refuses_after_another_torch(python):
    program = """
        import os, sys, types
        before = list(sys.path), list(sys.meta_path), dict(os.environ)
        import minitorch_plus.compat
        assert before == (sys.path, sys.meta_path, os.environ) and "torch" not in sys.modules
        assert not hasattr(minitorch_plus, "fx")
        sys.modules["torch"] = types.ModuleType("torch")
        try:
            minitorch_plus.compat.install()
        except RuntimeError as error:
            print(error)
        del sys.modules["torch"]
        minitorch_plus.compat.install()
        minitorch_plus.compat.install()
        import torch
        assert torch is minitorch_plus and len(sys.meta_path) == len(before[1]) + 2
    """
    assert "already imported" in passes(python("notebook.py", notebook=program))


def test_a_probe_for_what_we_lack_takes_its_fallback(python):
    program = """
        import importlib.util, torch
        assert not hasattr(torch._C, "_nonesuch") and not hasattr(torch._dynamo, "nonesuch")
        assert importlib.util.find_spec("torch.fx.nonesuch") is None
        assert not isinstance(1, torch.SymInt | torch.distributed.tensor.DTensor)
        assert torch.distributed.tensor.Shard(1) == torch.distributed.tensor.Shard(dim=1)
        try:
            from torch._dynamo.utils import nonesuch
        except ImportError:
            print("fallback")
    """
    assert passes(python(*LAUNCHER, "probe.py", probe=program)) == "fallback\n"


def test_an_error_that_a_library_wraps_still_ends_with_what_to_do(python):
    program = """
        try:
            from torch.nested import nonesuch
        except ImportError as error:
            raise RuntimeError("Could not import module 'Model'") from error
    """
    last = python(*LAUNCHER, "wrap.py", wrap=program).stderr.splitlines()[-1]
    assert "does not have torch.nested.nonesuch. Pad the batch" in last


def test_every_public_class_shows_its_source(python):
    program = """
        import inspect, torch
        homes = torch.nn, torch.optim, torch.optim.lr_scheduler, torch.utils.data
        for home in homes:
            for cls in vars(home).values():
                if inspect.isclass(cls) and cls.__module__.startswith("torch"):
                    assert f"class {cls.__name__}" in inspect.getsource(cls), cls
        print(inspect.getsource(torch.Tensor)[:12], inspect.getsource(torch.nn.Linear)[:12])
    """
    assert passes(python(*LAUNCHER, "source.py", source=program)) == "class Tensor class Linear\n"


def test_a_child_still_runs_the_users_sitecustomize(python, tmp_path):
    program = """
        import os, subprocess, sys
        os.environ["PYTHONPATH"] += os.pathsep + os.getcwd()
        subprocess.run([sys.executable, "-c", "import sitecustomize as s; print(s.mark)"])
    """
    result = python(*LAUNCHER, "parent.py", parent=program, sitecustomize="print(1); mark = 2")
    assert passes(result).split() == ["1", "2"]
