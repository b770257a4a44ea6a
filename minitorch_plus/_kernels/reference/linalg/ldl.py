"""Bunch and Kaufman's factorisation of a symmetric or Hermitian matrix, in LAPACK's format.

D has blocks of one or two rows. ``pivots[k]`` is the row, counted from 1, that was exchanged with
the last row of k's block, negated for a block of two. An exchange leaves earlier columns alone.
"""

from __future__ import annotations

from ...._core import Array, namespace
from .lu import solve
from .stacks import diagonal, first_true, flat_copy, pivot_size, swap_rows
from .triangular import solve_triangular

# The threshold that bounds the growth of elements equally for both sizes of block.
ALPHA = (1 + 17**0.5) / 8


def _mirror(a: Array, hermitian: bool) -> Array:
    return (a.conj() if hermitian else a).swapaxes(-1, -2)


def ldl_factor(a: Array, hermitian: bool) -> tuple[Array, Array, Array]:
    """L and D packed in a lower triangle, the exchanges, and the first zero pivot."""
    xp, n = namespace(a), a.shape[-1]
    work = xp.tril(flat_copy(a, a.shape[:-2]))
    work += _mirror(xp.tril(work, -1), hermitian)
    pivots = xp.zeros((len(work), n), "int32")
    for k in range(n):
        if hermitian:
            work[:, xp.arange(n), xp.arange(n)] = diagonal(work).real.copy()
        waiting = pivots[:, k] == 0
        row, paired = _choose_pivot(work[:, k:, k:])
        for size, chosen in ((1, waiting & ~paired), (2, waiting & paired)):
            if chosen.any():
                work[chosen, k:, k:] = _eliminate(
                    work[chosen, k:, k:], row[chosen], size, hermitian
                )
                pivots[chosen, k : k + size] = (k + 1 + row[chosen, None]) * (-1 if size > 1 else 1)
    packed, pivots = xp.tril(work).reshape(a.shape), pivots.reshape(a.shape[:-1])
    return packed, pivots, first_true((diagonal(packed) == 0) & (pivots > 0))


def _choose_pivot(rest: Array) -> tuple[Array, Array]:
    """The row to bring forward, and whether it joins the first in a block of two."""
    xp = namespace(rest)
    each, column = xp.arange(len(rest)), pivot_size(rest[:, :, 0])
    head = column[:, 0].copy()
    column[:, 0] = 0
    row, largest = column.argmax(-1), column.max(-1)
    rival = pivot_size(rest[each, row])
    rival_head = rival[each, row]
    rival[each, row] = 0
    reach = rival.max(-1)
    moves = (head < ALPHA * largest) & (head < ALPHA * largest * (largest / reach))
    return row * moves, moves & (rival_head < ALPHA * reach)


def _eliminate(rest: Array, row: Array, size: int, hermitian: bool) -> Array:
    swap_rows(rest, size - 1, row)
    swap_rows(rest.swapaxes(1, 2), size - 1, row)
    block, beside = rest[:, :size, :size], rest[:, :size, size:]
    if size == 1:
        multipliers = beside / namespace(rest).where(block == 0, 1, block)
    else:
        multipliers = solve(block, beside)[0]
    rest[:, size:, size:] -= rest[:, size:, :size] @ multipliers
    rest[:, size:, :size] = _mirror(multipliers, hermitian)
    return rest


def ldl_solve(packed: Array, pivots: Array, b: Array, hermitian: bool) -> Array:
    """Solves a system from what ``ldl_factor`` gave."""
    xp, n = namespace(b), packed.shape[-1]
    batch = xp.broadcast_shapes(packed.shape[:-2], b.shape[:-2])
    lower, x = flat_copy(packed, batch), flat_copy(b, batch)
    pivots = flat_copy(pivots[..., None], batch)[..., 0]
    opens = (pivots < 0) & ((pivots < 0).cumsum(-1) % 2 == 1)
    closes = (pivots < 0) & ~opens
    others = xp.where(opens, xp.arange(n), abs(pivots) - 1)

    in_blocks = xp.eye(n, k=-1, dtype=bool) & opens[:, None]
    blocks = xp.where(in_blocks, lower, 0)
    blocks = blocks + _mirror(blocks, hermitian) + xp.where(xp.eye(n, dtype=bool), lower, 0)
    lower = xp.where(in_blocks, 0, lower)
    for k in range(n):
        swap_rows(x, k, others[:, k])
        swap_rows(lower[..., : max(k - 1, 0)], k, others[:, k])
        if k:
            swap_rows(lower[..., k - 1], k, xp.where(closes[:, k], k, others[:, k]))

    x = solve(blocks, solve_triangular(lower, x, upper=False, unit=True))[0]
    x = solve_triangular(_mirror(lower, hermitian), x, upper=True, unit=True)
    for k in reversed(range(n)):
        swap_rows(x, k, others[:, k])
    return x.reshape(batch + b.shape[-2:])
