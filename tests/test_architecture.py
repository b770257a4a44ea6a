"""Only the dispatcher touches a tensor's array, so that every interpreter sees all the work."""

import ast
from pathlib import Path

import minitorch_plus

ROOT = Path(minitorch_plus.__file__).parent
MACHINERY = (
    "_core/", "_compiler/", "_dispatch/", "_transforms/recording.py", "_transforms/batching/",
    "compat/_wrappers/wrapper.py", "onnx/_tracing/tracer.py",
)  # fmt: skip
# Where memory really comes from outside or leaves, through actions that interpreters see.
BOUNDARIES = (
    "_ops/creation/from_data.py", "_ops/creation/nested_lists.py", "_ops/interop/",
    "_ops/properties/python_values.py", "_ops/quantized/", "_ops/random/generator.py",
    "_ops/sparse/entries.py", "_ops/storages/", "backends/conv_plan.py", "distributed/",
    "compat/_torch/_tensor_str.py", "serialization/",
)  # fmt: skip


def places_of(is_it, allowed):
    return [
        f"{name}:{node.lineno}"
        for path in sorted(ROOT.rglob("*.py"))
        if not (name := path.relative_to(ROOT).as_posix()).startswith(allowed)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if is_it(node)
    ]


def imports(*names):
    return lambda node: (
        isinstance(node, ast.ImportFrom) and any(a.name in names for a in node.names)
    )


def test_no_code_above_the_dispatcher_touches_an_array():
    assert places_of(lambda node: getattr(node, "attr", None) == "_data", MACHINERY) == []
    assert places_of(imports("wrap", "wrap_hidden"), MACHINERY) == []


def test_memory_is_lent_and_adopted_only_at_the_boundaries():
    assert places_of(imports("read", "lend", "adopt"), MACHINERY + BOUNDARIES) == []
