// Sums of a formula's terms over any axes, in one launch. The steps add to `sums`.
//
// A block makes a tile of results, each shared by `down` threads. Neighbouring threads go `along`
// the terms if those are neighbours in memory, and otherwise across the results. If the tiles are
// too few to fill the GPU, the terms are dealt into `parts`, with a block for each. The last block
// of a tile to finish then adds up the parts. It takes them in order, so every run gives the same
// bits.

const int MOST_DIMS = 6, MOST_ARRAYS = 8, SUMS = /* count */;

// Where the arrays' elements lie, along the kept axes or the summed ones. A step of 0 broadcasts.
struct Layout { Int count, dims, sizes[MOST_DIMS], steps[MOST_ARRAYS][MOST_DIMS]; };
struct Offsets { Int of[MOST_ARRAYS]; };

// Moves each array's offset on to element i. With one dimension, it takes no division.
__device__ inline Offsets located(const Layout& layout, int dims, Int i, Offsets at = {}) {
  for (int dim = dims - 1; dim > 0; dim--) {
    const Int rest = i / layout.sizes[dim], index = i - rest * layout.sizes[dim];
    for (int k = 0; k < MOST_ARRAYS; k++) at.of[k] += index * layout.steps[k][dim];
    i = rest;
  }
  for (int k = 0; k < MOST_ARRAYS; k++) at.of[k] += i * layout.steps[k][0];
  return at;
}

// Adds up the sums of `down` threads that are `gap` apart, in a tree. Row 0 gets the totals.
__device__ inline void gather(T (&sums)[SUMS], int row, int down, int gap) {
  __shared__ T shown[SUMS][MOST_THREADS];
  for (int half = down / 2; half > 0; half /= 2) {
    // A row shows its sums once, when its work is over, so one barrier serves for a level.
    if (row >= half && row < 2 * half)
      for (int k = 0; k < SUMS; k++) shown[k][threadIdx.x] = sums[k];
    __syncthreads();
    if (row < half)
      for (int k = 0; k < SUMS; k++) sums[k] += shown[k][threadIdx.x + half * gap];
  }
  __syncthreads();  // before the next call overwrites them
}

KERNEL sum(Layout kept, Layout summed, Numbers numbers, Int along, Int down, Int tiles, Int parts,
           volatile T* partial, unsigned* finished /* arrays */) {
  const int across = blockDim.x / down, gap = along ? 1 : across;
  const int row = along ? threadIdx.x % down : threadIdx.x / across;
  const int column = along ? threadIdx.x / down : threadIdx.x % across;
  OVER_ROWS(task, tiles * parts) {
    const Int tile = task % tiles, part = task / tiles, result = tile * across + column;
    const bool is_real = result < kept.count;
    const Offsets start = located(kept, kept.dims, result);
    T sums[SUMS] = {};
    const auto add_terms = [&](int dims) {
#pragma unroll 4
      for (Int i = part * down + row; i < summed.count; i += parts * down) {
        const Offsets at = located(summed, dims, i, start);
        /* steps */
      }
    };
    if (is_real) summed.dims == 1 ? add_terms(1) : add_terms(summed.dims);
    gather(sums, row, down, gap);
    if (parts > 1) {
      if (is_real && row == 0)
        for (int k = 0; k < SUMS; k++) partial[(part * SUMS + k) * kept.count + result] = sums[k];
      __threadfence();  // so that other blocks see the sums before they see the count
      __syncthreads();
      // The last block takes the count back to 0, ready for the next launch.
      if (!__syncthreads_or(threadIdx.x == 0 && atomicInc(finished + tile, parts - 1) == parts - 1)) continue;
      __threadfence();
      for (int k = 0; k < SUMS; k++) sums[k] = 0;
      for (Int other = row; is_real && other < parts; other += down)
        for (int k = 0; k < SUMS; k++) sums[k] += partial[(other * SUMS + k) * kept.count + result];
      gather(sums, row, down, gap);
    }
    if (is_real && row == 0) {
      /* stores */
    }
  }
}
