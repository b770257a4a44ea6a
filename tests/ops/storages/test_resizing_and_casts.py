import copy

import pytest
from oracle import same, same_error

import minitorch_plus as torch


@pytest.mark.parametrize("size", [0, 2, 6, 9])
def test_resizing_keeps_the_first_elements(size):
    def program(lib):
        storage = lib.arange(6.0).view(2, 3).T.clone().storage()
        storage.resize_(size)
        return storage.size(), storage.tolist()[:6]

    same(program)


def test_a_weight_can_be_freed_between_forward_and_backward():
    def program(lib):
        x, weight = lib.ones(2, 3, requires_grad=True), lib.ones(4, 3, requires_grad=True)
        row, storage = weight.detach()[1], weight.untyped_storage()
        loss = (x @ weight.T).sum()
        storage.resize_(0)
        freed = storage.nbytes(), weight.shape
        storage.resize_(48)
        weight.data.copy_(lib.arange(12.0).view(4, 3))
        loss.backward()
        return freed, row, x.grad, weight.grad

    same(program)


@pytest.mark.parametrize("count", [4, 300])
@pytest.mark.parametrize(
    "use",
    [
        *(repr, torch.Tensor.tolist, torch.Tensor.numpy, torch.Tensor.zero_, copy.deepcopy),
        *(torch.sum, torch.clone, torch.relu, torch.neg, torch.Tensor.double, torch.sort),
        lambda x: x + x,
        lambda x: 2 * x,
        lambda x: x > 0,
        lambda x: x @ x,
        lambda x: x.add_(1),
        lambda x: x[-1, -1].item(),
        lambda x: x.softmax(-1),
        lambda x: torch.cat([x, x]),
        lambda x: x[torch.tensor([1])],
    ],
)
def test_a_tensor_that_outgrows_its_storage_cannot_be_used(use, count):
    x = torch.ones(count, count)
    use(x), use(x)  # so that plans take their quickest path
    first = x[0, :2].fill_(3)
    x.untyped_storage().resize_(8)
    with pytest.raises(RuntimeError, match=r"resized to 8|storage of 8 bytes"):
        use(x)
    assert first.tolist() == [3, 3]


def test_shared_memory_keeps_its_size():
    storage = torch.ones(2).share_memory_().untyped_storage()
    assert not storage.resizable() and torch.ones(2).untyped_storage().resizable()
    with pytest.raises(RuntimeError, match="from 8 to 3"):
        storage.resize_(3)
    same_error(lambda lib: lib.UntypedStorage(2).resize_(-1))


def test_a_meta_storage_has_a_size_and_no_elements():
    same(lambda lib: lib.UntypedStorage(4, device="meta").resize_(10).nbytes())
    same_error(lambda lib: lib.UntypedStorage(4, device="meta")[0])


def test_views_have_one_storage_object():
    x = torch.ones(4)
    assert x.untyped_storage() is x[1:].untyped_storage() is x.storage().untyped()
    assert len({t.untyped_storage() for t in (x, x[2:], x.clone())}) == 2
    assert x.storage()._cdata == x[1:].storage()._cdata != torch.ones(4).storage()._cdata


@pytest.mark.parametrize("name", "bool byte char short int long half bfloat16 float double".split())
def test_casts(name):
    def program(lib):
        cast = getattr(lib.IntStorage([-1, 0, 3]), name)()
        return cast.type(), cast.tolist()

    same(program)


@pytest.mark.parametrize("wanted", [torch.LongStorage, "torch.LongStorage"])
def test_a_cast_by_class(wanted):
    cast = torch.FloatStorage([2.5]).type(wanted)
    assert (cast.dtype, cast.tolist()) == (torch.int64, [2]) and cast.type(wanted) is cast


def test_new_is_empty():
    same(lambda lib: lib.UntypedStorage(3).new().size())


def test_a_typed_storage_is_not_read_as_another_dtype():
    same_error(lambda lib: lib.tensor(lib.IntStorage([1]), dtype=lib.float32), match="int32")
    same_error(lambda lib: lib.TypedStorage(wrap_storage=lib.IntStorage(), dtype=lib.int32))


def test_a_typed_tensor_class_is_no_base_class():
    same_error(lambda lib: type(lib.FloatTensor)("Mine", (lib.FloatTensor,), {}))
