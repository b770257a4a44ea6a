"""Decides which kernels form chains."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from .chain import Chain, bands_of
from .kernel import Kernel
from .link import Link, link_of

MOST_PUT_OFF = 64  # kernels, after which a chain looks no further


def chained(kernels: Sequence[Kernel], wanted: Collection[int], spare: int) -> list[Kernel | Chain]:
    """The same work, with chains where they pay. Their own buffers are numbered from ``spare``."""
    users = Counter(buffer for kernel in kernels for buffer in kernel.group.accesses)
    stages: list[Kernel | Chain] = []
    while rows := next(filter(None, map(_rows_to_cut, kernels)), None):
        before, links, kernels = _gathered(kernels, rows)
        stages += before
        inside = Counter(buffer for link in links for buffer in link.kernel.group.accesses)
        outside = {
            buffer for buffer in inside if buffer in wanted or users[buffer] > inside[buffer]
        }
        try:
            if not any(inside[buffer] > 1 for link in links for buffer in link.kernel.written):
                raise NotImplementedError("no kernel hands anything on")
            stages.append(Chain(links, rows, outside, spare + len(stages)))
        except NotImplementedError:
            stages += [link.kernel for link in links]
    return [*stages, *kernels]


def _rows_to_cut(kernel: Kernel) -> int:
    """Those of a call that has enough of them."""
    if not (cut := kernel.cut):
        return 0
    pairs = zip(cut.narrowed(1), cut.axes, strict=True)
    widest = max(row.span for row, axis in pairs if axis is not None)
    return cut.rows if bands_of(cut.rows, widest)[1] else 0


def _gathered(
    kernels: Sequence[Kernel], rows: int
) -> tuple[list[Kernel], list[Link], list[Kernel]]:
    """The links of a chain, between the kernels that can run before it and those that must wait."""
    before, links, after = list[Kernel](), list[Link](), list[Kernel]()
    in_chain, put_off = dict[int, bool](), dict[int, bool]()  # by buffer: whether it is written
    steps: dict[int, int] = {}  # by buffer: the bytes of a row, if each keeps to its own; or 0
    for turn, kernel in enumerate(kernels):
        if len(after) > MOST_PUT_OFF:
            return before, links, [*after, *kernels[turn:]]
        is_free, shared = not _clashes(kernel, put_off), _clashes(kernel, in_chain)
        link = link_of(kernel, rows) if is_free else None
        own = _steps(link, steps) if link else {}
        if link and all(own.get(buffer) for buffer in shared):
            links.append(link)
            steps |= own
            _note(kernel, in_chain)
        elif is_free and not shared:
            before.append(kernel)
        else:
            after.append(kernel)
            _note(kernel, put_off)
    return before, links, after


def _clashes(kernel: Kernel, others: dict[int, bool]) -> list[int]:
    """The buffers that both use, and that one of them writes."""
    shared = kernel.group.accesses.keys() & others.keys()
    return [buffer for buffer in shared if others[buffer] or buffer in kernel.written]


def _note(kernel: Kernel, buffers: dict[int, bool]) -> None:
    for buffer in kernel.group.accesses:
        buffers[buffer] = buffers.get(buffer, False) or buffer in kernel.written


def _steps(link: Link, earlier: dict[int, int]) -> dict[int, int]:
    """What the steps of its buffers would be, with this link in the chain."""
    steps: dict[int, int] = {}
    for x, step, size in filter(None, link.uses):
        is_same = steps.get(x.buffer, earlier.get(x.buffer, step)) == step
        steps[x.buffer] = step if is_same and x.offset + size <= step else 0
    return steps
