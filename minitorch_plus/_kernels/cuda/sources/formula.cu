// Any formula, over arrays that broadcast. formula_loops.py fills in the blanks.
//
// The work is a number of rows. A team of blockDim.x threads takes a row, and a block has blockDim.y
// teams. Each thread moves a pack of neighbours at a time, in one wide access where it can. Every
// pass reads the row again, which by then is in the cache. If nothing is reduced, gridDim.y teams
// may share a long row.

const int PACK = 4, LANES = 32;
const int /* counts */;

struct Layout { Int rows, length, along[ARRAYS], sizes[DIMS], steps[DIMS][ARRAYS]; };
struct Words { double changing[CHANGING]; union { double real; Int whole; } fixed[FIXED]; };

template <class S> __device__ inline bool is_a_pack(const S* first, Int step, int count) {
  return step == 1 && count == PACK && (unsigned long long)first % sizeof(Pack<S, PACK>) == 0;
}

template <class S> __device__ inline Pack<S, PACK> load_pack(const S* row, Int step, Int j, int count) {
  const S* first = row + j * step;
  if (is_a_pack(first, step, count)) return *(const Pack<S, PACK>*)first;
  Pack<S, PACK> pack;
  for (int k = 0; k < PACK; k++) pack.at[k] = first[k < count ? k * step : 0];
  return pack;
}

template <class S> __device__ inline void store_pack(S* row, Int step, Int j, int count, Pack<S, PACK> pack) {
  S* first = row + j * step;
  if (is_a_pack(first, step, count)) *(Pack<S, PACK>*)first = pack;
  else for (int k = 0; k < PACK; k++) if (k < count) first[k * step] = pack.at[k];
}

// Joins one value from each thread of a team, and gives them all the result.
template <class V, class Join> __device__ inline V across_team(V value, Join join) {
  for (int apart = (blockDim.x < LANES ? blockDim.x : LANES) / 2; apart > 0; apart /= 2)
    value = join(value, __shfl_xor_sync(~0u, value, apart));
  if (blockDim.x <= LANES) return value;
  __shared__ V of_warps[MOST_THREADS / LANES];
  const int warps = blockDim.x / LANES, first = threadIdx.y * warps;
  __syncthreads();  // the last row's values have been read
  if (threadIdx.x % LANES == 0) of_warps[first + threadIdx.x / LANES] = value;
  __syncthreads();
  value = of_warps[first];
  for (int warp = 1; warp < warps; warp++) value = join(value, of_warps[first + warp]);
  return value;
}

#define OVER_PACKS(j) \
  for (Int j = (blockIdx.y * (Int)blockDim.x + threadIdx.x) * PACK; j < length; j += gridDim.y * (Int)blockDim.x * PACK)

KERNEL formula(Layout layout, Words numbers /* arrays */) {
  const Int task = blockIdx.x * (Int)blockDim.y + threadIdx.y, tasks = gridDim.x * (Int)blockDim.y;
  // All of a block's threads must come to each barrier, so a team with no row left gets an empty one.
  for (Int row = task; row - threadIdx.y < layout.rows; row += tasks) {
    const Int length = row < layout.rows ? layout.length : 0;
    Int start[ARRAYS] = {}, rest = length ? row : 0;
#pragma unroll
    for (int dim = 0; dim < DIMS; dim++) {  // from the fastest
      const Int further = rest < layout.sizes[dim] ? 0 : rest / layout.sizes[dim];
#pragma unroll
      for (int k = 0; k < ARRAYS; k++) start[k] += (rest - further * layout.sizes[dim]) * layout.steps[dim][k];
      if (!(rest = further)) break;
    }
    /* passes */
  }
}
