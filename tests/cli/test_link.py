"""``minitorch link``, in small environments that borrow their packages from this one."""

import configparser
import importlib.util
import os
import subprocess
import textwrap
import venv
import zipfile
from pathlib import Path

import pytest

import minitorch_plus
from minitorch_plus.compat import _pip_constraint

BORROWED = ["numpy", "ml_dtypes", "tqdm", "pip"]


class Environment:
    def __init__(self, root):
        self.root, self.home = root, root / "an env"
        venv.create(self.home, symlinks=True)
        (self.site,) = self.home.glob("lib/python*/site-packages")
        for name in BORROWED:
            (self.site / name).symlink_to(Path(importlib.util.find_spec(name).origin).parent)
        (self.site / "minitorch_plus").symlink_to(Path(minitorch_plus.__file__).parent)

    def python(self, *arguments, status=0):
        variables = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PIP_"))}
        command = [self.home / "bin/python", *arguments]
        done = subprocess.run(command, cwd=self.root, env=variables, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    def run(self, program, status=0):
        return self.python("-c", textwrap.dedent(program), status=status)

    def link(self, *flags, status=0):
        return self.python("-m", "minitorch_plus", "link", *flags, status=status)

    def files(self):
        return {
            os.path.join(folder, name): Path(folder, name).read_bytes()
            for folder, _, names in os.walk(self.home)
            for name in names
            if "/bin" not in folder
        }

    def wheel(self, name, version, *requirements):
        info = f"{name}-{version}.dist-info"
        fields = [f"Name: {name}", f"Version: {version}"]
        fields += [f"Requires-Dist: {requirement}" for requirement in requirements]
        with zipfile.ZipFile(self.root / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}/__init__.py", f"__version__ = {version!r}")
            wheel.writestr(f"{info}/METADATA", "\n".join(["Metadata-Version: 2.1", *fields]))
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{info}/RECORD", "")

    def install(self, *arguments):
        return self.python("-m", "pip", "install", "--no-index", "--find-links=.", *arguments)


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path)


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("linked"))
    environment.link()
    (environment.site / "library.py").write_text(
        textwrap.dedent("""
        import importlib, importlib.metadata, importlib.util, pickle

        def statement(name=None):
            import torchvision.transforms

        def sees_torchvision():
            seen = importlib.util.find_spec("torchvision") is not None
            for probe in (importlib.import_module, importlib.metadata.version, statement):
                try:
                    probe("torchvision")
                    seen = True
                except ImportError:
                    pass
            return seen

        def copy(value):
            return pickle.loads(pickle.dumps(value))
        """)
    )
    return environment


def test_a_plain_python_gets_us_and_its_environment_is_left_alone(linked):
    program = """
        import importlib.metadata, importlib.util, os, sys
        assert "minitorch_plus" not in sys.modules and importlib.util.find_spec("torch")
        print(importlib.metadata.version("torch"), importlib.metadata.metadata("torch")["Summary"])
        from torch.nn import functional as F
        import torch, minitorch_plus
        assert torch is minitorch_plus and "PYTHONPATH" not in os.environ
        print(F.relu(torch.tensor([-1, 2])))
    """
    first, second = linked.run(program).splitlines()
    assert first.startswith("2.13.0+minitorch Not PyTorch") and second == "tensor([0, 2])"


@pytest.mark.parametrize("first", ["pass", "import torch", "assert not library.sees_torchvision()"])
def test_a_program_gets_our_vision_and_a_library_never_sees_it(linked, first):
    program = f"""
        import library
        {first}
        from torchvision.transforms import Normalize
        import torchvision.datasets, minitorch_plus
        assert torchvision is minitorch_plus.vision and not library.sees_torchvision()
        print(library.copy(Normalize(0.5, 2)).std, Normalize.__module__)
    """
    assert linked.run(program) == "2 torchvision.transforms.transforms\n"


def test_what_needs_the_real_torchvision_says_so(linked):
    for program in ("import torch, library; library.statement()", "import torchvision.models"):
        assert "pip install torchvision" in linked.run(program, status=1).splitlines()[-1]


def test_pip_keeps_the_link_and_picks_a_torchvision_that_fits(environment):
    environment.link()
    for torch, vision in [("2.13.0", "0.28.0"), ("2.14.0", "0.29.0")]:
        environment.wheel("torch", torch)
        environment.wheel("torchvision", vision, f"torch=={torch}")
    environment.wheel("zoo", "1.0", "torchvision", "torch>=2")
    environment.install("--upgrade", "--upgrade-strategy=eager", "zoo", "torch")
    program = "import torchvision, torch; print(torchvision.__version__, torch.ones(1))"
    assert environment.run(program) == "0.28.0 tensor([1.])\n"


def test_undo_leaves_the_environment_as_it_was(environment):
    (environment.home / "pip.conf").write_bytes(b"# caf\xc3\xa9\n[global]\ntimeout = 9\n")
    before = environment.files()
    environment.link()
    said = environment.link()
    written = set(environment.files()) - set(before)
    assert all(f in said or os.path.dirname(f) in said for f in written if "__pycache__" not in f)
    environment.run("import torch")
    environment.link("--undo")
    assert environment.files() == before
    assert "no link" in environment.link("--undo")


def test_another_torch_is_never_touched(environment):
    environment.wheel("torch", "2.13.0")
    environment.install("torch")
    before = environment.files()
    assert "already has a torch" in environment.link("--system", status=1)
    environment.link("--undo")
    assert environment.files() == before


def test_outside_a_virtual_environment_it_must_be_told(environment):
    program = """
        import sys
        from minitorch_plus.cli import main
        sys.base_prefix = sys.prefix
        sys.exit(main({}))
    """
    assert "--system" in environment.run(program.format(["link"]), status=1)
    assert not (environment.site / "torch.py").exists()
    environment.run(program.format(["link", "--system"]))
    assert (environment.site / "torch.py").exists()


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ("", ["outer"]),
        ("[global]\n# why\nconstraint = outer\n", ["outer"]),
        ("[install]\npre = yes\n[list]\nconstraint = other\n", ["outer"]),
        ("[install]\npre = yes\nconstraint = a\n  b\n", ["a", "b"]),
    ],
)
def test_the_constraints_that_pip_had_still_hold(monkeypatch, settings, kept):
    monkeypatch.setattr(_pip_constraint, "_constraints_in_force", lambda: ["outer"])
    changed = _pip_constraint.with_constraint(settings, "file:///ours")
    parser = configparser.RawConfigParser()
    parser.read_string(changed)
    assert sorted(parser["install"]["constraint"].split()) == sorted([*kept, "file:///ours"])
    assert _pip_constraint.without_constraint(changed, "file:///ours") == settings
