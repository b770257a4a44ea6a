// Windows that slide over images: pooling, im2col and col2im.
//
// Images are (outer, depth, height, width, inner). Row-major ones have inner = 1, and channels-last
// ones have inner = channels. Each thread makes one element of the result. So a backward pass asks
// which windows hold its input, needs no atomics, and gives the same bits on every run.

struct Window { Int size[3], output[3], kernel[3], stride[3], padding[3], dilation[3]; };

__device__ inline Int volume(const Int* sizes) { return sizes[0] * sizes[1] * sizes[2]; }

// Calls visit(tap, input pixel) for each tap of an output pixel that misses the padding.
template <class Visit> __device__ void each_input(const Window& w, Int pixel, Visit visit) {
  Int start[3];
  for (int d = 2; d >= 0; d--) start[d] = pixel % w.output[d] * w.stride[d] - w.padding[d], pixel /= w.output[d];
  Int tap = 0;
  for (Int a = 0; a < w.kernel[0]; a++)
    for (Int b = 0; b < w.kernel[1]; b++)
      for (Int c = 0; c < w.kernel[2]; c++, tap++) {
        const Int z = start[0] + a * w.dilation[0], y = start[1] + b * w.dilation[1], x = start[2] + c * w.dilation[2];
        if (z >= 0 && z < w.size[0] && y >= 0 && y < w.size[1] && x >= 0 && x < w.size[2])
          visit(tap, ((pixel * w.size[0] + z) * w.size[1] + y) * w.size[2] + x);
      }
}

// Along dimension d, the output whose tap meets this input; or -1.
__device__ inline Int output_at(const Window& w, int d, Int input, Int tap) {
  const Int offset = input + w.padding[d] - tap * w.dilation[d];
  return offset >= 0 && offset % w.stride[d] == 0 && offset / w.stride[d] < w.output[d] ? offset / w.stride[d] : -1;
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

KERNEL max_pool(const T* x, T* y, unsigned char* winners, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T best = minus_infinity();
    Int winner = -1;
    each_input(w, i / inner, [&](Int tap, Int pixel) {
      const T value = x[pixel * inner + i % inner];
      if (winner < 0 || value > best || value != value) best = value, winner = tap;
    });
    y[i] = best, winners[i] = (unsigned char)(winner < 0 ? 0 : winner);
  }
}

KERNEL max_pool_backward(const T* grad, T* grad_x, const unsigned char* winners, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T total = 0;
    each_output(w, i / inner, [&](Int tap, Int pixel) {
      if (winners[pixel * inner + i % inner] == tap) total += grad[pixel * inner + i % inner];
    });
    grad_x[i] = total;
  }
}

KERNEL avg_pool(const T* x, T* y, const T* divisors, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T total = 0;
    each_input(w, i / inner, [&](Int, Int pixel) { total += x[pixel * inner + i % inner]; });
    y[i] = total / divisors[i / inner % volume(w.output)];
  }
}

KERNEL avg_pool_backward(const T* grad, T* grad_x, const T* divisors, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T total = 0;
    each_output(w, i / inner, [&](Int, Int pixel) {
      total += grad[pixel * inner + i % inner] / divisors[pixel % volume(w.output)];
    });
    grad_x[i] = total;
  }
}

// The images are padded already. The matrix is (output pixels, groups, taps, width).
__device__ inline Int in_matrix(const Window& w, Int pixel, Int tap, Int channel, Int channels, Int width) {
  return (pixel * channels + channel / width * width) * volume(w.kernel) + tap * width + channel % width;
}

KERNEL im2col(const T* images, T* matrix, Window w, Int count, Int channels, Int width) {
  OVER_GRID(i, count) {
    each_input(w, i / channels, [&](Int tap, Int pixel) {
      matrix[in_matrix(w, i / channels, tap, i % channels, channels, width)] = images[pixel * channels + i % channels];
    });
  }
}

KERNEL col2im(T* images, const T* matrix, Window w, Int count, Int channels, Int width) {
  OVER_GRID(i, count) {
    T total = 0;
    each_output(w, i / channels, [&](Int tap, Int pixel) {
      total += matrix[in_matrix(w, pixel, tap, i % channels, channels, width)];
    });
    images[i] += total;
  }
}
