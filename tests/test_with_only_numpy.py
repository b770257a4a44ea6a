"""The other dependencies are not to be had everywhere, and only what needs one may miss it."""

import subprocess
import sys

import minitorch_plus as mt

PROGRAM = """
import sys
for name in ("llvmlite", "ml_dtypes", "tqdm", "jinja2", "typing_extensions"):
    sys.modules[name] = None
import minitorch_plus as torch
import minitorch_plus.hub, minitorch_plus.vision.datasets, minitorch_plus.utils.data

torch.manual_seed(0)
layer, x = torch.nn.Linear(4, 4, bias=False), torch.randn(32, 4)
optimizer = torch.optim.Muon(layer.parameters(), lr=0.02)
for _ in range(100):
    optimizer.zero_grad()
    with torch.autocast("cpu", torch.float16):
        loss = torch.nn.functional.mse_loss(layer(x), x)
    loss.backward()
    optimizer.step()
assert loss < 0.02, loss
assert torch.finfo(torch.bfloat16).eps == 2**-7
for attempt in (x.bfloat16, lambda: x.to(torch.float8_e5m2), lambda: torch.load(sys.argv[1])):
    try:
        attempt()
    except ImportError as error:
        print(error)
"""


def test_it_trains_and_the_narrow_dtypes_say_what_they_need(tmp_path):
    mt.save(mt.ones(2, dtype=mt.bfloat16), tmp_path / "narrow.pt")
    command = [sys.executable, "-c", PROGRAM, tmp_path / "narrow.pt"]
    assert subprocess.check_output(command, text=True).splitlines() == [
        f"torch.{name} needs ml_dtypes: pip install ml_dtypes, or use torch.float32"
        for name in ("bfloat16", "float8_e5m2", "bfloat16")
    ]
