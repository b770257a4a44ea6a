// Comes before every other source, after two typedefs. Arrays hold Stored, which may have 16 bits,
// and the arithmetic is in T: float or double. Arrays are dense unless a kernel takes their steps.
// An optional one that is absent is a null pointer.

typedef long long Int;

#define KERNEL extern "C" __global__ void
#define UNROLLED _Pragma("unroll")  // so that arrays which the loop indexes can be registers

// All threads of the grid share a range; or those of one block do; or the blocks do.
#define OVER_GRID(i, count) \
  for (Int i = blockIdx.x * (Int)blockDim.x + threadIdx.x; i < (count); i += gridDim.x * (Int)blockDim.x)
#define OVER_BLOCK(i, count) for (Int i = threadIdx.x; i < (count); i += blockDim.x)
#define OVER_ROWS(row, count) for (Int row = blockIdx.x; row < (count); row += gridDim.x)

// The Python numbers of a formula.
struct Numbers { double changing[3]; union { double real; Int whole; } fixed[32]; };

// Neighbours that one instruction loads or stores. Their address must be a multiple of their size.
template <class E, int N> struct alignas(sizeof(E) * N) Pack { E at[N]; };
template <int N, class E> __device__ inline Pack<E, N>& pack_at(const E* first) { return *(Pack<E, N>*)first; }

const int MOST_THREADS = 256;  // of a block, whose size is a power of two

__device__ inline T minus_infinity() { return __int_as_float(0xff800000); }
__device__ inline T sigmoid(T x) { return 1 / (1 + exp(-x)); }
__device__ inline T larger(T a, T b) { return a > b || a != a ? a : b; }  // NaN wins
__device__ inline T plus(T a, T b) { return a + b; }

// Combines one value from each thread of the block, in a tree. Every thread gets the result.
template <T combine(T, T)> __device__ T across_block(T value) {
  __shared__ T values[MOST_THREADS];
  values[threadIdx.x] = value;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) values[threadIdx.x] = combine(values[threadIdx.x], values[threadIdx.x + half]);
    __syncthreads();
  }
  value = values[0];
  __syncthreads();  // before the next call overwrites it
  return value;
}
