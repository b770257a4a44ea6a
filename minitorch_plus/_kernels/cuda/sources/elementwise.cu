// GELU and its tanh estimate, which CuPy would need many passes for. Given grad, their gradients.

KERNEL gelu(const T* x, const T* grad, T* out, Int count, Int estimate) {
  const T root_half = T(0.7071067811865476), peak = T(0.3989422804014327), cubic = T(0.044715);
  OVER_GRID(i, count) {
    const T v = x[i];
    T chance, density;
    if (estimate) {
      const T t = tanh(2 * peak * v * (1 + cubic * v * v));
      chance = (1 + t) / 2, density = (1 - t * t) * peak * (1 + 3 * cubic * v * v);
    } else {
      chance = erfc(-v * root_half) / 2, density = peak * exp(-v * v / 2);
    }
    out[i] = grad ? grad[i] * (chance + v * density) : v * chance;
  }
}
