"""``array.data``: an address within a block of device memory."""


class MemoryPointer:
    def __init__(self, owner, ptr):
        self._owner, self.ptr = owner, ptr

    def __add__(self, offset):
        return MemoryPointer(self._owner, self.ptr + int(offset))
