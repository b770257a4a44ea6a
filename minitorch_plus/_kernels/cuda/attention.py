"""Fused attention: one launch forward, and two back. ``sources/attention.cuh`` tells how."""

from __future__ import annotations

import struct
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, namespace
from ..._core.arrays import address
from ..allocation import empty, empty_like
from ..striding import element_steps
from ..widening import wide
from .hardware import AMPERE, hardware_of
from .launch import WARP, Blanks, by_value, floats, launch
from .precision import allows_tf32
from .rendering import C_TYPES

MOST_FEATURES = 256  # whose sums fill a thread's registers
WARP_ROWS, PACK_BYTES = 16, 16
KEPT_ROWS = 64, 32, 16
SHORT = 32  # a sequence that would leave most of a large tile empty
ROOMY = (
    100 << 10
)  # bytes of shared memory, up to which a large GPU's multiprocessor runs two blocks
INSTRUCTIONS = {
    "float16": "m16n8k16.row.col.f32.f16.f16.f32",
    "bfloat16": "m16n8k16.row.col.f32.bf16.bf16.f32",
    "float32": "m16n8k8.row.col.f32.tf32.tf32.f32",
}


class _Kernels(NamedTuple):
    """The kernels for one problem, of which a block keeps ``rows`` and streams ``tile``."""

    rows: int
    tile: int
    row_bytes: int
    itemsize: int
    blanks: Blanks

    def shared_bytes(self, kept_arrays: int) -> int:
        """The size of the source's ``Room``."""
        whole_rows = (2 * self.tile + kept_arrays * self.rows) * (self.row_bytes + PACK_BYTES)
        return whole_rows + self.rows * (self.tile * self.itemsize + PACK_BYTES)

    def launch(self, kernel: str, x: Array, kept_arrays: int, *args: Any) -> None:
        """Runs one, whose blocks share out the rows of ``x``."""
        blocks = x.shape[0] * x.shape[1] * -(-x.shape[2] // self.rows)
        threads, room = self.rows // WARP_ROWS * WARP, self.shared_bytes(kept_arrays)
        launch(kernel, x, blocks, threads, *args, blanks=self.blanks, shared_bytes=room)


def _kernels(
    q: Array, k: Array, v: Array, mask: Array | None, keep: Array | None
) -> _Kernels | None:
    """Those that keep the most rows that the GPU has room for; None if none take the arrays."""
    width = -(-max(q.shape[3], v.shape[3]) // WARP_ROWS) * WARP_ROWS
    if not floats(q, k, v) or width > MOST_FEATURES:
        return None
    short, instruction = max(q.shape[2], k.shape[2]) <= SHORT, _instruction(q)
    # A tile's scores share the registers with the sums, which grow with the width.
    tile = WARP_ROWS if short else max((128 if width <= 64 else 64) // q.itemsize, WARP_ROWS)
    blanks = (
        ("width", str(width)),
        ("tile", str(tile)),
        ("masks", str(int(mask is not None))),
        ("mask type", "bool" if mask is None else C_TYPES[mask.dtype.name]),
        ("drops", str(int(keep is not None))),
        ("tensor cores", str(int(bool(instruction)))),
        ("instruction", f'"{instruction}"'),
    )
    room = min(hardware_of(q).shared_bytes, ROOMY)
    for rows in [WARP_ROWS] if short else KEPT_ROWS:
        kernels = _Kernels(rows, tile, width * q.itemsize, q.itemsize, blanks)
        if kernels.shared_bytes(2) <= room:
            return kernels
    return None


def _instruction(x: Array) -> str:
    """That of the tensor cores, or nothing if they can't be used."""
    if hardware_of(x).generation < AMPERE or (x.dtype == np.float32 and not allows_tf32()):
        return ""
    return INSTRUCTIONS.get(x.dtype.name, "")


def _heads(x: Array | None) -> bytes:
    """The source's ``Heads``."""
    if x is None:
        return bytes(7 * 8)
    steps, features = element_steps(x.shape, x.strides, x.itemsize, 4), x.shape[3]
    edges = address(x), *[count * x.itemsize for count in (*steps[:3], features)]
    is_packed = steps[3] == 1 and not any(edge % PACK_BYTES for edge in edges)
    return struct.pack("7q", address(x), *steps, features, is_packed)


def _arguments(*arrays: Array) -> list[Array]:
    return [by_value(_heads(x)) for x in arrays]


def _problem(
    q: Array,
    k: Array,
    v: Array,
    mask: Array | None,
    keep: Array | None,
    boost: float,
    scale: float,
    causal: bool,
) -> Array:
    """The source's ``Problem``."""
    sizes = *q.shape[:2], k.shape[1], q.shape[2], k.shape[2]
    arrays = b"".join(map(_heads, (q, k, v, mask, keep)))
    return by_value(arrays + struct.pack("6q2d", *sizes, causal, boost, scale))


def attention(q: Array, k: Array, v: Array, mask: Any, keep: Any, *settings: Any) -> Any:
    if (kernels := _kernels(q, k, v, mask, keep)) is None:
        return NotImplemented
    xp, shape = namespace(q), (*q.shape[:3], v.shape[3])
    out = empty_like(q) if q.shape == shape else empty(shape, q.dtype, xp)
    logsumexp = empty(shape[:3], wide(q.dtype), xp)
    problem = _problem(q, k, v, mask, keep, *settings)
    kernels.launch("attention.forward", q, 1, problem, *_arguments(out), logsumexp)
    return out, logsumexp


def attention_gradients(
    grad: Array,
    grad_logsumexp: Array,
    q: Array,
    k: Array,
    v: Array,
    out: Array,
    logsumexp: Array,
    *settings: Any,
) -> Any:
    if (kernels := _kernels(q, k, v, *settings[:2])) is None:
        return NotImplemented
    problem, (grad_q, grad_k, grad_v) = _problem(q, k, v, *settings), map(empty_like, (q, k, v))
    notes = empty((*q.shape[:3], 4), wide(q.dtype), namespace(q))  # a `Query` for each
    given = _arguments(grad, out, logsumexp[..., None], grad_logsumexp[..., None], grad_q)
    kernels.launch("attention_backward.query_gradient", q, 2, problem, *given, notes)
    kernels.launch(
        "attention_backward.key_gradients",
        k,
        2,
        problem,
        given[0],
        notes,
        *_arguments(grad_k, grad_v),
    )
    return grad_q, grad_k, grad_v
