"""``cupy.cuda.cufft``: its plans of one dimension, played by NumPy."""

import numpy as np

from . import machine, runtime

CUFFT_FORWARD, CUFFT_INVERSE = -1, 1
CUFFT_R2C, CUFFT_C2R, CUFFT_C2C, CUFFT_D2Z, CUFFT_Z2D, CUFFT_Z2Z = 42, 44, 41, 106, 108, 105
_RESULTS = {
    CUFFT_R2C: "F",
    CUFFT_C2R: "f",
    CUFFT_C2C: "F",
    CUFFT_D2Z: "D",
    CUFFT_Z2D: "d",
    CUFFT_Z2Z: "D",
}


def get_current_plan():
    return None


class Plan1d:
    def __init__(self, nx, fft_type, batch, *, devices=None):
        self.nx, self.fft_type, self.batch = nx, fft_type, batch

    def get_output_array(self, a):
        import cupy

        length = self.nx // 2 + 1 if a.dtype.kind == "f" else self.nx
        return cupy.empty((*a.shape[:-1], length), _RESULTS[self.fft_type])

    def fft(self, a, out, direction):
        machine.note("kernels", "cufft")
        rows = (
            machine.memory(x.data.ptr, x.size, x.dtype).reshape(self.batch, -1) for x in (a, out)
        )
        runtime.current_stream().add(self._transform, *rows, direction)

    def _transform(self, a, out, direction):
        with np.errstate(all="ignore"):
            if a.dtype.kind == "f":
                out[...] = np.fft.rfft(a)
            elif direction == CUFFT_FORWARD:
                out[...] = np.fft.fft(a)
            else:
                inverse = np.fft.irfft if out.dtype.kind == "f" else np.fft.ifft
                out[...] = inverse(a, self.nx, norm="forward")
