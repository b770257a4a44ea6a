import subprocess
import sys

import pytest

PROGRAM = """
import sys, types
{cupy}
import minitorch_plus as torch
cuda = torch.cuda
cuda.manual_seed(1), cuda.manual_seed_all(1), cuda.empty_cache(), cuda.set_device(-1)
assert not (cuda.is_available() or cuda.is_bf16_supported() or cuda.is_initialized())
assert (cuda.device_count(), cuda.max_memory_allocated(), cuda.get_rng_state_all()) == (0, 0, [])
x, layer = torch.ones(2, pin_memory=True), torch.nn.Linear(1, 1)
for call in (x.cuda, x.pin_memory, layer.cuda, cuda.synchronize, cuda.Event, cuda.FloatTensor):
    try:
        call()
    except RuntimeError as error:
        print(error)
"""
NO_DRIVER = """
def fail(): raise RuntimeError("cudaErrorInsufficientDriver")
cupy = sys.modules["cupy"] = types.ModuleType("cupy")
cupy.cuda = types.SimpleNamespace(runtime=types.SimpleNamespace(getDeviceCount=fail))
"""


@pytest.mark.parametrize(
    ("setup", "cause"),
    [("sys.modules['cupy'] = None", "CuPy is not installed"), (NO_DRIVER, "no NVIDIA driver")],
    ids=["no CuPy", "no driver"],
)
def test_questions_are_safe_and_errors_say_what_is_missing(setup, cause):
    command = [sys.executable, "-c", PROGRAM.format(cupy=setup)]
    errors = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert len(errors) == 6
    assert all(cause in error and "minitorch_plus[cuda13]" in error for error in errors)
