// Softmax and cross-entropy along the rows of a matrix. A block takes one row at a time.

// The row's maximum, and the sum of exp(x - maximum).
__device__ void row_statistics(const T* x, Int n, T& peak, T& total) {
  peak = minus_infinity(), total = 0;
  OVER_BLOCK(j, n) peak = larger(peak, x[j]);
  peak = across_block<larger>(peak);
  OVER_BLOCK(j, n) total += exp(x[j] - peak);
  total = across_block<plus>(total);
}

KERNEL softmax(const T* x, T* y, Int rows, Int n, Int take_log) {
  OVER_ROWS(row, rows) {
    T peak, total;
    row_statistics(x + row * n, n, peak, total);
    const T log_total = log(total);
    OVER_BLOCK(j, n) {
      const T shifted = x[row * n + j] - peak;
      y[row * n + j] = take_log ? shifted - log_total : exp(shifted) / total;
    }
  }
}

KERNEL softmax_backward(const T* grad, const T* y, T* grad_x, Int rows, Int n, Int took_log) {
  OVER_ROWS(row, rows) {
    T total = 0;
    OVER_BLOCK(j, n) total += grad[row * n + j] * (took_log ? T(1) : y[row * n + j]);
    total = across_block<plus>(total);
    OVER_BLOCK(j, n) {
      const Int at = row * n + j;
      grad_x[at] = took_log ? grad[at] - exp(y[at]) * total : (grad[at] - total) * y[at];
    }
  }
}

KERNEL cross_entropy(const T* x, const Int* target, const bool* kept, const T* weight, T* losses,
                     T* statistics, Int rows, Int n, double smoothing) {
  OVER_ROWS(row, rows) {
    const T* logits = x + row * n;
    T peak, total, uniform = 0;
    row_statistics(logits, n, peak, total);
    const T log_total = log(total);
    if (smoothing) {
      OVER_BLOCK(j, n) uniform += (log_total - (logits[j] - peak)) * (weight ? weight[j] : T(1));
      uniform = across_block<plus>(uniform);
    }
    if (threadIdx.x == 0) {
      const Int wanted = target[row];
      const T loss = (log_total - (logits[wanted] - peak)) * (weight ? weight[wanted] : T(1));
      losses[row] = kept[row] ? loss * T(1 - smoothing) + uniform * T(smoothing / n) : T(0);
      statistics[row] = peak, statistics[rows + row] = log_total;
    }
  }
}

KERNEL cross_entropy_backward(const T* x, const Int* target, const T* scale, const T* weight,
                              const T* statistics, T* grad_x, Int rows, Int n, double smoothing) {
  T all_weights = T(n);
  if (smoothing && weight) {
    all_weights = 0;
    OVER_BLOCK(j, n) all_weights += weight[j];
    all_weights = across_block<plus>(all_weights);
  }
  OVER_ROWS(row, rows) {
    const Int wanted = target[row];
    const T on_target = scale[row] * (weight ? weight[wanted] : T(1)) * T(1 - smoothing);
    const T share = scale[row] * T(smoothing / n);
    OVER_BLOCK(j, n) {
      const T chance = exp(x[row * n + j] - statistics[row] - statistics[rows + row]);
      grad_x[row * n + j] = chance * (on_target + share * all_weights)
          - share * (weight ? weight[j] : T(1)) - (j == wanted ? on_target : T(0));
    }
  }
}
