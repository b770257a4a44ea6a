// All of one time step of a recurrent layer but its matrix products. A thread takes one unit of
// one sequence. The step's rows start at `first`; a state has only `count` = rows * size values.
// `gates` is a stack of planes, each of `plane` values, in the order of the reference kernels.

KERNEL elman(const T* x, const T* hidden, T* h, T* out, T* before, Int first, Int count, Int size, Int relu) {
  OVER_GRID(i, count) {
    const Int at = first * size + i;
    const T total = x[at] + hidden[i];
    before[at] = h[i];
    out[at] = h[i] = relu ? larger(total, 0) : tanh(total);
  }
}

KERNEL elman_gradients(const T* grad, const T* grad_h, const T* out, T* grad_x, Int first, Int count, Int size, Int relu) {
  OVER_GRID(i, count) {
    const Int at = first * size + i;
    grad_x[at] = (grad[at] + grad_h[i]) * (relu ? T(out[at] > 0) : 1 - out[at] * out[at]);
  }
}

KERNEL gru(const T* x, const T* hidden, T* h, T* out, T* before, T* gates, Int first, Int count, Int size, Int plane) {
  OVER_GRID(i, count) {
    const Int at = first * size + i, unit = i / size * 3 * size + i % size;
    const T *a = x + first * 3 * size + unit, *b = hidden + unit;
    const T reset = sigmoid(a[0] + b[0]), update = sigmoid(a[size] + b[size]);
    const T candidate = tanh(a[2 * size] + reset * b[2 * size]);
    gates[at] = reset, gates[plane + at] = update;
    gates[2 * plane + at] = candidate, gates[3 * plane + at] = b[2 * size];
    before[at] = h[i];
    out[at] = h[i] = candidate + update * (h[i] - candidate);
  }
}

// Leaves in grad_h the part that does not pass through the weight.
KERNEL gru_gradients(const T* grad, T* grad_h, const T* before, const T* gates, T* grad_x,
                     T* grad_hidden, Int first, Int count, Int size, Int plane) {
  OVER_GRID(i, count) {
    const Int at = first * size + i, unit = at / size * 3 * size + i % size;
    const T reset = gates[at], update = gates[plane + at], candidate = gates[2 * plane + at];
    const T total = grad[at] + grad_h[i], taken = total * (1 - update);
    const T inner = taken * (1 - candidate * candidate);
    T *a = grad_x + unit, *b = grad_hidden + unit;
    a[0] = b[0] = inner * reset * gates[3 * plane + at] * (1 - reset);
    a[size] = b[size] = taken * update * (before[at] - candidate);
    a[2 * size] = inner, b[2 * size] = inner * reset;
    grad_h[i] = total * update;
  }
}

KERNEL lstm(const T* x, const T* hidden, T* c, T* shown, T* gates, Int first, Int count, Int size, Int plane) {
  OVER_GRID(i, count) {
    const Int at = first * size + i, unit = i / size * 4 * size + i % size;
    const T *a = x + first * 4 * size + unit, *b = hidden + unit;
    const T write = sigmoid(a[0] + b[0]), forget = sigmoid(a[size] + b[size]);
    const T candidate = tanh(a[2 * size] + b[2 * size]), read = sigmoid(a[3 * size] + b[3 * size]);
    const T cell = forget * c[i] + write * candidate, squashed = tanh(cell);
    const T kept[6] = {write, forget, candidate, read, c[i], squashed};
    for (int k = 0; k < 6; k++) gates[k * plane + at] = kept[k];
    c[i] = cell, shown[i] = read * squashed;
  }
}

KERNEL lstm_gradients(const T* grad_shown, T* grad_c, const T* gates, T* grad_x, Int first, Int count, Int size, Int plane) {
  OVER_GRID(i, count) {
    const Int at = first * size + i;
    const T write = gates[at], forget = gates[plane + at], candidate = gates[2 * plane + at];
    const T read = gates[3 * plane + at], cell = gates[4 * plane + at], squashed = gates[5 * plane + at];
    const T shown = grad_shown[i] * read, total = grad_c[i] + shown * (1 - squashed * squashed);
    T* a = grad_x + at / size * 4 * size + i % size;
    a[0] = total * write * candidate * (1 - write);
    a[size] = total * forget * cell * (1 - forget);
    a[2 * size] = total * write * (1 - candidate * candidate);
    a[3 * size] = shown * squashed * (1 - read);
    grad_c[i] = total * forget;
  }
}
