"""What users have asked of the kernels, for the whole process. ``backends`` sets these."""

# "highest", "high" or "medium". Any but the first lets a GPU multiply float32 matrices in TF32.
float32_matmul_precision = "highest"
# Whether a GPU may use TF32 in convolutions.
convolution_tf32 = True
# Whether convolutions, and whether all kernels, must give the same bits on every run.
deterministic_convolution = False
deterministic = False
# With `deterministic`: a kernel that can't comply warns, instead of raising.
deterministic_warn_only = False
# With `deterministic`: memory that would be left unset is filled.
fill_uninitialized_memory = True
# Whether the user wants a GPU's convolution algorithms chosen by timing.
convolution_benchmark = False
# Whether a transformer's encoder may skip padded positions in inference.
attention_fast_path = True


def times_convolutions() -> bool:
    """Whether algorithms are chosen by timing, which can choose differently on another run."""
    return convolution_benchmark and not (deterministic or deterministic_convolution)
