"""How ``Module.to`` and its kin convert parameters."""

__all__ = [
    "get_overwrite_module_params_on_conversion",
    "get_swap_module_params_on_conversion",
    "set_overwrite_module_params_on_conversion",
]

_overwrite = False


def set_overwrite_module_params_on_conversion(value: bool) -> None:
    """Makes conversions put new ``Parameter`` objects in a module, and leave the old ones be."""
    global _overwrite
    _overwrite = value


def get_overwrite_module_params_on_conversion() -> bool:
    """Whether a conversion makes new ``Parameter`` objects. By default it changes the old ones."""
    return _overwrite


def get_swap_module_params_on_conversion() -> bool:
    """False: a conversion that keeps a parameter assigns to its ``data``."""
    return False
