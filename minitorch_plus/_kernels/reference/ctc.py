"""Connectionist temporal classification (Graves et al., 2006), in log space.

A target of ``S`` symbols has ``2 * S + 1`` *states*: its symbols, with a blank around each. At each
step a path stays, moves on by one, or jumps a blank between two different symbols. ``states`` is
``(N, 2 * S + 1)``, padded with blanks; ``steps`` and ``lengths`` are those of each sample.
"""

from __future__ import annotations

import numpy as np

from ..._core import Array, namespace


def ctc_forward(
    log_probs: Array, states: Array, steps: Array, lengths: Array
) -> tuple[Array, Array]:
    """Each sample's loss, and the log-probability of reaching each state after 0 to T steps."""
    xp = namespace(log_probs)
    reached = _path_sums(_emissions(log_probs, states), states)
    samples = xp.arange(len(states))
    on_blank = reached[steps, samples, 2 * lengths]
    on_symbol = xp.where(lengths > 0, reached[steps, samples, 2 * lengths - 1], -np.inf)
    return -np.logaddexp(on_blank, on_symbol), reached


def ctc_backward(
    log_probs: Array, states: Array, steps: Array, lengths: Array, losses: Array, reached: Array
) -> Array:
    """The gradient of each sample's loss for the logits behind a ``log_softmax``.

    It is each class's probability, less the share of the right paths that go through it.
    """
    xp = namespace(log_probs)
    time, samples, places = xp.ix_(*map(xp.arange, (len(log_probs), *states.shape)))
    # The ways to finish are the ways to start, with each sample's steps and states reversed.
    back_time, back_places = steps[:, None] - 1 - time, 2 * lengths[:, None] - places
    mirror = back_time.clip(0), samples, back_places.clip(0)
    emissions = _emissions(log_probs, states)
    remaining = _path_sums(emissions[mirror], states[samples[0], mirror[2][0]])[1:][mirror]
    share = np.exp(reached[1:] + remaining - emissions + losses[:, None])
    grad = np.exp(log_probs)
    xp.add.at(
        grad,
        (time, samples, states),
        xp.where((back_places >= 0) & (emissions > -np.inf), -share, 0),
    )
    grad[:, np.isinf(losses)] = np.nan
    return xp.where(back_time >= 0, grad, 0)


def _emissions(log_probs: Array, states: Array) -> Array:
    return namespace(log_probs).take_along_axis(log_probs, states[None], 2)


def _path_sums(emissions: Array, states: Array) -> Array:
    xp = namespace(emissions)
    jumps = xp.where(states[:, 2:] != states[:, :-2], 0, -np.inf).astype(emissions.dtype)
    sums = xp.full((len(emissions) + 1, *states.shape), -np.inf, emissions.dtype)
    sums[0, :, 0] = 0
    for before, after, emitted in zip(sums[:-1], sums[1:], emissions, strict=True):
        after[:, 0] = before[:, 0]
        after[:, 1:] = np.logaddexp(before[:, 1:], before[:, :-1])
        after[:, 2:] = np.logaddexp(after[:, 2:], before[:, :-2] + jumps)
        after += emitted
    return sums
