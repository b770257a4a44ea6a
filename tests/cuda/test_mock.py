"""The mock is as strict as the other tests need it to be."""

import mock_gpu
import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _on_the_first_gpu(mock, cupy):
    cupy.cuda.Device(0).use()


def run(cupy, body, x, threads=64, *more, **options):
    code = f'extern "C" __global__ void kernel(int* x) {{ int t = threadIdx.x; {body} }}'
    cupy.RawModule(code=code).get_function("kernel")((1,), (threads,), (x, *more), **options)
    return x.tolist()


def test_lanes_shuffle_and_vote_and_a_barrier_orders_warps(cupy):
    body = """
        extern __shared__ int sums[];
        int sum = t;
        for (int by = 16; by; by /= 2) sum += __shfl_down_sync(-1, sum, by);
        unsigned odd = __ballot_sync(-1, t % 2);
        if (t % 32 == 0) sums[t / 32] = sum;
        BARRIER;
        x[t] = odd == 0xAAAAAAAA ? sums[1 - t / 32] : 0;
    """
    x, sums = cupy.zeros(64, "int32"), [sum(range(32, 64))] * 32 + [sum(range(32))] * 32
    assert run(cupy, body.replace("BARRIER", "__syncthreads()"), x, shared_mem=8) == sums
    assert run(cupy, body.replace("BARRIER", ""), x, shared_mem=8) != sums


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("if (t < 9) __syncthreads();", "only some threads"),
        ("if (t < 9) __syncwarp(); else __syncthreads();", "never came to a shuffle"),
        ("*(long long*)(x + 1) = t;", "misaligned"),
        ("x[t] = undeclared;", '"undeclared" is undefined'),
        ("__shared__ int big[20000]; big[t] = 1; x[t] = big[x[t]];", "too much shared data"),
    ],
)
def test_a_faulty_kernel_is_refused(cupy, body, fault):
    with pytest.raises((RuntimeError, cupy.cuda.compiler.CompileException), match=fault):
        run(cupy, body, cupy.zeros(64, "int32"))


def test_a_faulty_launch_is_refused(cupy):
    x = cupy.zeros(1, "int32")
    with cupy.cuda.Device(1):
        far = cupy.zeros(1, "int32")
    for arguments, error, why in [
        ((x.view("float32"), 1), TypeError, "can't be a ndarray of float32"),
        ((x, 1, np.int32(0)), TypeError, "takes 1 arguments, not 2"),
        ((far, 1), RuntimeError, "not on GPU 0"),
        ((x, 1025), RuntimeError, "InvalidValue"),
    ]:
        with pytest.raises(error, match=why):
            run(cupy, "*x = 1;", *arguments)


@pytest.mark.parametrize("computes", [True, False])
def test_it_counts_calls_waits_and_bytes(cupy, request, computes):
    if not computes:
        request.getfixturevalue("only_counting")
    with mock_gpu.Tally() as tally:
        x = cupy.asarray(np.ones((2, 3), "float32"))
        total = (x @ x.T + 1).copy()[0].get()
    assert total.tolist() == [4 * computes] * 2
    assert (tally.calls, len(tally.kernels), [p[:3] for p in tally.products]) == (5, 2, [(2, 2, 3)])
    assert tally.transfers == [("to device", 24), ("to host", 8)] and tally.waits == ["a copy"]


def test_new_memory_holds_nonsense(cupy):
    assert cupy.empty(2, "int32").tolist() == [-1, -1]
