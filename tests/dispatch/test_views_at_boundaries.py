"""Conjugate, negative and resized tensors show their values wherever memory is handed over."""

import copy
import io
import pickle
from multiprocessing.reduction import ForkingPickler

import numpy as np
import pytest
import torch
from oracle import assert_same, same, sample

import minitorch_plus as mt


def grown(z):
    view = z[1]
    z.resize_(40)[6:] = 5
    z.mul_(2)
    return view


def written_out(lib, z):
    view = (out := z.new_zeros(2))[1:]
    lib.mul(z, 2, out=out.resize_(0))
    return view


VIEWS = {
    "conjugate": lambda lib, z: z.conj(),
    "adjoint": lambda lib, z: z.mH[1:],
    "element": lambda lib, z: z.conj()[1, 1],
    "negative": lambda lib, z: z.conj().imag,
    "view of a grown base": lambda lib, z: grown(z),
    "conjugate of a grown base": lambda lib, z: (z.conj(), z.resize_(40).fill_(1j))[0],
    "view of an out": written_out,
    "shrunk": lambda lib, z: z.resize_(2),
}


def saved(lib, value, **options):
    lib.save(value, file := io.BytesIO(), **options)
    return io.BytesIO(file.getvalue())


def through_safetensors(x, folder):
    mt.save({"x": x}, folder / "x.safetensors")
    return mt.load(folder / "x.safetensors")["x"]


def rebuilt_from_storage(x, folder):
    plain = x.resolve_conj().resolve_neg()
    return x.new_empty(0).set_(
        plain.untyped_storage(), plain.storage_offset(), x.shape, plain.stride()
    )


BOUNDARIES = {
    "save": lambda x, folder: mt.load(saved(mt, x)),
    "legacy": lambda x, folder: mt.load(saved(mt, x, _use_new_zipfile_serialization=False)),
    "to PyTorch": lambda x, folder: torch.load(saved(mt, x), "cpu"),
    "safetensors": through_safetensors,
    "pickle": lambda x, folder: pickle.loads(pickle.dumps(x)),
    "copy": lambda x, folder: copy.copy(x),
    "deepcopy": lambda x, folder: copy.deepcopy(x),
    "parameter": lambda x, folder: copy.deepcopy(mt.nn.Parameter(x)),
    "dlpack": lambda x, folder: np.from_dlpack(x.cpu()),
    "numpy": lambda x, folder: x.numpy(),
    "set_": lambda x, folder: x.new_empty(0).set_(x),
    "storage": rebuilt_from_storage,
    "shared": lambda x, folder: pickle.loads(ForkingPickler.dumps(x.share_memory_())),
    "sparse": lambda x, folder: x.to_sparse().to_dense(),
}


def made(lib, view):
    return VIEWS[view](lib, lib.tensor(sample(2, 3, dtype=np.complex64)))


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("view", VIEWS)
def test_values_cross_unchanged(view, boundary, tmp_path):
    assert BOUNDARIES[boundary](made(mt, view), tmp_path).tolist() == made(torch, view).tolist()


@pytest.mark.parametrize("view", VIEWS)
def test_pytorchs_files_and_printing_agree(view):
    ours, theirs = made(mt, view), made(torch, view)
    assert_same(mt.load(saved(torch, theirs)), theirs)
    assert repr(ours.cpu()) == repr(theirs)
    assert ours.untyped_storage().nbytes() == theirs.untyped_storage().nbytes()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: mt.load(saved(mt, x))])
def test_flipped_views_still_share_memory_in_a_copy(duplicate):
    z = mt.tensor([1 + 2j])
    base, conjugate, negative = duplicate([z, z.conj(), z.conj().imag])
    base.mul_(2)
    assert (conjugate.tolist(), negative.tolist(), z.tolist()) == ([2 - 4j], [-4], [1 + 2j])


def test_a_view_follows_its_base_through_resize():
    def program(lib):
        base = lib.zeros(4)
        view, storage = base.view(2, 2), base.untyped_storage()
        base.resize_(100).fill_(3)
        return view, storage.nbytes(), storage.data_ptr() == view.data_ptr()

    same(program)


def test_a_write_to_a_conjugate_reaches_its_base():
    def program(lib, z):
        z.conj().mul_(2 + 1j)
        z.conj().imag[0] = 7
        z.mH[1].copy_(z[:, 0].clone())
        return z

    same(program, sample(2, 3, dtype=np.complex64))


def test_a_conjugate_is_not_exported_when_a_copy_is_forbidden():
    with pytest.raises(BufferError, match="conjugate"):
        mt.tensor([1j], device="cpu").conj().__dlpack__(copy=False)


def test_gradcheck_nudges_a_conjugate_view():
    z = mt.tensor(sample(3, dtype=np.complex128)).conj().requires_grad_()
    assert mt.autograd.gradcheck(mt.exp, z)


def test_a_quantised_tensor_grows_unless_it_has_channels():
    x = mt.tensor([[1.0, 2.0]], device="cpu")
    whole = mt.quantize_per_tensor(x, 0.5, 0, mt.qint8)
    assert whole.resize_(9)[:2].dequantize().tolist() == [1, 2]
    by_channel = mt.quantize_per_channel(x, x[0], x[0].long(), 1, mt.qint8)
    with pytest.raises(RuntimeError, match="per-tensor"):
        by_channel.resize_(9)
