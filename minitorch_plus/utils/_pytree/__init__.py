"""Takes nested containers apart into their leaves, and puts them together again."""

from .builtin_nodes import (
    BUILTIN_TYPES as BUILTIN_TYPES,
    STANDARD_DICT_TYPES as STANDARD_DICT_TYPES,
    _dict_flatten as _dict_flatten,
    _dict_flatten_with_keys as _dict_flatten_with_keys,
    _dict_unflatten as _dict_unflatten,
    _list_flatten as _list_flatten,
    _list_flatten_with_keys as _list_flatten_with_keys,
    _list_unflatten as _list_unflatten,
    _ordereddict_unflatten as _ordereddict_unflatten,
    _tuple_unflatten as _tuple_unflatten,
)
from .class_nodes import (
    is_constant_class as is_constant_class,
    register_constant as register_constant,
    register_dataclass as register_dataclass,
)
from .constant_node import ConstantNode as ConstantNode
from .flattening import (
    _broadcast_to_and_flatten as _broadcast_to_and_flatten,
    arg_tree_leaves as arg_tree_leaves,
    tree_flatten as tree_flatten,
    tree_flatten_with_path as tree_flatten_with_path,
    tree_iter as tree_iter,
    tree_leaves as tree_leaves,
    tree_leaves_with_path as tree_leaves_with_path,
    tree_structure as tree_structure,
    tree_unflatten as tree_unflatten,
    treespec_dict as treespec_dict,
    treespec_leaf as treespec_leaf,
    treespec_tuple as treespec_tuple,
)
from .keys import (
    GetAttrKey as GetAttrKey,
    KeyEntry as KeyEntry,
    KeyPath as KeyPath,
    MappingKey as MappingKey,
    SequenceKey as SequenceKey,
    key_get as key_get,
    keystr as keystr,
)
from .leaf_spec import LeafSpec as LeafSpec
from .mapping import (
    map_only as map_only,
    tree_all as tree_all,
    tree_all_only as tree_all_only,
    tree_any as tree_any,
    tree_any_only as tree_any_only,
    tree_map as tree_map,
    tree_map_ as tree_map_,
    tree_map_only as tree_map_only,
    tree_map_only_ as tree_map_only_,
    tree_map_with_path as tree_map_with_path,
)
from .node_def import (
    Context as Context,
    DumpableContext as DumpableContext,
    FlattenFn as FlattenFn,
    FlattenWithKeysFn as FlattenWithKeysFn,
    FromDumpableContextFn as FromDumpableContextFn,
    NodeDef as NodeDef,
    PyTree as PyTree,
    ToDumpableContextFn as ToDumpableContextFn,
    UnflattenFn as UnflattenFn,
)
from .registry import (
    SERIALIZED_TYPE_TO_PYTHON_TYPE as SERIALIZED_TYPE_TO_PYTHON_TYPE,
    SUPPORTED_NODES as SUPPORTED_NODES,
    SUPPORTED_SERIALIZED_TYPES as SUPPORTED_SERIALIZED_TYPES,
    _deregister_pytree_node as _deregister_pytree_node,
    _get_node_type as _get_node_type,
    _register_namedtuple as _register_namedtuple,
    is_namedtuple as is_namedtuple,
    is_namedtuple_class as is_namedtuple_class,
    is_namedtuple_instance as is_namedtuple_instance,
    is_structseq as is_structseq,
    is_structseq_class as is_structseq_class,
    is_structseq_instance as is_structseq_instance,
    register_pytree_node as register_pytree_node,
    tree_is_leaf as tree_is_leaf,
)
from .text import (
    treespec_dumps as treespec_dumps,
    treespec_loads as treespec_loads,
    treespec_pprint as treespec_pprint,
)
from .tree_spec import TreeSpec as TreeSpec

# PyTorch's other names for the same things.
PyTreeSpec = TreeSpec
FlattenFunc, UnflattenFunc, FlattenWithKeysFunc = FlattenFn, UnflattenFn, FlattenWithKeysFn
_register_pytree_node = _private_register_pytree_node = register_pytree_node
_is_leaf, _is_namedtuple_instance = tree_is_leaf, is_namedtuple_instance
_tuple_flatten, _tuple_flatten_with_keys = _list_flatten, _list_flatten_with_keys
_odict_flatten = _ordereddict_flatten = _dict_flatten
_ordereddict_flatten_with_keys, _odict_unflatten = _dict_flatten_with_keys, _ordereddict_unflatten
