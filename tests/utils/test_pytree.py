"""Trees come apart, print and are written down as in PyTorch."""

import dataclasses
import enum
import importlib
from collections import OrderedDict, defaultdict, deque, namedtuple

import pytest
from oracle import same, same_error

from minitorch_plus.utils import _pytree

Point = namedtuple("Point", "x y")
Colour = enum.Enum("Colour", "RED")
TREE = [
    (1, None, 2.5),
    {"b": [], Colour.RED: OrderedDict(k=4)},
    defaultdict(list, c=Point(5, "six")),
    deque([7], 3),
]


def trees(lib):
    return importlib.import_module(f"{lib.__name__}.utils._pytree")


def changed_in_place(t):
    seen = []
    return t.tree_map_only_(int, seen.append, TREE) is TREE, seen


@pytest.mark.parametrize(
    "use",
    [
        lambda t: t.tree_flatten(TREE),
        lambda t: t.tree_flatten(TREE, lambda node: isinstance(node, tuple)),
        lambda t: t.tree_flatten_with_path(TREE),
        lambda t: [(t.keystr(p), t.key_get(TREE, p)) for p, _ in t.tree_leaves_with_path(TREE)],
        lambda t: t.tree_map_with_path(lambda path, a, b: (len(path), a, b), TREE, TREE),
        lambda t: t.tree_map(max, {"a": 1, "b": 4}, OrderedDict(b=3, a=2)),
        lambda t: t.tree_map(max, deque([1], 2), deque([3], 5)),
        lambda t: t.tree_map_only(int | str, repr, TREE),
        lambda t: t.tree_map_only(lambda leaf: leaf is None, repr, TREE),
        changed_in_place,
        lambda t: (t.tree_all_only(int, bool, TREE), t.tree_any_only(str, str.isupper, TREE)),
        lambda t: t.arg_tree_leaves(1, [2], k={"a": 3}),
        lambda t: t.treespec_pprint(t.tree_structure(TREE)),
        lambda t: [(c.num_nodes, c.num_leaves) for c in t.tree_structure(TREE).children()],
        lambda t: t.treespec_dict(a=t.treespec_tuple([t.treespec_leaf()])),
        lambda t: len({t.tree_structure(x) for x in ({"a": 1}, {"a": 2}, {"b": 1}, 1, None)}),
        lambda t: t._broadcast_to_and_flatten((0, [1, 2]), t.tree_structure(([1, 1], [1, 1]))),
        lambda t: t._broadcast_to_and_flatten([0, 1], t.tree_structure((1, 1))),
        lambda t: t.SUPPORTED_NODES[t._get_node_type(Point(1, 2))].flatten_fn(Point(1, 2)),
        lambda t: [(t.is_namedtuple(x), t.tree_is_leaf(x)) for x in (Point, Point(1, 2), ())],
    ],
)
def test_a_function_on_trees_gives_pytorchs_answer(use):
    same(lambda lib: repr(use(trees(lib))))


def test_sizes_and_named_results_are_containers():
    same(lambda lib: trees(lib).tree_leaves([lib.Size([2, 3]), lib.arange(3.0).max(0)]))
    assert isinstance(_pytree.tree_structure(1), _pytree.LeafSpec)


def test_registered_classes_and_structures_are_written_as_pytorch_writes_them():
    def program(lib):
        t = trees(lib)
        record = dataclasses.make_dataclass("Record", ["x", "y", ("z", int, 3)])
        mode = dataclasses.make_dataclass("Mode", ["name"], frozen=True)
        t.register_dataclass(
            record, field_names=["x", "y"], drop_field_names=["z"], serialized_type_name="Record"
        )
        t.register_constant(mode)
        t._register_namedtuple(Point, serialized_type_name="Point")
        spec = t.tree_structure([TREE, record(1, None)])
        text = t.treespec_dumps(spec)
        assert t.treespec_loads(text) == spec
        mapped = t.tree_map_with_path(lambda p, _: t.keystr(p), [mode("a"), record(1, None, 9)])
        t._deregister_pytree_node(record)
        return text, repr(mapped), t.is_constant_class(mode), t.tree_is_leaf(record(1, 2))

    same(program)


@pytest.mark.parametrize(
    ("use", "match"),
    [
        (lambda t: t.tree_map(max, [1], (1,)), "type mismatch"),
        (lambda t: t.tree_map(max, [1], [1, 2]), "expected 1, but got 2"),
        (lambda t: t.tree_map(max, {"a": 1}, {"b": 1}), "keys mismatch"),
        (lambda t: t.tree_map_only(3, str, [1]), "not 3"),
        (lambda t: t.tree_unflatten([1], t.tree_structure([1, 2])), "holds 2"),
        (lambda t: t.register_pytree_node(list, list, list), "already registered"),
        (lambda t: t.register_dataclass(Colour), "field_names"),
        (lambda t: t.register_constant(object), "__eq__"),
        (lambda t: t.treespec_dumps(t.tree_structure({object(): 1})), "JSON"),
        (lambda t: t.treespec_dumps(t.tree_structure(namedtuple("Q", "a")(1))), "type_name"),
        (lambda t: t.treespec_loads("[2, {}]"), "protocol 2"),
    ],
)
def test_misuse_raises_as_in_pytorch(use, match):
    same_error(lambda lib: use(trees(lib)), match=match)
