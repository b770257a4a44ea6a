// Lets CUDA C run on the host. Blocks run one after another, last first. The threads of a block
// are coroutines that take turns, each running up to its next __syncthreads().
#include <math.h>
#include <stdlib.h>
#include <ucontext.h>

#include <type_traits>
#include <utility>

#define __global__
#define __device__
#define __shared__ static

static struct { unsigned x; } threadIdx, blockIdx, blockDim, gridDim;

namespace grid {

const int MOST_THREADS = 1024, STACK_BYTES = 1 << 15;
enum Outcome { RAN, WRONG_ARGUMENTS, DIVERGED };

// A value as the launcher was given it; for a pointer, what it points to. Kinds are NumPy's.
struct Argument { void* value; long long is_pointer, size, kind; };

static void *scheduler[5], *places[MOST_THREADS][5], *task;
static void (*run_task)(void*);
static bool is_waiting[MOST_THREADS], has_stack[MOST_THREADS];

// swapcontext makes a system call each time, so it only starts a thread. This switches.
__attribute__((noinline)) static void jump(void** to) { __builtin_longjmp(to, 1); }
__attribute__((noinline)) static void hand_over(void** from, void** to) {
  if (!__builtin_setjmp(from)) jump(to);
}

static void thread_main() {
  for (;;) {
    run_task(task);
    hand_over(places[threadIdx.x], scheduler);
  }
}

__attribute__((noinline)) static void resume(unsigned thread) {
  threadIdx.x = thread;
  is_waiting[thread] = false;
  if (has_stack[thread]) return hand_over(scheduler, places[thread]);
  has_stack[thread] = true;
  static ucontext_t start;
  getcontext(&start);
  start.uc_stack.ss_sp = malloc(start.uc_stack.ss_size = STACK_BYTES);
  makecontext(&start, thread_main, 0);
  if (!__builtin_setjmp(scheduler)) setcontext(&start);
}

static Outcome run_block() {
  for (bool forwards = true;; forwards = !forwards) {  // both orders, to expose a missing barrier
    unsigned waiting = 0;
    for (unsigned turn = 0; turn < blockDim.x; turn++) {
      unsigned thread = forwards != (blockIdx.x & 1) ? turn : blockDim.x - 1 - turn;
      resume(thread);
      waiting += is_waiting[thread];
    }
    if (waiting < blockDim.x) return waiting ? DIVERGED : RAN;
  }
}

template <class P> bool fits(const Argument& given) {
  using Value = std::remove_cv_t<std::remove_pointer_t<P>>;
  if (given.is_pointer != std::is_pointer_v<P>) return false;
  if constexpr (std::is_void_v<Value>) return true;
  else if (given.is_pointer && !*(void**)given.value) return true;
  else return given.size == sizeof(Value) && (given.kind == 'f') == std::is_floating_point_v<Value>;
}

template <class... P, size_t... I>
Outcome launch(void (*kernel)(P...), Argument* given, std::index_sequence<I...>) {
  if (!(fits<P>(given[I]) && ...)) return WRONG_ARGUMENTS;
  auto call = [&] { kernel(*(P*)given[I].value...); };
  task = &call;
  run_task = [](void* it) { (*(decltype(call)*)it)(); };
  for (blockIdx.x = gridDim.x; blockIdx.x-- > 0;)
    if (run_block() == DIVERGED) return DIVERGED;
  return RAN;
}

template <class... P>
Outcome launch(void (*kernel)(P...), int blocks, int threads, Argument* given, int count) {
  gridDim.x = blocks, blockDim.x = threads;
  if (count != sizeof...(P)) return WRONG_ARGUMENTS;
  return launch(kernel, given, std::index_sequence_for<P...>());
}

}  // namespace grid

static inline void __syncthreads() {
  grid::is_waiting[threadIdx.x] = true;
  grid::hand_over(grid::places[threadIdx.x], grid::scheduler);
}

static inline unsigned long long atomicExch(unsigned long long* at, unsigned long long value) {
  return std::exchange(*at, value);
}

#define EXPORT(kernel)                                                                       \
  extern "C" int launch_##kernel(int blocks, int threads, grid::Argument* given, int count) { \
    return grid::launch(kernel, blocks, threads, given, count);                              \
  }
