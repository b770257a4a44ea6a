import copy
import pickle

import numpy as np
import pytest
from oracle import same, same_error

import minitorch_plus as mt

pytestmark = pytest.mark.filterwarnings("ignore:.*deprecated:UserWarning")
X = np.arange(12, dtype=np.float32).reshape(3, 4)
STEMS = ["Float", "Double", "Half", "Byte", "Char", "Short", "Int", "Long", "Bool", "BFloat16"]


def test_a_view_shows_the_whole_storage_and_writes_reach_it():
    def program(lib, x):
        raw, typed = x[1:, 2].untyped_storage(), x.t().storage()
        typed[5] = -1
        raw[0:4] = 0x40
        sizes = raw.nbytes(), len(raw), typed.size(), typed.element_size(), len(typed.untyped())
        return x, sizes, raw.data_ptr() == x.data_ptr(), repr(typed), raw.tolist(), typed[-1]

    same(program, X)


@pytest.mark.parametrize(
    "arguments",
    [
        lambda x: (),
        lambda x: (x.t(),),
        lambda x: (x.untyped_storage(),),
        lambda x: (x.storage(), 2, (2, 2)),
        lambda x: (x.untyped_storage(), 1, (2, 3), (1, 4)),
        lambda x: (x[1], 1, (2,), (2,)),
    ],
)
def test_set_points_a_tensor_at_other_memory(arguments):
    def program(lib, x):
        y = lib.ones(5).set_(*arguments(x))
        x.mul_(2)
        return y, y.stride(), y.storage_offset(), y.is_set_to(x.t())

    same(program, X)


def test_set_refuses_what_lies_outside_or_has_another_dtype():
    with pytest.raises(RuntimeError, match="out of bounds"):
        mt.empty(0).set_(mt.ones(4).storage(), 2, (3,), (1,))
    same_error(lambda lib, x: lib.empty(0, dtype=lib.int32).set_(x.storage()), X)
    same_error(lambda lib, x: lib.ones(1, requires_grad=True).set_(x), X)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_of_a_storage_is_independent(duplicate):
    storage = mt.ShortStorage([1, 2, 3])
    twin = duplicate(storage)
    storage.fill_(0)
    assert isinstance(twin, mt.ShortStorage) and twin.tolist() == [1, 2, 3]


def test_from_buffer_copies_in_either_byte_order():
    def program(lib):
        raw = bytes(range(1, 11))
        return (
            lib.ByteTensor(lib.ByteStorage.from_buffer(raw)),
            lib.IntStorage.from_buffer(raw, byte_order="big", count=2, offset=1).tolist(),
            lib.ShortStorage.from_buffer(raw, byte_order="little").tolist(),
        )

    same(program)
    same_error(lambda lib: lib.IntStorage.from_buffer(b"12345", byte_order="little"))


@pytest.mark.parametrize("stem", STEMS)
def test_typed_classes_construct_convert_and_answer_isinstance(stem):
    def program(lib, x):
        cls, storage_class = getattr(lib, f"{stem}Tensor"), getattr(lib, f"{stem}Storage")
        made = cls([[1, 0], [0, 1]])
        return (
            made, cls(), cls(2, 3).zero_(), cls(lib.Size([2])).zero_(), cls(made.storage()),
            made.type(), x.type(cls), x.type(made.type()), x.type(cls.dtype), repr(cls),
            isinstance(made, cls), isinstance(x, cls), isinstance(made.storage(), storage_class),
            lib.is_storage(made.storage()), lib.is_storage(made),
        )  # fmt: skip

    same(program, X)


def test_the_table_of_classes_follows_the_dtypes():
    assert [cls.__name__ for cls in mt.TENSOR_TYPE_CLASSES] == [f"{s}Tensor" for s in STEMS[:9]]
    for kind, cls in mt.DTYPE_TO_CLASS.items():
        assert cls([1]).dtype is kind
    assert not isinstance(mt.eye(2).to_sparse(), mt.FloatTensor)
    same_error(lambda lib, x: x.type("torch.NoTensor"), X)
    same_error(lambda lib, x: lib.LongTensor(x), X)


def test_default_tensor_type_sets_the_default_dtype():
    try:
        mt.set_default_tensor_type("torch.DoubleTensor")
        assert (mt.tensor(1.0).dtype, mt.FloatTensor([1]).dtype) == (mt.float64, mt.float32)
    finally:
        mt.set_default_tensor_type(mt.FloatTensor)
    with pytest.raises(TypeError):
        mt.set_default_tensor_type(mt.LongTensor)
