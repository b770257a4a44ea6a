"""The seam between users' calls and the functions that bind primitives."""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .._core import TensorData, state
from .interpreter import Interpreter, existing
from .overriding.gate import overriders
from .overriding.offer import offer
from .overriding.shielding import shielded
from .overriding.takers import overrides, takers_of

Function = TypeVar("Function", bound=Callable[..., Any])

_NUMPY_NAMES = {"axis": "dim", "keepdims": "keepdim", "x": "input", "a": "input", "x2": "other"}

# With these arguments a body does only what a wrapper of a tensor may support too, so it might not
# fail. They are checked for an override beforehand.
_LENIENT = {
    "batch_norm": "running_mean running_var",
    "binary_cross_entropy_with_logits": "weight pos_weight",
    "embedding_bag": "offsets per_sample_weights",
    "instance_norm": "running_mean running_var",
    "linear_cross_entropy": "weight",
    "multi_head_attention_forward": """in_proj_weight in_proj_bias bias_k bias_v key_padding_mask
        attn_mask q_proj_weight k_proj_weight v_proj_weight static_k static_v""",
    "multi_margin_loss": "weight",
    "multilabel_soft_margin_loss": "weight",
    "pinv": "rcond atol rtol",
    "repeat_interleave": "input",
}


def public(function: Function, name: str | None = None, method: bool = False) -> Function:
    """A function that ``__torch_function__`` can take over, and that interpreters see being called.

    It takes NumPy's names for arguments, and checks that those which are annotated ``Tensor`` are
    tensors. ``publish`` and ``Methods`` call this again for each alias and method, so that every
    public name is an object of its own that knows that name.

    Args:
        function: The definition, or a public function of it.
        name: Its public name, if that is not the definition's.
        method: Its first argument needs no check.
    """
    body = getattr(function, "_body", function)
    code, name = body.__code__, name or body.__name__
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    renamed = {old: new for old, new in _NUMPY_NAMES.items() if new in parameters}
    renamed = {old: new for old, new in renamed.items() if old not in parameters}
    tensors = [key for key in parameters if body.__annotations__.get(key) == "Tensor"]
    checked = tensors + _LENIENT.get(body.__name__, "").split()
    places = [at for at, key in enumerate(parameters[: code.co_argcount]) if key in checked]
    places = [at for at in places if at or not method]
    # The others are about a tensor itself, and not about its values.
    computes = not re.search(r"\.(interop|properties|storages|init)\.", body.__module__)
    in_place = name.endswith("_") and name != "__getitem__"

    def check(value: object, key: str) -> None:
        if key in tensors or (value is not None and overrides(type(value))):
            require_tensor(value, name, key)

    def entry(*args: Any, **kwargs: Any) -> Any:
        try:
            for at in places:
                if at < len(args) and not isinstance(args[at], TensorData):
                    check(args[at], parameters[at])
            if not (kwargs or existing):
                return body(*args)
            if not overriders or (takers := takers_of(name, args, kwargs)) is None:
                for key in kwargs:
                    if key in renamed:
                        others = dict(kwargs)
                        value = others.pop(key)
                        return entry(*args, **others, **{renamed[key]: value})
                    if key in checked:
                        check(kwargs[key], key)
                if overriders and computes and not state.subclasses_override:
                    if call := shielded(entry, args, kwargs, kept=in_place):
                        return call()
                if existing and state.interpreters:
                    return interpret_call(entry, body, args, kwargs)
                return body(*args, **kwargs)
        except Exception:
            # An overriding object that is no tensor comes unannounced, and makes the call fail.
            if (takers := takers_of(name, args, kwargs)) is None:
                raise
        return offer(entry, takers, args, kwargs)

    functools.update_wrapper(entry, body)
    if "Unpack[" in body.__annotations__.get("options", ""):
        entry.__dict__["__signature__"] = _with_options_listed(body)
    entry.__name__ = entry.__qualname__ = name
    entry.__dict__["_body"] = body
    return cast(Function, entry)


def _with_options_listed(function: Callable[..., Any]) -> inspect.Signature:
    """The signature, with the keys of the TypedDict that ``**options`` unpacks, as editors show."""
    signature = inspect.signature(function)
    *named, options = signature.parameters.values()
    keys = function.__globals__[options.annotation[len("Unpack[") : -1]].__annotations__
    for key, hint in keys.items():
        text = hint.__forward_arg__
        default = False if text == "bool" else None
        named.append(inspect.Parameter(key, options.KEYWORD_ONLY, default=default, annotation=text))
    return signature.replace(parameters=named)


def interpret_call(
    function: Callable[..., Any], proceed: Callable[..., Any], args: Any, kwargs: dict[str, Any]
) -> Any:
    """Passes a public call through the interpreters, innermost first."""
    for interpreter in state.interpreters:
        if type(interpreter).call is not Interpreter.call:
            proceed = functools.partial(interpreter.call, function, proceed)
    return proceed(*args, **kwargs)


def variant(
    function: Function, model: Callable[..., Any], name: str, doc: str, out: bool = False
) -> Function:
    """Makes a wrapper of ``model`` show its parameters, with or without ``out``, under a name."""
    signature = inspect.signature(model)
    shown = [parameter for key, parameter in signature.parameters.items() if key != "out"]
    if function.__code__.co_posonlyargcount:
        shown[0] = shown[0].replace(kind=inspect.Parameter.POSITIONAL_ONLY)
    if out:
        shown.append(inspect.Parameter("out", inspect.Parameter.KEYWORD_ONLY, default=None))
    function.__dict__["__signature__"] = signature.replace(parameters=shown)
    function.__name__ = function.__qualname__ = name
    function.__doc__, function.__module__ = doc, inspect.unwrap(model).__module__
    return function


def require_tensor(value: object, function: str, name: str = "input") -> None:
    """Raises unless the value is a tensor."""
    if not isinstance(value, TensorData):
        raise TypeError(
            f"{function}(): argument '{name}' must be Tensor, not {type(value).__name__}"
        )
