"""The driver is not told the types of a kernel's arguments, so they are checked a step earlier."""

import cupy

from . import driver


class RawModule(cupy.RawModule):
    def get_function(self, name):
        return _Checked(super().get_function(name))


class _Checked:
    def __init__(self, function):
        vars(self)["_function"] = function

    def __call__(self, grid, block, args, **options):
        driver.kernels[self._function.kernel.ptr][0].check(args)
        self._function(grid, block, args, **options)

    def __getattr__(self, name):
        return getattr(self._function, name)

    def __setattr__(self, name, value):
        setattr(self._function, name, value)
