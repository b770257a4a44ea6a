"""For transformers' custom masks. Our ``vmap`` needs no help to index by a mapped scalar."""

from contextlib import nullcontext

TransformGetItemToIndex = nullcontext
