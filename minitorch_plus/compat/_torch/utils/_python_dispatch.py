"""For huggingface_hub and diffusers, which look for tensors that wrap others."""


def is_traceable_wrapper_subclass(t: object) -> bool:
    return hasattr(t, "__tensor_flatten__") and hasattr(t, "__tensor_unflatten__")
