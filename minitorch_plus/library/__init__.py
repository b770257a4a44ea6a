"""Defines new operators, with kernels and with rules for shapes, derivatives and batching."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from .. import _exports
from ._custom_op_def import CustomOpDef as CustomOpDef, custom_op as custom_op
from ._fake_context import get_ctx as get_ctx
from ._infer_schema import infer_schema as infer_schema
from ._library import Library as Library, _scoped_library as _scoped_library
from ._opcheck import opcheck as opcheck
from ._registration import (
    define as define,
    impl as impl,
    register_autocast as register_autocast,
    register_autograd as register_autograd,
    register_fake as register_fake,
    register_kernel as register_kernel,
    register_vmap as register_vmap,
)

if _TYPE_CHECKING:
    from . import language as language

_exports.publish(__name__)
