"""Values that transformers makes as it is imported. No tensor is ever placed by them."""

from dataclasses import make_dataclass

Placement = make_dataclass("Placement", [], frozen=True)
Replicate = make_dataclass("Replicate", [], bases=(Placement,), frozen=True)
Shard = make_dataclass("Shard", [("dim", int)], bases=(Placement,), frozen=True)
Partial = make_dataclass("Partial", [("reduce_op", str, "sum")], bases=(Placement,), frozen=True)
