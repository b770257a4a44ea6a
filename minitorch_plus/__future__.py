"""How ``Module.to`` converts parameters. Here it always changes them in place."""

__all__ = [
    "get_overwrite_module_params_on_conversion",
    "get_swap_module_params_on_conversion",
]


def get_overwrite_module_params_on_conversion() -> bool:
    """False: a conversion keeps each ``Parameter`` object."""
    return False


def get_swap_module_params_on_conversion() -> bool:
    """False: a conversion assigns to each parameter's ``data``."""
    return False
