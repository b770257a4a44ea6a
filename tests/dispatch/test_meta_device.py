"""Tensors and modules that have shapes and no values, as users meet them."""

import copy
import io
import pickle

import pytest
import torch
from oracle import assert_same

import minitorch_plus as mt


def both(program):
    assert_same(program(mt), program(torch))


def outline(x):
    return type(x).__name__, tuple(x.shape), x.stride(), str(x.dtype), x.is_meta, x.requires_grad


def model(lib):
    nn = lib.nn
    return nn.Sequential(nn.Embedding(5, 4), nn.Linear(4, 3), nn.BatchNorm1d(3))


def outlines(module):
    return {name: outline(x) for name, x in module.state_dict(keep_vars=True).items()}


def samples(lib):
    with lib.device("meta"):
        return [
            lib.empty(2, 3).t(),
            lib.zeros((), requires_grad=True),
            lib.arange(5),
            lib.tensor([[True]]),
            lib.randn(0, 2, dtype=lib.bfloat16),
            lib.ones(2, dtype=lib.complex64),
            lib.empty(1 << 20, 1 << 20),
            lib.nn.Parameter(lib.rand(3)),
        ]


def saved(lib, value, **options):
    lib.save(value, file := io.BytesIO(), **options)
    return io.BytesIO(file.getvalue())


def test_a_block_makes_meta_tensors_and_draws_nothing():
    before = mt.get_rng_state().tolist()
    both(lambda lib: [outline(x) for x in samples(lib)])
    assert mt.get_rng_state().tolist() == before and not mt.ones(1).is_meta


def test_meta_can_be_the_default_device():
    def program(lib):
        before = lib.get_default_device()
        lib.set_default_device("meta")
        try:
            return str(lib.get_default_device()), outlines(model(lib)), lib.ones(1, device="cpu")
        finally:
            lib.set_default_device(None if before.type == "cpu" else before)

    both(program)


def test_tensors_and_modules_move_to_meta_and_run_there():
    def program(lib):
        net, x = model(lib).to("meta"), lib.tensor([1, 2]).to("meta")
        (y := net(x)).sum().backward()
        return outlines(net), outline(y), [outline(p.grad) for p in net.parameters()]

    both(program)
    both(lambda lib: lib.eye(2).to_sparse().to("meta").is_sparse)


def test_meta_tensors_print_as_in_pytorch():
    both(lambda lib: [(repr(x), f"{x}") for x in samples(lib)])
    both(lambda lib: repr(lib.ones(2, device="meta", requires_grad=True).detach() > 0))


READS = {
    "item": lambda lib, x: x.item(),
    "float": lambda lib, x: float(x),
    "bool": lambda lib, x: bool(x),
    "tolist": lambda lib, x: x.tolist(),
    "numpy": lambda lib, x: x.numpy(),
    "forced numpy": lambda lib, x: x.numpy(force=True),
    "cpu": lambda lib, x: x.cpu(),
    "copy_": lambda lib, x: lib.ones(1).copy_(x),
    "mixed": lambda lib, x: lib.ones(1) + x,
    "module": lambda lib, x: lib.nn.Linear(1, 1, device="meta").to("cpu"),
    "dlpack": lambda lib, x: x.__dlpack__(),
    "storage": lambda lib, x: x.untyped_storage().cpu(),
    "saved storage": lambda lib, x: saved(lib, x.untyped_storage()),
}


@pytest.mark.parametrize("name", READS)
def test_reading_values_raises_pytorchs_error_and_says_why(name):
    with pytest.raises((RuntimeError, TypeError, BufferError)) as theirs:
        READS[name](torch, torch.ones(1, device="meta"))
    with pytest.raises(theirs.type, match="meta"):
        READS[name](mt, mt.ones(1, device="meta"))


def test_meta_tensors_are_neither_shared_nor_written_as_safetensors(tmp_path):
    x = mt.ones(1, device="meta")
    with pytest.raises(RuntimeError, match="meta"):
        x.share_memory_()
    with pytest.raises(ValueError, match=r"'x'.* meta"):
        mt.save({"x": x}, tmp_path / "x.safetensors")


def test_meta_tensors_are_not_quantised():
    with pytest.raises(NotImplementedError, match="meta"):
        mt.quantize_per_tensor(mt.ones(2, device="meta"), 1.0, 0, mt.qint8)
    file = saved(mt, mt.quantize_per_tensor(mt.ones(2, device="cpu"), 1.0, 0, mt.qint8))
    with pytest.raises(mt.serialization.CheckpointError, match="meta"):
        mt.load(file, "meta")


@pytest.mark.parametrize("assign", [False, True])
def test_a_meta_module_gets_its_values_by_assignment_or_after_to_empty(assign):
    def program(lib):
        lib.manual_seed(0)
        source = model(lib)
        with lib.device("meta"):
            net = model(lib)
        if not assign:
            net.to_empty(device=lib.get_default_device())
        net.load_state_dict(source.state_dict(), assign=assign)
        (y := net(lib.tensor([1, 2, 4]))).pow(3).sum().backward()
        shares = net[1].weight.data_ptr() == source[1].weight.data_ptr()
        return outlines(net), y, net[2].weight.grad, shares

    both(program)


@pytest.mark.parametrize("lib", [mt, torch])
def test_a_plain_load_warns_into_a_meta_module_and_fails_out_of_one(lib):
    real, shapes = model(lib), model(lib).to("meta")
    with pytest.warns(UserWarning, match="non-meta parameter.* no-op.*assign=True"):
        shapes.load_state_dict(real.state_dict())
    assert all(p.is_meta for p in shapes.parameters())
    with pytest.raises(RuntimeError, match="Cannot copy out of meta tensor"):
        real.load_state_dict(shapes.state_dict())


@pytest.mark.parametrize("name", [name for name in mt.nn.init.__all__ if name.endswith("_")])
def test_an_initialiser_leaves_a_meta_tensor_as_it_is(name):
    before = mt.get_rng_state().tolist()
    x = mt.empty((4, 4, 3) if name == "dirac_" else (4, 3), device="meta", requires_grad=True)
    given = [0.5] * (name in ("constant_", "sparse_"))
    assert getattr(mt.nn.init, name)(x, *given) is x and x.is_meta
    assert mt.get_rng_state().tolist() == before


def test_skip_init_builds_on_meta_and_spares_the_layers_that_it_is_given():
    for options in ({}, {"device": "cpu"}, {"device": "meta"}):
        both(lambda lib, o=options: outlines(lib.nn.utils.skip_init(lib.nn.Conv1d, 2, 3, 1, **o)))
    given = mt.nn.Linear(2, 2)
    values = given.weight.tolist()
    assert mt.nn.utils.skip_init(mt.nn.Sequential, given)[0].weight.tolist() == values


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_meta_tensors_and_modules_are_copied_and_pickled(duplicate):
    both(lambda lib: [outline(duplicate(x)) for x in samples(lib)])
    both(lambda lib: outlines(duplicate(model(lib).to("meta"))))


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize(("writer", "reader"), [(mt, mt), (mt, torch), (torch, mt)])
def test_saved_meta_tensors_open_in_both_libraries(writer, reader, zipped):
    file = saved(writer, samples(writer), _use_new_zipfile_serialization=zipped)
    loaded = reader.load(file, map_location="cpu")
    assert list(map(outline, loaded)) == list(map(outline, samples(torch)))


def test_a_checkpoint_loads_onto_meta(tmp_path):
    def program(lib):
        base = lib.ones(3, 4)
        loaded = lib.load(saved(lib, [base, base.t()[1:], lib.nn.Parameter(base)]), "meta")
        return [(outline(x), x.storage_offset()) for x in loaded]

    both(program)
    mt.save({"x": mt.ones(2)}, path := tmp_path / "x.safetensors")
    assert outline(mt.load(path, "meta")["x"]) == outline(torch.ones(2, device="meta"))
    sparse = mt.load(saved(mt, mt.eye(2).to_sparse()), "meta")
    assert sparse.is_meta and sparse.is_sparse and sparse.shape == (2, 2)


def test_a_meta_storage_has_a_size_and_no_address():
    def program(lib):
        x = lib.empty(2, 3, device="meta")
        storage = x[1].untyped_storage()
        over = lib.empty(0, device="meta").set_(storage, 1, (2,), (2,))
        made = [
            storage,
            copy.deepcopy(storage),
            storage.clone(),
            lib.UntypedStorage(5, device="meta"),
        ]
        made.append(x.resize_(10).untyped_storage())
        return [(s.nbytes(), s.data_ptr(), repr(s)) for s in made], outline(over)

    both(program)
