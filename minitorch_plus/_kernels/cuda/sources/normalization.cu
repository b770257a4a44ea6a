// Batch norm sees (outer, channels, inner), which covers both layouts: channels-last has inner = 1.
// Its sums run down the columns of the matrix (outer, channels * inner), so that neighbouring
// threads read neighbouring memory. The rows are dealt into `parts`, whose sums the caller adds up.
//
// Layer and group norm see rows of n values, and a block takes one row at a time.

// With d = x - centre: the sums of d and d * d or, given grad, of grad and grad * d.
KERNEL channel_sums(const T* grad, const T* x, const T* centre, double* sums, Int outer,
                    Int channels, Int inner, Int parts) {
  const Int columns = channels * inner;
  OVER_GRID(i, parts * columns) {
    const Int column = i % columns;
    const double middle = centre[column / inner];
    double first = 0, second = 0;
    for (Int row = i / columns; row < outer; row += parts) {
      const double deviation = x[row * columns + column] - middle;
      const double factor = grad ? (double)grad[row * columns + column] : deviation;
      first += factor, second += factor * deviation;
    }
    sums[i] = first, sums[parts * columns + i] = second;
  }
}

KERNEL batch_norm(const T* x, const T* weight, const T* bias, const T* mean, const T* rstd, T* y,
                  Int outer, Int channels, Int inner) {
  OVER_GRID(i, outer * channels * inner) {
    const Int c = i / inner % channels;
    y[i] = (x[i] - mean[c]) * rstd[c] * (weight ? weight[c] : T(1)) + (bias ? bias[c] : T(0));
  }
}

KERNEL batch_norm_backward(const T* grad, const T* x, const T* weight, const T* mean, const T* rstd,
                           const T* grad_weight, const T* grad_bias, T* grad_x, Int outer,
                           Int channels, Int inner, Int frozen) {
  OVER_GRID(i, outer * channels * inner) {
    const Int c = i / inner % channels;
    T slope = grad[i];
    if (!frozen) slope -= ((x[i] - mean[c]) * rstd[c] * grad_weight[c] + grad_bias[c]) / T(outer * inner);
    grad_x[i] = slope * rstd[c] * (weight ? weight[c] : T(1));
  }
}

// A sample is `groups` rows, and `inner` neighbours share a weight. RMS norm has no mean.
KERNEL row_norm(const T* x, const T* weight, const T* bias, T* y, T* mean, T* rstd, Int rows, Int n,
                Int groups, Int inner, double eps) {
  OVER_ROWS(row, rows) {
    const T* values = x + row * n;
    T middle = 0, squares = 0;
    if (mean) {
      // From the first value, which makes a constant row exact; then what rounding left of the mean.
      middle = values[0];
      for (int pass = 0; pass < 2; pass++) {
        T rest = 0;
        OVER_BLOCK(j, n) rest += values[j] - middle;
        middle += across_block<plus>(rest) / T(n);
      }
    }
    OVER_BLOCK(j, n) squares += (values[j] - middle) * (values[j] - middle);
    const T scale = 1 / sqrt(across_block<plus>(squares) / T(n) + T(eps));
    OVER_BLOCK(j, n) {
      const Int c = (row % groups * n + j) / inner;
      y[row * n + j] = (values[j] - middle) * scale * (weight ? weight[c] : T(1)) + (bias ? bias[c] : T(0));
    }
    if (threadIdx.x == 0) rstd[row] = scale;
    if (threadIdx.x == 0 && mean) mean[row] = middle;
  }
}

KERNEL row_norm_backward(const T* grad, const T* x, const T* weight, const T* mean, const T* rstd,
                         T* grad_x, Int rows, Int n, Int groups, Int inner) {
  OVER_ROWS(row, rows) {
    const T middle = mean ? mean[row] : T(0), scale = rstd[row];
    T level = 0, along = 0;
    OVER_BLOCK(j, n) {
      const T slope = grad[row * n + j] * (weight ? weight[(row % groups * n + j) / inner] : T(1));
      level += slope, along += slope * (x[row * n + j] - middle) * scale;
      grad_x[row * n + j] = slope;
    }
    level = mean ? across_block<plus>(level) / T(n) : T(0);
    along = across_block<plus>(along) / T(n);
    OVER_BLOCK(j, n) {
      const Int at = row * n + j;
      grad_x[at] = (grad_x[at] - level - (x[at] - middle) * scale * along) * scale;
    }
  }
}

// Like channel_sums: the gradients of the bias and of the weight.
KERNEL row_norm_sums(const T* grad, const T* x, const T* mean, const T* rstd, Int groups,
                     double* sums, Int outer, Int channels, Int inner, Int parts) {
  const Int columns = channels * inner;
  OVER_GRID(i, parts * columns) {
    const Int column = i % columns, group = column / (columns / groups);
    double first = 0, second = 0;
    for (Int sample = i / columns; sample < outer; sample += parts) {
      const Int at = sample * columns + column, row = sample * groups + group;
      first += grad[at], second += grad[at] * (x[at] - (mean ? mean[row] : T(0))) * rstd[row];
    }
    sums[i] = first, sums[parts * columns + i] = second;
  }
}
