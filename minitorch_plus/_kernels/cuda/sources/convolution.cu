// The parts of a convolution that are no matrix product. Images are channels-last, and a group has
// `width` channels.

#include "windows.cuh"

const int LANES = /* lanes */;  // neighbouring channels that a thread of im2col or col2im takes

// The matrix is (output pixels, groups, taps, width).
__device__ inline Int in_matrix(const Window& w, Int pixel, Int tap, Int channel, Int channels, Int width) {
  return (pixel * channels + channel / width * width) * volume(w.kernel) + tap * width + channel % width;
}

KERNEL im2col(const Stored* images, Stored* matrix, Window w, Int count, Int channels, Int width) {
  OVER_GRID(i, count) {
    const Int output = i * LANES / channels, channel = i * LANES % channels;
    each_tap(w, output, [&](Int tap, Int input) {
      pack_at<LANES>(matrix + in_matrix(w, output, tap, channel, channels, width)) =
          input < 0 ? Pack<Stored, LANES>{} : pack_at<LANES>(images + input * channels + channel);
    });
  }
}

KERNEL col2im(Stored* images, const T* matrix, Window w, Int count, Int channels, Int width) {
  OVER_GRID(i, count) {
    const Int input = i * LANES / channels, channel = i * LANES % channels;
    T totals[LANES] = {};
    each_output(w, input, [&](Int tap, Int output) {
      const auto terms = pack_at<LANES>(matrix + in_matrix(w, output, tap, channel, channels, width));
      for (int lane = 0; lane < LANES; lane++) totals[lane] += terms.at[lane];
    });
    Pack<Stored, LANES> rounded;
    for (int lane = 0; lane < LANES; lane++) rounded.at[lane] = totals[lane];
    pack_at<LANES>(images + i * LANES) = rounded;
  }
}

// For narrow groups, as in a depthwise layer. The weight is (taps, width, filters).
KERNEL direct(const Stored* x, const Stored* weight, const Stored* bias, Stored* y, Window w, Int count,
              Int channels, Int filters, Int groups) {
  const Int width = channels / groups, group_filters = filters / groups;
  OVER_GRID(i, count) {
    const Int filter = i % filters, first = filter / group_filters * width;
    T total = bias ? T(bias[filter]) : T(0);
    each_tap(w, i / filters, [&](Int tap, Int input) {
      for (Int c = 0; c < width; c++)
        total += (input < 0 ? T(0) : T(x[input * channels + first + c])) * T(weight[(tap * width + c) * filters + filter]);
    });
    y[i] = total;
  }
}

KERNEL direct_backward(const Stored* grad, const Stored* weight, Stored* grad_x, Window w, Int count,
                       Int channels, Int filters, Int groups) {
  const Int width = channels / groups, group_filters = filters / groups;
  OVER_GRID(i, count) {
    const Int channel = i % channels, c = channel % width, first = channel / width * group_filters;
    T total = 0;
    each_output(w, i / channels, [&](Int tap, Int output) {
      for (Int filter = first; filter < first + group_filters; filter++)
        total += T(grad[output * filters + filter]) * T(weight[(tap * width + c) * filters + filter]);
    });
    grad_x[i] = total;
  }
}
