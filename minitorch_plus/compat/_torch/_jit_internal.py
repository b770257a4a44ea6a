"""TorchScript's decorators, for pyro and torchvision. They leave a function as it is."""

from ...jit import ignore as ignore, is_scripting as is_scripting, unused as unused

_copy_to_script_wrapper = unused
