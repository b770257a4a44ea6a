"""The class that programs test for, to tell compiled modules from others."""

from ..nn import Module


class ScriptModule(Module):
    """A base class that behaves as ``nn.Module``. ``script`` and ``trace`` never make one."""
