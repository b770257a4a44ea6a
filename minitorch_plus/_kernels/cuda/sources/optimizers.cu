// One launch steps many parameters. Their addresses come as an argument, so nothing is copied to
// the GPU. Each parameter is cut into chunks, and a block takes one chunk.
// Every setting, even a flag, is a double.

const int MOST_TENSORS = 64;  // so that the arguments fit in 4 KB
const Int CHUNK = 4096;

struct Tensors { T *param, *grad, *a, *b, *c; Int size, first_chunk; };  // a, b, c: the buffers
struct Batch { Tensors tensors[MOST_TENSORS]; Int count; };

// Calls update(tensors, index, gradient) for each element of this block's chunk.
template <class Update> __device__ void each_element(const Batch& batch, double weight_decay, double maximize, Update update) {
  int which = 0;
  while (which + 1 < batch.count && batch.tensors[which + 1].first_chunk <= blockIdx.x) which++;
  const Tensors t = batch.tensors[which];
  const Int start = (blockIdx.x - t.first_chunk) * CHUNK;
  OVER_BLOCK(j, t.size - start < CHUNK ? t.size - start : CHUNK) {
    const T grad = maximize ? -t.grad[start + j] : t.grad[start + j];
    update(t, start + j, weight_decay ? grad + T(weight_decay) * t.param[start + j] : grad);
  }
}

// A moving average of value * factor. A square is scaled first, lest it overflow.
__device__ inline T blend(T& average, T value, double keep, T factor = 1) {
  return average = average * T(keep) + T(1 - keep) * value * factor;
}

KERNEL sgd_step(Batch batch, double lr, double momentum, double dampening, double weight_decay, double nesterov, double maximize) {
  each_element(batch, weight_decay, maximize, [&](const Tensors& t, Int i, T grad) {
    if (t.a) {
      const T velocity = t.a[i] = t.a[i] * T(momentum) + T(1 - dampening) * grad;
      grad = nesterov ? grad + T(momentum) * velocity : velocity;
    }
    t.param[i] -= T(lr) * grad;
  });
}

KERNEL adam_step(Batch batch, double step_size, double beta1, double beta2, double root_correction,
                 double eps, double weight_decay, double shrink, double maximize) {
  each_element(batch, weight_decay, maximize, [&](const Tensors& t, Int i, T grad) {
    const T mean = blend(t.a[i], grad, beta1);
    T square = blend(t.b[i], grad, beta2, grad);
    if (t.c) square = t.c[i] = larger(t.c[i], square);
    t.param[i] = t.param[i] * T(shrink) - T(step_size) * mean / (sqrt(square) / T(root_correction) + T(eps));
  });
}

KERNEL rmsprop_step(Batch batch, double lr, double alpha, double eps, double momentum, double weight_decay, double maximize) {
  each_element(batch, weight_decay, maximize, [&](const Tensors& t, Int i, T grad) {
    const T square = blend(t.a[i], grad, alpha, grad), mean = t.b ? blend(t.b[i], grad, alpha) : T(0);
    T update = grad / (sqrt(square - mean * mean) + T(eps));
    if (t.c) update = t.c[i] = t.c[i] * T(momentum) + update;
    t.param[i] -= T(lr) * update;
  });
}

KERNEL adagrad_step(Batch batch, double lr, double eps, double weight_decay, double maximize) {
  each_element(batch, weight_decay, maximize, [&](const Tensors& t, Int i, T grad) {
    t.a[i] += grad * grad;
    t.param[i] -= T(lr) * grad / (sqrt(t.a[i]) + T(eps));
  });
}

KERNEL adadelta_step(Batch batch, double lr, double rho, double eps, double weight_decay, double maximize) {
  each_element(batch, weight_decay, maximize, [&](const Tensors& t, Int i, T grad) {
    const T delta = sqrt(t.b[i] + T(eps)) / sqrt(blend(t.a[i], grad, rho, grad) + T(eps)) * grad;
    blend(t.b[i], delta, rho, delta);
    t.param[i] -= T(lr) * delta;
  });
}
