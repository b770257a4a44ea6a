"""The CRC-32 of a whole, from those of its parts, so that threads can share the work.

A CRC is a remainder of polynomials over GF(2). Appending n bytes multiplies the old remainder
by x^(8n) and adds the remainder of the new bytes. Bit 31 is the coefficient of x^0.
"""

from __future__ import annotations

from functools import lru_cache

_POLYNOMIAL = 0xEDB88320
_ONE = 1 << 31


def _times(a: int, b: int) -> int:
    product = 0
    for power in range(32):
        if a & (_ONE >> power):
            product ^= b
        b = (b >> 1) ^ (_POLYNOMIAL if b & 1 else 0)
    return product


@lru_cache(maxsize=1024)
def _x_to_the(exponent: int) -> int:
    if exponent < 32:
        return _ONE >> exponent
    return _times(_x_to_the(exponent // 2), _x_to_the(exponent - exponent // 2))


def joined_crc(first: int, second: int, second_length: int) -> int:
    """``crc32(a + b)`` from ``crc32(a)``, ``crc32(b)`` and ``len(b)``."""
    return _times(first, _x_to_the(8 * second_length)) ^ second if first else second
