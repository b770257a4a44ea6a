"""The functions that a pickle calls to make tensors. Their arguments come from the file."""

from __future__ import annotations

import importlib
import io
from typing import TYPE_CHECKING, Any

from ..._core import layout as layouts
from ..._core.arrays import MAX_DIMS
from ..._core.dtype import QUANTIZED, dtype as DType
from ..._core.naming import PACKAGE, known_as
from ..._core.spec import NEGATED
from ..._dispatch.memory import lend, tensor_in
from ..._dispatch.wrapping import alias
from ..._ops.creation import from_data
from ..._ops.exports import empty_strided
from ..._ops.quantized import conversion, qscheme
from ..._ops.quantized.quantized_storage import QuantizedStorage, wrap_quantized
from ..._ops.storages.access import tensor_over
from ..._ops.storages.typed_storage import TypedStorage
from ..._tensor import Tensor
from . import copy_budget

if TYPE_CHECKING:
    from collections.abc import Callable


def parameter_class() -> Any:
    """``nn.Parameter``, which lies in a higher layer, and is imported when a file names it."""
    return importlib.import_module(f"{PACKAGE}.nn.parameter").Parameter


def expect(value: Any, kind: Any, what: str) -> Any:
    """The value, if it has the right class."""
    if not isinstance(value, kind):
        raise ValueError(f"{what} can't be of type {type(value).__name__}")
    return value


def integers(values: Any, what: str) -> tuple[int, ...]:
    """A shape or strides."""
    if len(expect(values, tuple | list, what)) > MAX_DIMS:
        raise ValueError(f"{what} has {len(values)} dimensions, past the limit of {MAX_DIMS}")
    return tuple(expect(value, int, f"an entry of {what}") for value in values)


def affordable(tensor: Any) -> Tensor:
    """A tensor that is about to be copied, once the file has been charged for that."""
    checked: Tensor = expect(tensor, Tensor, "a tensor")
    copy_budget.spend(checked.nbytes)
    return checked


def _view(storage: Any, offset: Any, size: Any, stride: Any, kind: Any = None) -> Tensor:
    expect(storage, TypedStorage, "a storage")
    shape, strides = integers(size, "a shape"), integers(stride, "the strides")
    if len(shape) != len(strides):
        raise ValueError(f"shape {list(shape)} doesn't go with strides {list(strides)}")
    kind = storage.dtype if kind is None else expect(kind, DType, "a dtype")
    return tensor_over(storage, kind, expect(offset, int, "an offset"), shape, strides)


@known_as("_utils._rebuild_tensor_v3")
def tensor_v3(
    storage: Any,
    offset: Any,
    size: Any,
    stride: Any,
    requires_grad: Any = False,
    hooks: Any = None,
    dtype: Any = None,
    metadata: Any = None,
) -> Tensor:
    """A dense tensor. PyTorch saves no hooks; ``metadata`` holds its lazy conjugate and sign."""
    tensor = _view(storage, offset, size, stride, dtype)
    if tensor.is_quantized:
        raise ValueError(f"a tensor of {tensor.dtype} has no scale")
    if metadata is not None:
        if expect(metadata, dict, "a tensor's metadata").get("conj"):
            tensor = tensor.conj().detach()
        if metadata.get("neg") and tensor.is_floating_point():
            tensor = tensor_in(storage._block, tensor._spec.marked(flip=NEGATED), tensor._offset)
        elif metadata.get("neg"):
            tensor = -affordable(tensor)
    return tensor.requires_grad_() if expect(requires_grad, int, "requires_grad") else tensor


@known_as("_utils._rebuild_tensor_v2")
def tensor_v2(
    storage: Any,
    offset: Any,
    size: Any,
    stride: Any,
    requires_grad: Any = False,
    hooks: Any = None,
    metadata: Any = None,
) -> Tensor:
    """A dense tensor with the dtype of its storage."""
    return tensor_v3(storage, offset, size, stride, requires_grad, hooks, None, metadata)


@known_as("_utils._rebuild_meta_tensor_no_storage")
def meta_tensor(dtype: Any, size: Any, stride: Any, requires_grad: Any) -> Tensor:
    """A tensor that was saved from the meta device."""
    geometry = integers(size, "a shape"), integers(stride, "the strides")
    made = empty_strided(*geometry, dtype=expect(dtype, DType, "a dtype"), device="meta")
    return made.requires_grad_(bool(expect(requires_grad, int, "requires_grad")))


@known_as("_utils._rebuild_qtensor")
def quantized_tensor(
    storage: Any, offset: Any, size: Any, stride: Any, parameters: Any, grad: Any, hooks: Any
) -> Tensor:
    """A quantised tensor."""
    tensor = _view(storage, offset, size, stride)
    match parameters:
        case (qscheme.per_tensor_affine, float() | int() as scale, int(zero_point)):
            quantizer = conversion.per_tensor(tensor, scale, zero_point)
            quantizer.check(tensor.dtype, tensor.shape)
            QuantizedStorage(storage._block.array, quantizer).admit(tensor)
            return tensor
        case (qscheme.qscheme(), scales, zero_points, int(axis)) if (
            tensor.dtype._category == QUANTIZED
        ):
            quantizer = conversion.per_channel(_vector(scales), _vector(zero_points), axis)
            quantizer.check(tensor.dtype, tensor.shape)
            levels = lend(tensor) if tensor.is_contiguous() else lend(affordable(tensor)).copy()
            return wrap_quantized(levels, tensor.device, tensor.dtype, quantizer)
    raise ValueError("the parameters of a quantised tensor are malformed")


def _vector(values: Any) -> Tensor:
    """Older files hold lists where newer ones hold tensors."""
    if not isinstance(values, list):
        return affordable(values)
    copy_budget.spend(8 * len(values))
    numbers = [expect(value, int | float, "a scale or zero point") for value in values]
    return from_data.tensor(numbers, dtype=type(numbers[0]) if numbers else float, device="cpu")


@known_as("_utils._rebuild_parameter")
def parameter(data: Any, requires_grad: Any, hooks: Any, state: Any = None) -> Tensor:
    """An ``nn.Parameter``."""
    made: Tensor = parameter_class()(
        expect(data, Tensor, "a parameter's data"),
        bool(expect(requires_grad, int, "requires_grad")),
    )
    set_attributes(made, state)
    return made


@known_as("_utils._rebuild_parameter_with_state")
def parameter_with_state(data: Any, requires_grad: Any, hooks: Any, state: Any) -> Tensor:
    """An ``nn.Parameter`` on which attributes were set."""
    return parameter(data, requires_grad, hooks, state)


@known_as("_tensor._rebuild_from_type_v2")
def subclass_instance(build: Callable[..., Tensor], cls: Any, arguments: Any, state: Any) -> Tensor:
    """A tensor that has attributes, or is of a subclass."""
    if getattr(build, "__globals__", {}).get("__package__") != __package__:
        raise ValueError("a subclass of Tensor must be built from a tensor")
    if not issubclass(expect(cls, type, "a tensor's class"), Tensor):
        raise ValueError(f"{cls.__name__} is not a subclass of Tensor")
    plain = expect(build(*expect(arguments, tuple, "arguments")), Tensor, "a tensor")
    made = plain if build is wrapper else alias(plain, cls).requires_grad_(plain.requires_grad)
    restore = getattr(cls, "__setstate__", None)
    if restore is getattr(Tensor, "__setstate__", None):
        set_attributes(made, state)
    elif restore is not None:
        restore(made, state)
    return made


@known_as("_utils._rebuild_wrapper_subclass")
def wrapper(
    cls: Any, dtype: Any, size: Any, stride: Any, offset: Any, layout: Any, device: Any, wanted: Any
) -> Tensor:
    """A tensor whose attributes hold its elements, such as torch-geometric's ``EdgeIndex``."""
    geometry = (
        integers(size, "a shape"),
        integers(stride, "the strides"),
        expect(offset, int, "an offset"),
    )
    kind, wanted = expect(dtype, DType, "a dtype"), bool(expect(wanted, int, "requires_grad"))
    make = getattr(Tensor, "_make_wrapper_subclass", None)
    if make is None or not issubclass(expect(cls, type, "a tensor's class"), Tensor):
        raise ValueError(f"{cls} must be a subclass of Tensor, and this package be `torch`")
    # It moves to the device of what it holds, once that is loaded.
    made: Tensor = make(
        cls, *geometry, dtype=kind, layout=layout, device="cpu", requires_grad=wanted
    )
    return made


def set_attributes(target: Any, state: Any) -> None:
    """Restores ``__dict__``, and a subclass's slots. No method can be replaced by another."""
    attributes, slots = state if isinstance(state, tuple) else (state, None)
    attributes = expect({} if attributes is None else attributes, dict, "state")
    copy_budget.spend(copy_budget.ITEM * len(attributes))
    for name, value in attributes.items():
        if hasattr(type(target), expect(name, str, "an attribute's name")) and callable(value):
            raise ValueError(f"it would replace {type(target).__name__}.{name}")
        vars(target)[name] = value
    for name, value in expect({} if slots is None else slots, dict, "state").items():
        if hasattr(Tensor, name) or not hasattr(type(target), name) or isinstance(target, dict):
            raise ValueError(f"it would replace {type(target).__name__}.{name}")
        setattr(target, name, value)


@known_as("serialization._get_layout")
def layout_named(name: Any) -> layouts.layout | str:
    """A layout. The block-sparse ones, which don't exist here, stay as their names."""
    known = {repr(layout): layout for layout in (layouts.strided, *layouts.SPARSE_LAYOUTS)}
    return known.get(expect(name, str, "a layout"), name)


@known_as("_utils._rebuild_device_tensor_from_cpu_tensor")
def from_another_device(data: Any, dtype: Any, device: Any, requires_grad: Any) -> Tensor:
    """A tensor from a device that has no storages, such as XLA. It was saved from the CPU."""
    converted = affordable(data).to(expect(dtype, DType, "a dtype"))
    return converted.requires_grad_(bool(expect(requires_grad, int, "requires_grad")))


@known_as("storage._load_from_bytes")
def storage_from_bytes(contents: bytes) -> Any:
    """A storage goes through plain ``pickle`` as a checkpoint within the pickle."""
    from .._loading import load

    return load(io.BytesIO(contents), weights_only=True)
