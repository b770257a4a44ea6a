// Runs a grid on the host. Blocks run one after another, last first. The threads of a block are
// coroutines. Each warp runs as far ahead as the barriers let it, and warps and lanes take their
// turns in both orders, so a kernel that lacks a barrier or counts on an order goes wrong.
#include "grid.h"

#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

const unsigned WARP = 32, MOST_THREADS = 1024, STACK_BYTES = 1 << 17;

Extent threadIdx, blockIdx, blockDim, gridDim;
alignas(128) char dynamic_shared_memory[227 << 10];

namespace {

enum State { READY, AT_WARP, AT_BLOCK, DONE };
struct Thread { void* place[5]; State state; unsigned mask; int line, vote; Extent index; };

Thread threads[MOST_THREADS];
unsigned long long brought[MOST_THREADS], shown[MOST_THREADS];
unsigned current, count, with_stacks;
int votes;
void *scheduler[5], **arguments;
void (*kernel)(void**);
const char* fault;
bool is_strict;  // CUDA asks that all threads come to a barrier, but GPUs forgive those that have left

// swapcontext makes a system call each time, so it only starts a thread. This switches.
__attribute__((noipa)) void jump(void** to) { __builtin_longjmp(to, 1); }
__attribute__((noipa)) void hand_over(void** from, void** to) {
  if (!__builtin_setjmp(from)) jump(to);
}

void pause(State state) {
  threads[current].state = state;
  hand_over(threads[current].place, scheduler);
}

void thread_main() {
  for (;;) {
    pause(DONE);
    kernel(arguments);
  }
}

// Gives a thread a new stack, and leaves it waiting for a kernel.
__attribute__((noipa)) void start(unsigned thread) {
  static ucontext_t context;
  static void* stacks[MOST_THREADS];
  if (!stacks[thread]) stacks[thread] = malloc(STACK_BYTES);
  getcontext(&context);
  context.uc_stack.ss_sp = stacks[thread];
  context.uc_stack.ss_size = STACK_BYTES - thread % 64 * 320;  // so that the tops share no cache set
  makecontext(&context, thread_main, 0);
  current = thread;
  if (!__builtin_setjmp(scheduler)) setcontext(&context);
}

// Lets go each group of lanes that has met, and says whether there was one.
bool release_lanes(unsigned first, unsigned lanes) {
  unsigned waiting = 0, live = 0, released = 0;
  for (unsigned lane = 0; lane < lanes; lane++) {
    waiting |= unsigned(threads[first + lane].state == AT_WARP) << lane;
    live |= unsigned(threads[first + lane].state != DONE) << lane;
  }
  if (!waiting) return false;
  for (unsigned lane = 0; lane < WARP; lane++) {
    Thread& thread = threads[first + lane];
    if (!(live >> lane & 1)) shown[first + lane] = -1;  // undefined, so NaN
    if (!(waiting >> lane & 1) || thread.mask & live & ~waiting) continue;
    shown[first + lane] = brought[first + lane];
    thread.mask &= live, thread.state = READY, released++;
  }
  if (!released) fault = "some lanes of a mask never came to a shuffle or a __syncwarp";
  return released;
}

void run_warp(unsigned first, bool forwards) {
  unsigned lanes = count - first < WARP ? count - first : WARP;
  do {
    for (unsigned turn = 0; turn < lanes; turn++) {
      current = first + (forwards ? turn : lanes - 1 - turn);
      if (threads[current].state != READY) continue;
      threadIdx = threads[current].index;
      hand_over(scheduler, threads[current].place);
    }
  } while (release_lanes(first, lanes));
}

void run_block(bool forwards) {
  unsigned warps = (count + WARP - 1) / WARP;
  for (unsigned thread = 0; thread < count; thread++) threads[thread].state = READY;
  for (; !fault; forwards = !forwards) {
    for (unsigned turn = 0; turn < warps; turn++)
      run_warp((forwards ? turn : warps - 1 - turn) * WARP, forwards);
    unsigned waiting = 0, together = 0;
    votes = 0;
    for (Thread* thread = threads; thread < threads + count; thread++) {
      if (thread->state != AT_BLOCK) continue;
      waiting++, together += thread->line == threads[0].line, votes += thread->vote != 0;
      thread->state = READY;
    }
    if (!waiting || fault) return;
    if (is_strict && together < count) fault = "only some threads of a block came to a __syncthreads";
  }
}

// Threads that never meet need no stacks of their own.
void run_apart(bool forwards) {
  for (unsigned turn = 0; turn < count; turn++) {
    threadIdx = threads[forwards ? turn : count - 1 - turn].index;
    kernel(arguments);
  }
}

}  // namespace

unsigned this_lane() { return current % WARP; }
unsigned lanes_met() { return threads[current].mask; }

int meet_block(int line, int vote) {
  threads[current].line = line, threads[current].vote = vote;
  pause(AT_BLOCK);
  return votes;
}

const unsigned long long* meet_warp(unsigned mask, unsigned long long value) {
  threads[current].mask = mask, brought[current] = value;
  pause(AT_WARP);
  return shown + current / WARP * WARP;
}

// What -fsanitize=alignment calls. The host would forgive such an access, and a GPU does not.
extern "C" void __ubsan_handle_type_mismatch_v1(void*, void*) { fault = "misaligned address"; }

// Returns what went wrong, or null. `shape` is the grid's extent, then a block's.
extern "C" const char* run_grid(void (*entry)(void**), void** given, Extent* shape, int shared,
                                int meets, int strict) {
  is_strict = strict;
  kernel = entry, arguments = given, gridDim = shape[0], blockDim = shape[1], fault = nullptr;
  count = blockDim.x * blockDim.y * blockDim.z;
  while (meets && with_stacks < count) start(with_stacks++);
  for (unsigned at = 0; at < count; at++)
    threads[at].index = {at % blockDim.x, at / blockDim.x % blockDim.y, at / blockDim.x / blockDim.y};
  for (size_t at = size_t(gridDim.x) * gridDim.y * gridDim.z; at-- > 0 && !fault;) {
    blockIdx = {unsigned(at % gridDim.x), unsigned(at / gridDim.x % gridDim.y),
                unsigned(at / gridDim.x / gridDim.y)};
    memset(dynamic_shared_memory, 0xFF, shared);
    (meets ? run_block : run_apart)(at % 2);
  }
  if (fault) with_stacks = 0;  // some threads are left in the middle of the kernel
  return fault;
}
