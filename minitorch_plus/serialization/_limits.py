"""How much a file may ask of the reader. ``docs/checkpoints.rst`` states these."""

NESTING = 1000  # containers inside containers
TUPLE_ITEMS = 1 << 24  # in nested tuples, counting a shared one each time; hashing visits them all
JSON_BYTES = 100_000_000  # a safetensors header, or an index of shards
JSON_VALUE = 1 << 16  # characters of one member of those, unless it maps strings to strings
EXPANSION = 100  # times its own size that a compressed archive may grow to
TENSOR_ALLOWANCE = 1 << 28  # bytes of tensors that are allowed whatever the expansion
PICKLE_ALLOWANCE = 1 << 24  # the same for the pickle, whose objects outweigh their bytes
