// Max and average pooling.

#include "windows.cuh"

KERNEL max_pool(const Stored* x, Stored* y, unsigned char* winners, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T best = minus_infinity();
    Int winner = -1;
    each_tap(w, i / inner, [&](Int tap, Int pixel) {
      if (pixel < 0) return;
      const T value = x[pixel * inner + i % inner];
      if (winner < 0 || value > best || value != value) best = value, winner = tap;
    });
    y[i] = best, winners[i] = (unsigned char)(winner < 0 ? 0 : winner);
  }
}

KERNEL max_pool_backward(const Stored* grad, Stored* grad_x, const unsigned char* winners, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T total = 0;
    each_output(w, i / inner, [&](Int tap, Int pixel) {
      if (winners[pixel * inner + i % inner] == tap) total += T(grad[pixel * inner + i % inner]);
    });
    grad_x[i] = total;
  }
}

KERNEL avg_pool(const Stored* x, Stored* y, const T* divisors, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T total = 0;
    each_tap(w, i / inner, [&](Int, Int pixel) { total += pixel < 0 ? T(0) : T(x[pixel * inner + i % inner]); });
    y[i] = total / divisors[i / inner % volume(w.output)];
  }
}

KERNEL avg_pool_backward(const Stored* grad, Stored* grad_x, const T* divisors, Window w, Int count, Int inner) {
  OVER_GRID(i, count) {
    T total = 0;
    each_output(w, i / inner, [&](Int, Int pixel) {
      total += T(grad[pixel * inner + i % inner]) / divisors[pixel % volume(w.output)];
    });
    grad_x[i] = total;
  }
}
