import copy

import pytest
import torch
from oracle import assert_same, same, same_error

import minitorch_plus as ours

CASES = {
    "lambda": lambda s, o, **k: s.LambdaLR(o, [lambda e: 0.9**e, lambda e: 1 / (1 + e)], **k),
    "multiplicative": lambda s, o, **k: s.MultiplicativeLR(o, lambda e: 0.9, **k),
    "step": lambda s, o, **k: s.StepLR(o, 3, 0.5, **k),
    "multi step": lambda s, o, **k: s.MultiStepLR(o, [2, 7, 7], **k),
    "constant": lambda s, o, **k: s.ConstantLR(o, total_iters=8, **k),
    "linear": lambda s, o, **k: s.LinearLR(o, 1.0, 0.0, 9, **k),
    "exponential": lambda s, o, **k: s.ExponentialLR(o, 0.8, **k),
    "polynomial": lambda s, o, **k: s.PolynomialLR(o, 9, 2.0, **k),
    "cosine": lambda s, o, **k: s.CosineAnnealingLR(o, 7, 0.01, **k),
    "restarts": lambda s, o, **k: s.CosineAnnealingWarmRestarts(o, 2, 2, **k),
    "cyclic": lambda s, o, **k: s.CyclicLR(o, 0.01, [0.1, 0.2], 2, 3, "triangular2", **k),
    "exp range": lambda s, o, **k: s.CyclicLR(o, 0.01, 0.1, 3, mode="exp_range", gamma=0.9, **k),
    "one cycle": lambda s, o, **k: s.OneCycleLR(o, 0.5, 20, three_phase=True, **k),
}
COMPOSITES = {
    "sequential": lambda s, o: s.SequentialLR(o, [s.LinearLR(o), s.CosineAnnealingLR(o, 9)], [3]),
    "chained": lambda s, o: s.ChainedScheduler([s.ConstantLR(o), s.CosineAnnealingLR(o, 5)]),
    "nested": lambda s, o: s.SequentialLR(
        o, [s.ChainedScheduler([s.ConstantLR(o), s.StepLR(o, 2)]), s.LambdaLR(o, abs)], [6]
    ),
}


def optimizer_of(lib, lr=0.1):
    groups = [{"params": [lib.ones(1)]}, {"params": [lib.ones(1)], "lr": 0.05}]
    return lib.optim.SGD(groups, lr=lr, momentum=0.5)


def run(optimizer, scheduler, epochs, *arguments):
    seen = []
    for _ in range(epochs):
        optimizer.step()
        scheduler.step(*arguments)
        seen += [(float(group["lr"]), group["momentum"]) for group in optimizer.param_groups]
        seen += [float(lr) for lr in scheduler.get_last_lr()]
    return seen


@pytest.mark.filterwarnings("ignore:Detected call")
@pytest.mark.parametrize("name", CASES)
def test_rates_follow_pytorch_and_resume_from_last_epoch(name):
    def program(lib):
        optimizer, make = optimizer_of(lib), CASES[name]
        first = run(optimizer, make(lib.optim.lr_scheduler, optimizer), 5)
        return first, run(optimizer, make(lib.optim.lr_scheduler, optimizer, last_epoch=4), 12)

    same(program)


@pytest.mark.parametrize("first, second", [(ours, torch), (torch, ours)])
@pytest.mark.parametrize("name", [*CASES, "sequential", "chained"])
def test_the_other_library_resumes_a_schedule(name, first, second):
    def build(lib):
        optimizer = optimizer_of(lib)
        return optimizer, (CASES | COMPOSITES)[name](lib.optim.lr_scheduler, optimizer)

    old, new = build(first), build(second)
    assert old[1].state_dict().keys() == new[1].state_dict().keys()
    run(*old, 2)
    for source, target in zip(old, new, strict=True):
        target.load_state_dict(copy.deepcopy(source.state_dict()))
    assert_same(run(*new, 12), run(*old, 12))


@pytest.mark.filterwarnings("ignore:Detected call")
@pytest.mark.parametrize("name", CASES | COMPOSITES)
def test_a_tensor_rate_is_updated_in_place(name):
    def program(lib):
        lr = lib.tensor(0.1, dtype=lib.float64)
        optimizer = optimizer_of(lib, lr)
        seen = run(optimizer, (CASES | COMPOSITES)[name](lib.optim.lr_scheduler, optimizer), 12)
        return seen, optimizer.param_groups[0]["lr"] is lr

    same(program)


@pytest.mark.filterwarnings("ignore:The epoch parameter")
@pytest.mark.parametrize("name", CASES)
def test_jumping_to_an_epoch(name):
    def program(lib):
        optimizer = optimizer_of(lib)
        scheduler = CASES[name](lib.optim.lr_scheduler, optimizer)
        epochs = [7, 2, 13] + [6.5, 0.25] * (name == "restarts")
        return [run(optimizer, scheduler, 1, epoch) for epoch in epochs]

    same(program)


def test_a_sequence_within_a_sequence_starts_at_its_milestone():
    s, optimizer = ours.optim.lr_scheduler, optimizer_of(ours, 1.0)
    inner = s.SequentialLR(optimizer, [s.ConstantLR(optimizer, 0.25), s.StepLR(optimizer, 9)], [2])
    outer = s.SequentialLR(optimizer, [s.ConstantLR(optimizer, 0.5), inner], [2])
    assert run(optimizer, outer, 4)[2::4] == [0.5, 0.25, 0.25, 1.0]


@pytest.mark.parametrize("options", [{}, {"mode": "max", "threshold_mode": "abs", "cooldown": 1}])
def test_plateau_follows_pytorch_when_a_group_is_added(options):
    def program(lib):
        optimizer = optimizer_of(lib)
        scheduler = lib.optim.lr_scheduler.ReduceLROnPlateau(
            optimizer, patience=1, min_lr=2e-4, **options
        )
        optimizer.add_param_group({"params": [lib.ones(1)]})
        metrics = [3, 2, 2, 2, 4, float("nan"), 1, 1, 1, 1, 1, 1]
        return [run(optimizer, scheduler, 1, lib.tensor(metric)) for metric in metrics]

    same(program)


def test_a_callable_objects_fields_are_saved():
    class Factor:
        def __init__(self, value):
            self.value = value

        def __call__(self, epoch):
            return self.value

    saved = ours.optim.lr_scheduler.LambdaLR(optimizer_of(ours), Factor(2)).state_dict()
    optimizer = optimizer_of(ours)
    scheduler = ours.optim.lr_scheduler.LambdaLR(optimizer, Factor(5))
    scheduler.load_state_dict(saved)
    assert run(optimizer, scheduler, 1)[2:] == [0.2, 0.1]


def test_stepping_before_the_optimizer_warns():
    with pytest.warns(UserWarning, match="before `optimizer.step"):
        ours.optim.lr_scheduler.StepLR(optimizer_of(ours), 1).step()


@pytest.mark.parametrize(
    "make",
    [
        lambda s, o: s.StepLR(None, 1),
        lambda s, o: s.StepLR(o, 1, last_epoch=3),
        lambda s, o: s.LambdaLR(o, [abs]),
        lambda s, o: s.LinearLR(o, 0),
        lambda s, o: s.CyclicLR(o, 0.1, 0.2, mode="other"),
        lambda s, o: s.OneCycleLR(o, 0.1),
        lambda s, o: run(o, s.OneCycleLR(o, 0.1, 5), 6),
        lambda s, o: s.ReduceLROnPlateau(o, factor=1),
        lambda s, o: s.SequentialLR(o, [s.StepLR(o, 1)], [1]),
        lambda s, o: s.ChainedScheduler([s.ReduceLROnPlateau(o)]),
        lambda s, o: s.ChainedScheduler([s.StepLR(o, 1), s.StepLR(copy.deepcopy(o), 1)]),
    ],
)
def test_misuse_is_refused(make):
    same_error(lambda lib: make(lib.optim.lr_scheduler, optimizer_of(lib)))
