import gc
import gzip
import json
import threading
import time
import weakref

import pytest

import minitorch_plus as torch
from minitorch_plus import nn, profiler
from minitorch_plus._core.thread_state import state
from minitorch_plus._kernels import dispatch
from minitorch_plus.nn import functional as F


def rows(prof):
    return {row.key: row for row in prof.key_averages()}


def counts(prof):
    return {row.key: row.count for row in prof.key_averages()}


CALLS = {
    "tanh": torch.tanh,
    "linear": lambda x: F.linear(x, x),
    "einsum": lambda x: torch.einsum("ij,jk,kl->li", x, x, x),
    "add": lambda x: x + 1,
    "sub": lambda x: 1 - x,
    "mul": lambda x: x * x,
    "div": lambda x: x / 2,
    "matmul": lambda x: x @ x,
    "neg": lambda x: -x,
    "getitem": lambda x: x[1:, 0],
    "relu": F.relu,
    "softmax": lambda x: x.softmax(0),
    "normalize": F.normalize,
    "mse_loss": lambda x: F.mse_loss(x, x),
    "layer_norm": lambda x: F.layer_norm(x, [3]),
    "stack": lambda x: torch.stack([x, x]),
    "inv": lambda x: torch.linalg.inv(x),
    "mean": lambda x: x.mean(),
    "svdvals": lambda x: torch.linalg.svdvals(x),
}


@pytest.mark.parametrize("key", CALLS)
def test_a_call_is_one_row_under_its_public_name_and_its_backward_another(key):
    x = (torch.eye(3) + 0.1).requires_grad_()
    with profiler.profile() as prof:
        for _ in range(2):
            y = CALLS[key](x)
            y.backward(torch.ones_like(y))
    assert counts(prof) == {key: 2, "ones_like": 2, f"{key}_backward": 2}


def test_in_place_forms_keep_their_underscore():
    x = torch.ones(3)
    with profiler.profile() as prof:
        x += 1
        x.tanh_()
        x[0] = 5
    assert counts(prof) == {"add_": 1, "tanh_": 1, "setitem": 1}


@pytest.mark.parametrize("name", ["clip_grad_norm_", "clip_grad_value_", "get_total_norm"])
def test_clipping_gradients_is_one_row(name):
    layer = nn.Linear(2, 2)
    layer(torch.ones(2)).sum().backward()
    with profiler.profile() as prof:
        getattr(nn.utils, name)(layer.parameters(), 0.5)
    assert counts(prof) == {name: 1}


def test_memory_is_counted_for_sparse_results_and_not_for_meta_or_conjugate_ones():
    z, shape_only = torch.ones(4, dtype=torch.complex64), torch.empty(4, device="meta")
    with profiler.profile() as prof:
        z.to_sparse(), z.conj(), shape_only.exp()
    allocated = {key: row.cpu_memory_usage for key, row in rows(prof).items()}
    assert allocated == {"to_sparse": 4 * (8 + 8), "conj": 0, "exp": 0}


def test_rows_group_by_layer_and_by_shape():
    model = nn.Sequential(nn.Conv2d(1, 2, 3), nn.Flatten(), nn.Linear(8, 4), nn.Linear(4, 1))
    with profiler.profile(record_shapes=True, with_flops=True) as prof:
        model(torch.ones(5, 1, 4, 4)).sum().backward()
    layers = {(row.key, row.layer) for row in prof.key_averages(group_by_layer=True)}
    assert layers >= {
        ("conv2d", "Sequential.0"),
        ("conv2d_backward", "Sequential.0"),
        ("linear", "Sequential.2"),
        ("linear_backward", "Sequential.3"),
        ("sum", ""),
    }
    shapes = [r.input_shapes for r in prof.key_averages(True) if r.key == "linear"]
    assert shapes == [[[5, 8], [4, 8], [4]], [[5, 4], [1, 4], [1]]]
    assert rows(prof)["linear"].flops == 2 * 5 * (8 * 4 + 4)
    assert rows(prof)["conv2d"].flops == 2 * 5 * 8 * 9


def test_disable_leaves_a_gap_and_the_block_leaves_nothing_behind():
    x = torch.ones(2)
    with pytest.raises(RuntimeError, match="size"), profiler.profile() as prof:
        x.tanh()
        prof.disable()
        x.exp()
        prof.enable()
        prof.enable()
        x.tanh()
        x + torch.ones(3)
    x.tanh()
    assert counts(prof) == {"tanh": 2, "ones": 1}
    assert not state.interpreters and dispatch._twins is dispatch._plain
    with pytest.raises(RuntimeError, match="running profile"):
        prof.enable()


def test_regions_nest_and_times_add_up():
    x = torch.ones(2)

    @profiler.record_function("Inner")
    def inner():
        time.sleep(0.002)
        x.exp()

    with profiler.profile() as prof, profiler.record_function("outer"):
        inner()
        inner()
    outer, row, exp = prof.key_averages()
    assert (row.key, row.count) == ("Inner", 2)
    assert 2000 <= row.cpu_time_min <= row.cpu_time <= row.cpu_time_max
    assert row.self_cpu_time_total == pytest.approx(row.cpu_time_total - exp.cpu_time_total)
    assert prof.key_averages().self_cpu_time_total == pytest.approx(outer.cpu_time_total)
    assert prof.key_averages().table(sort_by="cpu_time_total").splitlines()[2].startswith("outer")
    with pytest.raises(AttributeError, match="'speed'"):
        prof.key_averages().table(sort_by="speed")


@pytest.mark.parametrize("size", [256, 1 << 18])
def test_bytes_count_new_tensors_and_the_peak_those_alive_together(size):
    x = torch.ones(size)
    gc.collect()
    with profiler.profile() as prof:
        for _ in range(3):
            x.exp().tanh().view(-1, 2).relu_()
    allocated = {key: row.cpu_memory_usage for key, row in rows(prof).items()}
    assert allocated == {"exp": 12 * size, "tanh": 12 * size, "view": 0, "relu_": 0}
    assert 8 * size <= prof.peak_memory <= 12 * size


def test_profiling_keeps_no_tensor_alive():
    with profiler.profile(record_shapes=True, with_stack=True) as prof:
        y = nn.Linear(2, 2)(torch.ones(2)).tanh()
        reference = weakref.ref(y)
        y.sum()
        del y
        assert reference() is None
    assert __file__ in prof.events()[0].stack[0]


def test_a_fall_back_to_the_reference_kernel_shows():
    for dtype, tuned in ((torch.float32, not dispatch.why_untuned()), (torch.int64, False)):
        x = torch.ones(128, 128, dtype=dtype)
        with profiler.profile() as prof:
            x @ x
        assert rows(prof)["matmul"].kernel == ("tuned" if tuned else "reference")


def test_other_threads_are_not_recorded_and_profiles_nest():
    with profiler.profile() as outer, torch.autograd.profiler.profile() as inner:
        thread = threading.Thread(target=torch.ones(2).exp)
        thread.start()
        thread.join()
        F.normalize(torch.ones(2, 2))
    assert counts(outer) == counts(inner) == {"ones": 2, "normalize": 1}
    assert inner.total_average().count == len(inner.function_events) == 3


def test_a_users_name_stays_text_in_the_trace(tmp_path):
    name = '"}]</script>\\ é\n'
    with profiler.profile() as prof, profiler.record_function(name):
        torch.ones(2).tanh()
    prof.export_chrome_trace(tmp_path / "t.json.gz")
    text = gzip.decompress((tmp_path / "t.json.gz").read_bytes())
    region, _, tanh = json.loads(text)["traceEvents"]
    assert (region["name"], tanh["name"]) == (name, "tanh") and b"<" not in text
    assert region["ts"] <= tanh["ts"] <= tanh["ts"] + tanh["dur"] <= region["ts"] + region["dur"]


def test_metadata_reaches_the_trace_and_events_group_by_shape(tmp_path):
    with profiler.profile(record_shapes=True) as prof:
        prof.add_metadata("run", "first")
        torch.ones(2).tanh(), torch.ones(3).tanh()
    prof.export_chrome_trace(tmp_path / "t.json")
    assert json.loads((tmp_path / "t.json").read_text())["run"] == "first"
    rows = prof.events().key_averages(group_by_input_shapes=True)
    assert [row.input_shapes for row in rows if row.key == "tanh"] == [[[2]], [[3]]]


def test_a_schedule_records_its_active_steps():
    seen = []
    plan = profiler.schedule(wait=1, warmup=1, active=2, repeat=2)
    with profiler.profile(schedule=plan, on_trace_ready=lambda p: seen.append(counts(p))) as prof:
        for step in range(10):
            for _ in range(step):
                torch.ones(1).exp()
            prof.step()
    assert seen == [{"ones": count, "exp": count} for count in (2 + 3, 6 + 7)]


def test_profiling_changes_no_training_result():
    def train():
        torch.manual_seed(0)
        model = nn.Linear(4, 2)
        optimizer = torch.optim.Adam(model.parameters())
        model(torch.randn(3, 4))[1:].square().sum().backward()
        optimizer.step()
        return model.weight.tolist()

    with profiler.profile() as prof:
        profiled = train()
    assert profiled == train() and any("adam" in key for key in counts(prof))


def test_a_recomputed_block_is_one_backward_row():
    x = torch.ones(2, requires_grad=True)
    with profiler.profile() as prof:
        y = torch.utils.checkpoint.checkpoint(torch.tanh, x, use_reentrant=True)
        y.backward(torch.ones(2))
    assert counts(prof) == {"tanh": 1, "ones": 1, "checkpoint_function_backward": 1}


def test_a_gradient_that_is_overwritten_or_viewed_counts_once():
    size = 1 << 16
    loss = torch.ones(size, requires_grad=True).tanh().view(2, -1).softmax(1).sum()
    with profiler.profile() as prof:
        loss.backward()
    allocated = {key: row.cpu_memory_usage for key, row in rows(prof).items()}
    wanted = {"softmax_backward": 4 * size, "view_backward": 0, "tanh_backward": 0}
    assert {key: allocated[key] for key in wanted} == wanted
