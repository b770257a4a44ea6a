"""Random programs of views, writes and backward passes, run on us and on PyTorch side by side.

For a long run with fresh seeds: ``STATE_MACHINE_EXAMPLES=5000 pytest`` on this file.
"""

import os
import re
import warnings

import numpy as np
import torch
from hypothesis import HealthCheck, Phase, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from oracle import sample

import minitorch_plus

LIBRARIES = (minitorch_plus, torch)

DERIVED = {
    "select": lambda x: x[-1],
    "column": lambda x: x[..., 0],
    "slice": lambda x: x[1:],
    "every_other": lambda x: x[..., ::2],
    "everything": lambda x: x[...],
    "transpose": lambda x: x.transpose(0, -1),
    "view": lambda x: x.view(-1),
    "reshape": lambda x: x.reshape(-1),
    "unsqueeze": lambda x: x.unsqueeze(0),
    "squeeze": lambda x: x.squeeze(),
    "expand": lambda x: x.expand(2, *x.shape),
    "diagonal": lambda x: x.diagonal(),
    "unfold": lambda x: x.unfold(-1, 2, 1),
    "unbind": lambda x: x.unbind()[0],
    "split": lambda x: x.split(2)[-1],
    "detach": lambda x: x.detach(),
    "data": lambda x: x.data,
    "clone": lambda x: x.clone(),
    "contiguous": lambda x: x.contiguous(),
    "index": lambda x: x[[0, 0, -1]],
    "double": lambda x: x * 2,
    "sin": lambda x: x.sin(),
    "tanh": lambda x: x.tanh(),
    "sum": lambda x: x.sum(0),
}
COMBINED = {"add": lambda x, y: x + y, "mul": lambda x, y: x * y}
WRITES = {
    "scale": lambda x, y: x.mul_(0.5),
    "zero": lambda x, y: x.zero_(),
    "tanh": lambda x, y: x.tanh_(),
    "sin": lambda x, y: x.sin_(),
    "add": lambda x, y: x.add_(y),
    "mul": lambda x, y: x.mul_(y),
    "copy": lambda x, y: x.copy_(y),
    "add_total": lambda x, y: x.add_(y.sum()),
    "mul_total": lambda x, y: x.mul_(y.mean()),
    "set_row": lambda x, y: x.__setitem__(0, y.sum()),
    "set_rows": lambda x, y: x.__setitem__([0], y.sum()),
}
FLAGS = {
    "requires_grad": lambda x: x.requires_grad_(),
    "frozen": lambda x: x.requires_grad_(False),
    "detach": lambda x: x.detach_(),
    "retain_grad": lambda x: x.retain_grad(),
}

# PyTorch refuses backward after detach_() of a saved tensor, and a second backward through any
# write to a view. We go on wherever the saved values are still there.
NEEDLESS_REFUSALS = "detached in-place|a second time"
# In grad(), it also checks saved values that only an unwanted gradient would read.
NEEDLESS_IN_GRAD = f"{NEEDLESS_REFUSALS}|modified by an inplace"

positions = st.integers(0, 7)
recording = st.sampled_from([True, True, True, True, False])
shapes = st.sampled_from([(3, 3), (2, 3), (3,), (2, 1, 3)])


def attempt(function, *args):
    """The result, or the exception."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*args)
    except (RuntimeError, IndexError) as error:
        return error


def same_values(ours, theirs):
    assert (ours is None) == (theirs is None)
    if theirs is not None:
        assert ours.shape == theirs.shape
        np.testing.assert_allclose(ours.detach().numpy(), theirs.detach().numpy(), 1e-9, 1e-9)


def overlaps_itself(x):
    addresses = torch.arange(x.untyped_storage().nbytes()).as_strided(x.shape, x.stride())
    return len(addresses.unique()) < x.numel()


def is_dead_end(x):
    """A view made under no_grad. We compute its unused gradient, so we need more saved values."""
    return x._is_view() and x.requires_grad and attempt(getattr, x, "grad_fn") is None


class SideBySide(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.pairs = []

    def pick(self, position):
        return self.pairs[-1 - position % len(self.pairs)]

    def both(self, function, *pairs, record=True, excused=NEEDLESS_REFUSALS):
        """Runs a step in each library; None if it raises, which it must do in both or neither."""
        results = []
        for side, lib in enumerate(LIBRARIES):
            with lib.set_grad_enabled(record):
                results.append(attempt(function, *[pair[side] for pair in pairs]))
        ours, theirs = (isinstance(result, Exception) for result in results)
        assert ours == theirs or (theirs and re.search(excused, str(results[1]))), results
        return None if theirs else results

    def keep(self, pair):
        if pair is not None and 0 < pair[1].numel() <= 100:
            self.pairs.append(pair)

    @initialize(shape=shapes)
    def start(self, shape):
        self.create(shape, False)
        self.create(shape, True)
        self.derive("clone", 0, True)

    @rule(shape=shapes, requires_grad=st.booleans())
    def create(self, shape, requires_grad):
        values = sample(*shape, seed=len(self.pairs))
        self.keep([lib.tensor(values, requires_grad=requires_grad) for lib in LIBRARIES])

    @rule(name=st.sampled_from(list(DERIVED)), x=positions, record=recording)
    def derive(self, name, x, record):
        self.keep(self.both(DERIVED[name], self.pick(x), record=record))

    @rule(name=st.sampled_from(list(COMBINED)), x=positions, y=positions, record=recording)
    def combine(self, name, x, y, record):
        if name == "mul" and (is_dead_end(self.pick(x)[1]) or is_dead_end(self.pick(y)[1])):
            return
        self.keep(self.both(COMBINED[name], self.pick(x), self.pick(y), record=record))

    @rule(name=st.sampled_from(list(WRITES)), x=positions, y=positions, record=recording)
    def write(self, name, x, y, record):
        x, y = self.pick(x), self.pick(y)
        target, source = x[1], y[1]
        shared = target.untyped_storage().data_ptr() == source.untyped_storage().data_ptr()
        if name == "mul" and is_dead_end(source):
            return
        # PyTorch leaves the outcome undefined for overlaps that it doesn't detect.
        if overlaps_itself(target) and (0 not in target.stride() or name != "add"):
            return
        if shared and name in ("add", "mul", "copy") and target is not source:
            if not (target.is_contiguous() and source.is_contiguous()):
                return
            if target.numel() == source.numel() and target.stride() != source.stride():
                return  # it refuses x[None].add_(x), which is harmless
        self.both(WRITES[name], x, y, record=record)

    @rule(name=st.sampled_from(list(FLAGS)), x=positions)
    def flag(self, name, x):
        if name == "detach" and self.pick(x)[1].retains_grad:
            return  # a later write would trip an internal assertion of PyTorch's
        # What a flag does to a view depends, in both, on when the view was last looked at.
        if all(self.both(lambda x: x.grad_fn, pair) for pair in self.pairs):
            self.both(FLAGS[name], self.pick(x))

    @rule(x=positions)
    def ask_if_leaf(self, x):
        answers = self.both(lambda x: x.grad_fn is None, self.pick(x))
        assert answers is None or answers[0] == answers[1]

    def seeds(self, pair):
        return [lib.tensor(sample(*pair[1].shape, seed=99)) for lib in LIBRARIES]

    @rule(y=positions, retain=recording)
    def backward(self, y, retain):
        y = self.pick(y)
        if self.both(lambda y, seed: y.backward(seed, retain), y, self.seeds(y)) is None:
            if y[1].requires_grad:  # how far a pass gets before it fails is not defined
                self.pairs.clear()
                self.start((2, 3))

    @rule(y=positions, x=positions)
    def differentiate(self, y, x):
        def gradient(lib, y, x, seed):
            return lib.autograd.grad(y.sin(), x, seed, create_graph=True)[0].clone()

        y = self.pick(y)
        arguments = LIBRARIES, y, self.pick(x), self.seeds(y)
        self.keep(self.both(gradient, *arguments, excused=NEEDLESS_IN_GRAD))

    @invariant()
    def agree(self):
        for ours, theirs in self.pairs:
            same_values(ours, theirs)
            assert ours.requires_grad == theirs.requires_grad
            # Asking brings PyTorch's views up to date, as it needs; ours are left to be lazy.
            if not isinstance(attempt(getattr, theirs, "grad_fn"), Exception):
                if theirs.retains_grad:  # which history it follows depends on such asking
                    assert ours.is_leaf == theirs.is_leaf
                same_values(ours.grad, attempt(getattr, theirs, "grad"))
        ours, theirs = (
            [x.untyped_storage().data_ptr() for x in side] for side in zip(*self.pairs, strict=True)
        )
        assert list(map(ours.index, ours)) == list(map(theirs.index, theirs))


LONG_RUN = int(os.environ.get("STATE_MACHINE_EXAMPLES", 0))
TestSideBySide = SideBySide.TestCase
TestSideBySide.settings = settings(
    max_examples=LONG_RUN or 60,
    stateful_step_count=30,
    derandomize=not LONG_RUN,
    phases=list(Phase) if LONG_RUN else [Phase.generate],  # shrinking takes minutes
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
