"""What the compiler did in one call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .._kernels.ir import steps_of
from .._kernels.ir.formula import STORES
from ._drawing import draw
from ._entry import Entry


class Explanation:
    """What ``explain`` gives. Print it for a line on each kernel; a notebook shows the drawing.

    Attributes:
        kernels: What ran, in order. Each has a ``kind`` (``"fused"``, ``"tuned"`` or ``"eager"``),
            the names of its ``ops``, and the buffers that it ``reads`` and ``writes``.
        result: What the function returned.
    """

    def __init__(self, log: Sequence[Any], result: Any) -> None:
        self.result, self._ops, self._stretches = result, 0, 0
        self.kernels: list[Entry] = []
        for item in log:
            if type(item) is tuple:
                self.kernels.append(Entry("eager", [item[0].op.name()], reason=item[1]))
                self._ops += 1
            else:
                self.kernels += _entries(item, self._stretches)
                self._ops, self._stretches = self._ops + item.ops, self._stretches + 1

    def __str__(self) -> str:
        counts = (self._ops, "op"), (len(self.kernels), "kernel"), (self._stretches, "call")
        ops, kernels, calls = (f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts)
        return "\n".join(
            [f"{ops} ran as {kernels}, in {calls} of native code", *map(str, self.kernels)]
        )

    __repr__ = __str__

    def code(self, language: str = "formula") -> str:
        """The code that was generated for each fused kernel.

        Args:
            language: ``"formula"`` for its steps on one element. A CPU's kernels also have
                ``"llvm"`` and ``"assembly"``, and a GPU's have ``"cuda"``.
        """
        if language not in ("formula", "llvm", "assembly", "cuda"):
            raise ValueError(
                f"language is 'formula', 'llvm', 'assembly' or 'cuda', not {language!r}"
            )
        found = [(entry, _code(entry, language)) for entry in self.kernels if entry.kind == "fused"]
        return "\n\n".join(f"# {entry}\n{code}" for entry, code in found if code)

    def svg(self) -> str:
        """A drawing: a box for each kernel, and a line for each buffer that passes between two."""
        return draw(self.kernels)

    _repr_svg_ = svg


def _code(entry: Entry, language: str) -> str | None:
    from .._kernels.cpu.runtime.compiler import listing

    if language == "formula":
        return entry.formula
    if isinstance(entry.source, str):
        return entry.source if language == "cuda" else None
    return None if language == "cuda" else listing(entry.source, language == "assembly")


def _entries(program: Any, stretch: int) -> Iterator[Entry]:
    names: dict[int, str] = {}

    def name(buffer: int) -> str:
        kind = "in" if buffer < 0 else "out" if buffer in program.wanted else "tmp"
        return names.setdefault(buffer, kind + str(sum(n.startswith(kind) for n in names.values())))

    for kernel, bands, source in program.kernels():
        group, places = kernel.group, [x and name(x.buffer) for x in kernel.accesses]
        steps = steps_of(kernel.text)
        if group.is_call:
            first = group.tasks[0].written[0]
            reads, writes = places[:first], [places[first]]
        else:
            reads = [places[at[0]] for step, _, at in steps if step == "load"]
            writes = [places[at[1]] for step, _, at in steps if step in STORES]
        yield Entry(
            "tuned" if group.is_call else "fused", [task.name for task in group.tasks], group.shape,
            [*dict.fromkeys(filter(None, reads))], writes, stretch, _spelt_out(steps, places),
            bands=bands, source=source,
        )  # fmt: skip


def _spelt_out(steps: Sequence[Any], places: Sequence[str]) -> str:
    lines = []
    for line, (name, dtype, at) in enumerate(steps):
        if name in STORES:
            lines.append(f"{places[at[1]]}[i] {'=' if name == 'store' else '+='} v{at[0]}")
            continue
        value = f"{name}({', '.join(f'v{source}' for source in at)})"
        if name in ("load", "number"):
            value = f"{places[at[0]]}[i]" if name == "load" else f"numbers[{at[0]}]"
        lines.append(f"v{line}: {dtype} = {value}")
    return "\n".join(lines)
