"""Subclasses that have no memory, and compute in ``__torch_dispatch__``."""

import subprocess
import sys

PROGRAM = """
import io, torch
from torch.utils._pytree import tree_map_only

aten = torch.ops.aten
KEPT = aten.slice.Tensor, aten._to_copy.default, aten.cat.default, aten.index.Tensor


class Labelled(torch.Tensor):
    def __new__(cls, data, label):
        made = torch.Tensor._make_wrapper_subclass(cls, data.shape, data.stride(), dtype=data.dtype)
        made._data, made.label = data, label
        return made

    @classmethod
    def __torch_dispatch__(cls, func, types, args=(), kwargs=None):
        result = func(*tree_map_only(cls, lambda x: x._data, args), **kwargs or {})
        return cls(result, str(func)) if func in KEPT else result


x = Labelled(torch.arange(6).view(2, 3), "new")
torch.save(x, file := io.BytesIO())
with torch.serialization.safe_globals([Labelled]):
    loaded = torch.load(io.BytesIO(file.getvalue()))
print(x.shape, x.dtype, len(x), x.long() is x, x.mul_(2) is x)
for y in (
    x[..., 1:], x.narrow(1, -2, 1), x.int(), torch.cat([x, x]), x[:, torch.tensor([2, 0])],
    x[1, 1:], x * x, x.T, torch.arange(12)[x].sum(), loaded,
):
    print(getattr(y, "label", None), y._data.tolist() if type(y) is Labelled else y)
"""


def test_a_wrapper_sees_the_ops_that_it_does_in_pytorch(tmp_path):
    (program := tmp_path / "wrapper.py").write_text(PROGRAM)
    jobs = [
        subprocess.Popen([sys.executable, *launcher, program], stdout=subprocess.PIPE, text=True)
        for launcher in (["-m", "minitorch_plus", "run"], [])
    ]
    ours, theirs = (job.communicate()[0] for job in jobs)
    assert [job.returncode for job in jobs] == [0, 0]
    assert ours == theirs
