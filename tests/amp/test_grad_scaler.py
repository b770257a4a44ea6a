import pytest
from oracle import same

import minitorch_plus as mt


def test_it_skips_overflows_and_adapts_as_pytorchs_does():
    def program(lib):
        weight = lib.nn.Parameter(lib.tensor([1.0, -2.0]))
        optimizer = lib.optim.SGD([weight], lr=0.1)
        scaler, history = lib.amp.GradScaler("cpu", growth_interval=2), []
        for step in range(9):
            optimizer.zero_grad()
            scaler.scale(weight.half().square().sum().float()).backward()
            if step % 2:
                scaler.unscale_(optimizer)
            scaler.step(optimizer)
            scaler.update()
            history.append((weight.detach().clone(), state := scaler.state_dict()))
            if step == 4:
                scaler = lib.amp.GradScaler("cpu")
                scaler.load_state_dict(state)
        return history

    same(program)


def test_calls_out_of_order_are_refused():
    weight = mt.nn.Parameter(mt.ones(1))
    optimizer, scaler = mt.optim.SGD([weight], lr=1), mt.cpu.amp.GradScaler()
    scaler.scale(weight.sum()).backward()
    scaler.unscale_(optimizer)
    with pytest.raises(RuntimeError, match="already been called"):
        scaler.unscale_(optimizer)
    scaler.step(optimizer)
    with pytest.raises(RuntimeError, match="already been called"):
        scaler.step(optimizer)
    assert weight.item() == 0
