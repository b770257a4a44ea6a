"""``__cuda_array_interface__`` and DLPack, with CuPy as the other library."""

import gc

import numpy as np
import pytest

import minitorch_plus as torch


class Interface:
    def __init__(self, array):
        self.array, self.__cuda_array_interface__ = array, array.__cuda_array_interface__


class Packer:
    def __init__(self, array):
        self.__dlpack__ = lambda stream=None: array.__dlpack__(stream=stream)
        self.__dlpack_device__ = array.__dlpack_device__


IMPORTS = [
    torch.as_tensor,
    torch.asarray,
    torch.from_dlpack,
    lambda x: torch.as_tensor(Interface(x)),
    lambda x: torch.asarray(Packer(x)),
    lambda x: torch.from_dlpack(x.__dlpack__()),
]


@pytest.mark.parametrize("take", IMPORTS)
def test_a_tensor_shares_and_keeps_an_arrays_memory(cupy, take):
    last = torch.cuda.device_count() - 1
    with cupy.cuda.Device(last):
        array = cupy.arange(600, dtype="float32").reshape(20, 30)[1::2, 2:].T
    wanted = array.get()
    x = take(array)
    assert (x.device.index, x.stride(), x.data_ptr()) == (last, (1, 60), array.data.ptr)
    x[-1].add_(1)
    wanted[-1] += 1
    assert array.tolist() == wanted.tolist()
    del array
    gc.collect()
    torch.zeros(600, device=x.device)
    assert x[2:, 1:].tolist() == wanted[2:, 1:].tolist()


def test_what_cannot_or_must_not_be_shared_is_copied(cupy):
    array = cupy.arange(3)
    copies = torch.tensor(array), torch.from_dlpack(array, copy=True), torch.as_tensor(array[::-1])
    array += 1
    assert [x.tolist() for x in copies] == [[0, 1, 2], [0, 1, 2], [2, 1, 0]]
    assert all(x.is_cuda for x in copies) and torch.as_tensor(array[:0]).shape == (0,)
    moved = torch.as_tensor(array, torch.float32, "cpu")
    assert moved.is_cpu and moved.equal(torch.tensor([1.0, 2, 3]))
    for share in (torch.asarray, torch.from_dlpack):
        with pytest.raises(ValueError, match="negative"):
            share(array[::-1], copy=False)


@pytest.mark.parametrize("how", ["asarray", "from_dlpack"])
def test_cupy_shares_a_tensors_memory(cupy, how):
    x = torch.arange(12, device="cuda").view(3, 4).t()[1:]
    array = getattr(cupy, how)(x)
    array[0, 1] = -1
    assert x.tolist() == array.tolist() == [[1, -1, 9], [2, 6, 10], [3, 7, 11]]


def test_dlpack_copies_on_request(cupy):
    x = torch.ones(2, device="cuda")
    on_gpu, on_host = cupy.from_dlpack(x, copy=True), np.from_dlpack(x, device="cpu")
    x.zero_()
    assert on_gpu.tolist() == on_host.tolist() == [1, 1] and x.__dlpack_device__() == (2, 0)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16, torch.bool, torch.complex64])
def test_dlpack_keeps_the_dtype(cupy, dtype):
    x = torch.tensor([[0, 1], [1, 1]], dtype=dtype).cuda()[:, 0]
    back = torch.from_dlpack(cupy.from_dlpack(x))
    assert (back.dtype, back.data_ptr(), back.tolist()) == (dtype, x.data_ptr(), [0, 1])


def test_the_taker_waits_for_the_givers_stream(cupy):
    side = torch.cuda.Stream()
    with side:
        made = torch.ones(2, device="cuda") * 2
        described = Interface(made)
    assert torch.as_tensor(described).tolist() == [2, 2]
    with side:
        capsule = (made * 2).__dlpack__(stream=1)
    assert torch.from_dlpack(capsule).tolist() == [4, 4]
    asked = []
    giver = Packer(array := cupy.ones(2))
    giver.__dlpack__ = lambda stream: asked.append(stream) or array.__dlpack__(stream=stream)
    with side:
        torch.from_dlpack(giver)
    assert asked == [side.cuda_stream]


def test_only_a_plain_tensor_on_a_gpu_has_the_interface(cupy):
    x = torch.ones(2, device="cuda")
    assert not any(hasattr(y, "__cuda_array_interface__") for y in (x.cpu(), x.to_sparse()))
    for unfit in ((x * 1j).conj(), x.requires_grad_()):
        with pytest.raises(RuntimeError, match="detach"):
            cupy.asarray(unfit)
