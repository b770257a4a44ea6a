"""Follows the names in a function's code down to its primitives, their derivatives and kernels."""

import functools
import inspect
from collections import defaultdict
from types import CodeType

import public_api
from public_api import short
from reference_places import lines_of, member_place, place
from reference_runs import watched

from minitorch_plus import Tensor, nn
from minitorch_plus._dispatch import Primitive
from minitorch_plus._dispatch.action import Action
from minitorch_plus._ops.pointwise.pointwise import Pointwise

TARGETS = {"cpu": "CPU", "cuda": "GPU"}
# Every op leans on these, for its arguments and its `out`.
_PLUMBING = (
    "_core", "_dispatch", "_kernels", "_transforms", "_ops.arguments", "_ops.forms",
    "_ops.pointwise.pointwise", "_ops.precision", "_ops.properties", "_ops.value_check",
    "nn.modules.container", "nn.modules.module",
)  # fmt: skip
# Kernels that many others use on the side.
_CHORES = "all_below", "strided_copy"


def _home(value):
    return short(getattr(value, "__module__", None) or "")


def _names(code):
    inner = (_names(const) for const in code.co_consts if isinstance(const, CodeType))
    return [*code.co_names, *(name for names in inner for name in names)]


def _opened(value):
    """The functions and classes that a value is, or holds."""
    if isinstance(value, functools.partial):
        value = [value.func, *value.args]
    if isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value
        return [found for item in items for found in _opened(item)]
    value = type(value) if isinstance(value, Primitive) else getattr(value, "__func__", value)
    is_code = inspect.isfunction(value) or inspect.isclass(value)
    return [inspect.unwrap(value)] if is_code and public_api.is_ours(value) else []


@functools.cache
def _mentions(function, cls=None):
    """What a function names: in its file, in a module that it names, or on ``cls``."""
    names = _names(function.__code__)
    values = [function.__globals__.get(name) for name in names]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    values += function.__defaults__ or ()
    for module in [value for value in values if inspect.ismodule(value)]:
        values += [vars(module).get(name) for name in names]
    values += [inspect.getattr_static(cls, name, None) for name in names if cls]
    return list(dict.fromkeys(_opened(values)))


def _reach(starts, follows, cls=None):
    """All that these functions name, and that those which it ``follows`` name, nearest first."""
    found = list(starts)
    for value in found:
        if inspect.isfunction(value) and (value in starts or follows(value)):
            found += [other for other in _mentions(value, cls) if other not in found]
    return found


@functools.cache
def _public():
    values = [*public_api.names().values(), *public_api.members(Tensor).values()]
    return {inspect.unwrap(value) for value in values if inspect.isfunction(value)}


@functools.cache
def _parts(value):
    """The primitives that a function or a layer names, and the public ops that it does."""
    cls, starts = value if inspect.isclass(value) else None, _entry_points(value)

    def is_own(function):
        return not _home(function).startswith(_PLUMBING)

    found = _reach(starts, lambda x: is_own(x) and x not in _public(), cls)
    bound = [x for x in found if inspect.isclass(x) and issubclass(x, Primitive)]
    ops = [x for x in found if x in _public() and is_own(x) and _home(x).startswith("_ops")]
    return bound, [op for op in ops if op not in starts]


def _entry_points(value):
    return _opened(getattr(value, "forward", None) if inspect.isclass(value) else value)


def ops_called(value):
    """The public ops that a function or a layer calls by name."""
    return _parts(value)[1]


@functools.cache
def primitives(value):
    """The primitives behind an op or a layer.

    Most ops name theirs. A layer, or an op that is written in other ops, is run and watched.
    """
    bound, ops = _parts(value)
    home = _home(value)
    if home.startswith(_PLUMBING) or not home.startswith(("_ops", "nn.modules", "nn.init")):
        return []
    if bound and not ops and not inspect.isclass(value):
        return bound
    seen = watched(_entry_points(value), [value, *layers_of(value)])
    found = seen if inspect.isclass(value) else bound + seen
    found = [x for x in found if x is not Action and _home(x) != "_ops.value_check"]
    return list(dict.fromkeys(found or [p for op in ops for p in _parts(op)[0]]))


@functools.cache
def _layers_by_op():
    layers = defaultdict(list)
    for layer in filter(inspect.isclass, public_api.exports(nn).values()):
        if "forward" in vars(layer) and len(ops := ops_called(layer)) == 1:
            layers[ops[0]].append(layer)
    return layers


def layers_of(function):
    """The layers that call this op and no other."""
    return _layers_by_op().get(function, [])


def rule(primitive, name):
    """Where to read a rule such as ``vjp``: a dict of places by name, empty if there is none.

    A kind may define the rule, and leave what differs to a member such as ``slope`` or ``compute``.
    """
    owners = {key: cls for cls in reversed(primitive.__mro__) for key in vars(cls)}
    keys = [name]
    for key in keys:
        for method in filter(inspect.isfunction, _opened(vars(owners[key])[key])):
            keys += [n for n in _members_used(method) if n not in keys and _is_rule(primitive, n)]
    nearest = min(keys, key=lambda key: primitive.__mro__.index(owners[key]))
    return {
        key: member_place(owners[key], key)
        for key in (name, nearest)
        if owners[key] is not Primitive
    }


def _members_used(method):
    """The names in a method, and those that a fused backward op which it binds calls back."""
    names = _names(method.__code__)
    for op in _mentions(method):
        if inspect.isclass(op) and issubclass(op, Primitive):
            theirs = filter(inspect.isfunction, vars(op).values())
            names += [n for f in theirs for n in _names(f.__code__) if not hasattr(op, n)]
    return names


def _is_rule(primitive, name):
    is_general = hasattr(Primitive, name) and name != "forward"
    return callable(getattr(primitive, name, None)) and not is_general


def kernels(primitive):
    """The reference kernels that it calls, and any that they call which have twins."""
    starts = _opened([primitive.forward, *(vars(cls).get("kernel") for cls in primitive.__mro__)])

    def is_kernel(value):
        return _home(value).startswith("_kernels.reference") and value.__name__[0] != "_"

    def in_op(function):
        return _home(function).startswith("_ops")

    def leads_to_twins(function):
        return in_op(function) or (".reference" in _home(function) and not twins(function))

    named = _reach(starts, in_op, primitive) if not issubclass(primitive, Pointwise) else []
    deeper = _reach(starts, leads_to_twins, primitive)
    found = dict.fromkeys([*filter(is_kernel, named), *filter(twins, deeper)])
    return [x for x in found if x.__name__ not in _CHORES] or list(found)


@functools.cache
def twins(kernel):
    """The place of each tuned twin of a reference kernel, by its target."""
    if not _home(kernel).startswith("_kernels.reference"):
        return {}
    files = {TARGETS[t]: place(kernel)[0].replace("/reference/", f"/{t}/") for t in TARGETS}
    lines = {target: lines_of(file).get(kernel.__name__) for target, file in files.items()}
    return {target: (files[target], line) for target, line in lines.items() if line}
