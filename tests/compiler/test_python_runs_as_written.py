import copy
import io
import multiprocessing
import queue
import threading
import traceback

import numpy as np
import pytest
import torch as oracle

import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus._compiler import program
from minitorch_plus._compiler.stretch import Stretch


def test_side_effects_branches_and_changed_globals():
    seen, settings = [], {"scale": 2.0}

    @torch.compile
    def f(x):
        seen.append(y := x * settings["scale"])
        return y + 1 if y.sum() > 0 else y - 1

    assert f(torch.ones(2)).tolist() == [3, 3]
    settings["scale"] = -3.0
    assert f(torch.ones(2)).tolist() == [-4, -4]
    assert [y.tolist() for y in seen] == [[2, 2], [-3, -3]]


def test_inputs_that_alias_each_other_in_one_call_and_not_in_the_next():
    @torch.compile
    def f(a, b):
        before = b * 1
        a.mul_(2)
        return before, b * 1

    for _ in range(2):
        for make, after in [
            (lambda x: (x, x.clone()), [1, 2, 3]), (lambda x: (x, x), [2, 4, 6]),
            (lambda x: (x, x.detach()), [2, 4, 6]), (lambda x: (x[1:], x), [1, 4, 6]),
        ]:  # fmt: skip
            a, b = make(torch.tensor([1.0, 2, 3]))
            assert [y.tolist() for y in f(a, b)] == [[1, 2, 3], after]
            assert a._version == 1


@pytest.mark.parametrize("share", ["numpy", "from_numpy", "dlpack", "view"])
def test_writes_through_numpy_come_in_their_turn(share):
    x = torch.from_numpy(array := np.ones(4, "f4")) if share == "from_numpy" else torch.ones(4)

    @torch.compile
    def f(x, array):
        y = x * 2
        array[:] = 5
        x.add_(1)
        return y, array.copy(), x * 2

    f(torch.ones(4), np.ones(4))  # the same ops, on memory that no one else sees
    if share != "from_numpy":
        array = np.from_dlpack(x) if share == "dlpack" else (x[:] if share == "view" else x).numpy()
    assert [y.tolist() for y in f(x, array)] == [[2] * 4, [6] * 4, [12] * 4]


def test_a_result_can_be_written_through_numpy_on_the_way():
    @torch.compile
    def f(x):
        y = x + 1
        z, array = y * 2, y.numpy()
        w = y * 3
        array[0] = 9
        return z, w, y * 1

    assert [y.tolist() for y in f(torch.zeros(2))] == [[2, 2], [3, 3], [9, 1]]


def test_an_error_comes_from_the_users_line_and_earlier_writes_hold():
    x = torch.zeros(3)

    @torch.compile
    def f(index):
        x.add_(1)
        return (x * 2)[index + 1]

    with pytest.raises(IndexError, match="3") as raised:
        f(torch.tensor([2]))
    assert "return (x * 2)[index + 1]" in [frame.line for frame in traceback.extract_tb(raised.tb)]
    assert x.tolist() == [1, 1, 1]


def test_a_tensor_whose_stretch_was_interrupted_refuses_to_be_read(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    kept = []
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(program.Program, "run", interrupt)
        torch.compile(lambda x: kept.append(x * 2))(torch.ones(2))
    with pytest.raises(RuntimeError, match="KeyboardInterrupt"):
        kept[0].tolist()
    assert torch.compile(lambda x: x * 2)(torch.ones(2)).tolist() == [2, 2]


def test_another_thread_sees_results_and_writes_in_their_order():
    x, there, back = torch.ones(2), queue.Queue(), queue.Queue()

    def helper():
        back.put((there.get() + x).tolist())
        there.get()
        back.put(x.mul_(0).tolist())

    @torch.compile
    def f():
        x.add_(1)
        there.put(x * 2)
        seen, late = back.get(), x * 5
        there.put(None)
        back.get()
        return seen, late

    (thread := threading.Thread(target=helper, daemon=True)).start()
    seen, late = f()
    thread.join()
    assert (seen, late.tolist()) == ([6, 6], [10, 10])


def test_threads_share_a_compiled_model():
    model, found = nn.Sequential(nn.Linear(3, 3), nn.Tanh()), {}
    compiled = torch.compile(model)

    def serve(k):
        found[k] = [compiled(torch.full((2, 3), k + n / 50)) for n in range(50)]

    threads = [threading.Thread(target=serve, args=(k,)) for k in range(3)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    for k in range(3):
        torch.testing.assert_close(
            found[k], [model(torch.full((2, 3), k + n / 50)) for n in range(50)]
        )


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork")
def test_a_forked_worker_finds_values():
    @torch.compile
    def f(x):
        data = torch.utils.data.TensorDataset(x * 2)
        loader = torch.utils.data.DataLoader(data, 2, num_workers=1, multiprocessing_context="fork")
        return [batch.tolist() for (batch,) in loader]

    assert f(torch.arange(3.0)) == [[0, 2], [4]]


def test_a_compiled_module_is_the_same_module():
    model = nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2), nn.Dropout())
    compiled, x, calls = torch.compile(model), torch.randn(4, 2), []
    assert isinstance(compiled, nn.Sequential) and compiled._orig_mod is model
    assert list(compiled.state_dict()) == list(model.state_dict()) and repr(compiled) == repr(model)
    compiled(x)
    assert model[1].num_batches_tracked == 1
    assert compiled.eval() is compiled and not model.training
    model[0].register_forward_hook(lambda layer, given, y: y * 0)
    compiled.register_forward_pre_hook(lambda layer, given: calls.append(layer))
    torch.testing.assert_close(compiled(x), model(x))
    assert calls == [model, model]


def test_a_compiled_module_is_copied_as_one_and_saved_as_the_original():
    compiled, x = torch.compile(nn.Linear(2, 2)), torch.ones(2)
    torch.save(compiled, file := io.BytesIO())
    twin, loaded = (
        copy.deepcopy(compiled),
        torch.load(io.BytesIO(file.getvalue()), weights_only=False),
    )
    assert (type(twin), type(loaded)) == (type(compiled), nn.Linear)
    assert twin.weight is not compiled.weight and torch.equal(twin(x), compiled(x))
    theirs = oracle.load(io.BytesIO(file.getvalue()), weights_only=False)
    assert theirs.weight.tolist() == loaded.weight.tolist() == compiled.weight.tolist()


def test_errors_name_the_layer():
    with pytest.raises(RuntimeError, match=r"in Sequential\.1 \(Linear\)"):
        torch.compile(nn.Sequential(nn.ReLU(), nn.Linear(3, 2)))(torch.ones(2))


def test_gradient_hooks_and_version_checks_are_eagers():
    x, seen = torch.ones(2, requires_grad=True), []

    @torch.compile
    def f(x):
        (y := x * 3).register_hook(lambda grad: seen.append(grad.tolist()) or grad * 2)
        y.retain_grad()
        return y, (y * y).sum()

    y, total = f(x)
    total.backward()
    assert (seen, y.grad.tolist(), x.grad.tolist()) == ([[6, 6]], [12, 12], [36, 36])
    y, total = f(x)
    y.detach().add_(1)
    with pytest.raises(RuntimeError, match="inplace"):
        total.backward()


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"mode": "fast"}, RuntimeError),
        ({"backend": "x"}, RuntimeError),
        ({"backend": len}, NotImplementedError),
    ],
)
def test_bad_options_are_quoted(options, error):
    with pytest.raises(error, match=r"fast|'x'|len"):
        torch.compile(torch.relu, **options)


def test_an_allocation_that_cannot_be_met_raises_at_its_line():
    @torch.compile
    def f():
        try:
            return torch.ones(10**7, 10**7)
        except RuntimeError:
            return torch.ones(2)

    assert f().tolist() == [1, 1]


def test_a_signals_handler_computes_as_usual_but_cannot_read_what_is_under_way(monkeypatch):
    kept, seen, run = [], [], program.Program.run

    def interrupted(*arguments):
        made = run(*arguments)
        seen.append((torch.ones(2) * 2).tolist())
        with pytest.raises(RuntimeError, match="still being computed"):
            kept[0] * 2
        return made

    monkeypatch.setattr(program.Program, "run", interrupted)
    torch.compile(lambda x: kept.append(x * 3))(torch.ones(2))
    assert (seen, kept[0].tolist()) == ([[2, 2]], [3, 3])


def test_a_handler_that_comes_while_an_op_is_recorded_leaves_the_stretch_alone(monkeypatch):
    kept, seen, take, total = [], [], Stretch.take, torch.zeros(2)

    def interrupted(*arguments):
        seen.append((x * 2).tolist())
        for pending in kept:
            with pytest.raises(RuntimeError, match="still being computed"):
                pending.tolist()
        return take(*arguments)

    @torch.compile
    def f(x):
        kept.extend([x * 3, total.add_(x)])
        return kept[0] + total

    x = torch.ones(2)
    monkeypatch.setattr(Stretch, "take", interrupted)
    assert (f(x).tolist(), seen) == ([4, 4], [[2, 2]] * 3)


def test_a_storage_shows_what_was_put_off():
    @torch.compile
    def f(x, storage):
        x.add_(1)
        return copy.deepcopy(storage).tolist(), copy.copy(storage).tolist()

    x = torch.ones(2, dtype=torch.uint8)
    assert f(x, x.untyped_storage()) == ([2, 2], [2, 2])


def test_a_number_that_overflows_gives_no_warning():
    x = torch.ones(2, dtype=torch.uint8)
    assert torch.compile(torch.add)(x, 200, alpha=2).tolist() == [145, 145]
