"""A small run with every kind of state, which can stop and go on.

python training_run.py FROM TO STEPS
"""

import sys
from pathlib import Path


def train(lib, steps, start, end):
    """Trains from the checkpoint ``start``, if there is one, and saves to ``end``."""
    nn = lib.nn
    lib.manual_seed(123 if start else 0)
    model = nn.Sequential(
        nn.Linear(4, 8, bias=False), nn.BatchNorm1d(8), nn.Tanh(), nn.Dropout(0.25), nn.Linear(8, 3)
    )
    optimizer = lib.optim.AdamW(model.parameters(), lr=0.02)
    scheduler = lib.optim.lr_scheduler.StepLR(optimizer, 3, 0.5)
    parts = {"model": model, "optimizer": optimizer, "scheduler": scheduler}
    if start:
        checkpoint = lib.load(start)
        for name, part in parts.items():
            part.load_state_dict(checkpoint[name])
        lib.set_rng_state(checkpoint["rng"])
    for _ in range(steps):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(lib.rand(16, 4)), lib.randint(3, (16,))).backward()
        optimizer.step()
        scheduler.step()
    states = {name: part.state_dict() for name, part in parts.items()}
    lib.save({**states, "rng": lib.get_rng_state()}, end)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    import minitorch_plus

    train(minitorch_plus, int(sys.argv[3]), sys.argv[1], sys.argv[2])
