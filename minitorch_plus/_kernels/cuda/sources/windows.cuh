// Windows that slide over images, for pooling and convolution.
//
// Images are (outer, depth, height, width, inner). Row-major ones have inner = 1, and channels-last
// ones have inner = channels. Each thread makes one element of the result. So a backward pass asks
// which windows hold its input, needs no atomics, and gives the same bits on every run.

struct Window { Int size[3], output[3], kernel[3], stride[3], padding[3], dilation[3]; };

__device__ inline Int volume(const Int* sizes) { return sizes[0] * sizes[1] * sizes[2]; }

// Calls visit(tap, input pixel) for each tap of an output pixel. In the padding, the pixel is -1.
template <class Visit> __device__ void each_tap(const Window& w, Int pixel, Visit visit) {
  Int start[3];
  for (int d = 2; d >= 0; d--) start[d] = pixel % w.output[d] * w.stride[d] - w.padding[d], pixel /= w.output[d];
  Int tap = 0;
  for (Int a = 0; a < w.kernel[0]; a++)
    for (Int b = 0; b < w.kernel[1]; b++)
      for (Int c = 0; c < w.kernel[2]; c++, tap++) {
        const Int z = start[0] + a * w.dilation[0], y = start[1] + b * w.dilation[1], x = start[2] + c * w.dilation[2];
        const bool inside = z >= 0 && z < w.size[0] && y >= 0 && y < w.size[1] && x >= 0 && x < w.size[2];
        visit(tap, inside ? ((pixel * w.size[0] + z) * w.size[1] + y) * w.size[2] + x : -1);
      }
}

// Along dimension d, the output whose tap meets this input; or -1.
__device__ inline Int output_at(const Window& w, int d, Int input, Int tap) {
  const Int offset = input + w.padding[d] - tap * w.dilation[d];
  if (offset < 0) return -1;
  const Int output = w.stride[d] == 1 ? offset : offset / w.stride[d];  // a division is slow
  return output * w.stride[d] == offset && output < w.output[d] ? output : -1;
}

// Calls visit(tap, output pixel) for each window that holds an input pixel.
template <class Visit> __device__ void each_output(const Window& w, Int pixel, Visit visit) {
  Int at[3], z, y, x;
  for (int d = 2; d >= 0; d--) at[d] = pixel % w.size[d], pixel /= w.size[d];
  for (Int a = 0; a < w.kernel[0]; a++) {
    if ((z = output_at(w, 0, at[0], a)) < 0) continue;
    for (Int b = 0; b < w.kernel[1]; b++) {
      if ((y = output_at(w, 1, at[1], b)) < 0) continue;
      for (Int c = 0; c < w.kernel[2]; c++)
        if ((x = output_at(w, 2, at[2], c)) >= 0)
          visit((a * w.kernel[1] + b) * w.kernel[2] + c, ((pixel * w.output[0] + z) * w.output[1] + y) * w.output[2] + x);
    }
  }
}
