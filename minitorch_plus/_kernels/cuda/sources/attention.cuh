// Attention that never stores its scores, after Dao's FlashAttention-2 (2023).
//
// A block keeps some rows of one head in shared memory, 16 for each of its warps, and streams the
// other side's rows past them, TILE at a time. In the forward pass and for the queries' gradient it
// keeps queries. For the gradients of keys and values it keeps those. So no two blocks write to one
// place, and every run gives the same bits.
//
// A warp's sums stay in registers, dealt out as the tensor cores want them: of each 16 x 8 patch,
// lane 4g + t holds rows g and g + 8 of columns 2t and 2t + 1.

const int WIDTH = /* width */;  // features, filled up with zeros to a multiple of 16
const int TILE = /* tile */;
const int LANES = 16 / sizeof(Stored);  // rows are longer by so many, which spreads them over the banks
const int PITCH = WIDTH + LANES, TILE_PITCH = TILE + LANES;
const bool MASKS = /* masks */, DROPS = /* drops */;
typedef /* mask type */ Mask;

// (batch, heads, length, features), with any steps. A step of 0 broadcasts.
struct Heads {
  char* data;
  Int steps[4], features, is_packed;  // whether its rows can be read 16 bytes at a time
  template <class E> __device__ E& at(Int batch, Int head, Int row, Int column) const {
    return ((E*)data)[batch * steps[0] + head * steps[1] + row * steps[2] + column * steps[3]];
  }
};

struct Problem {
  Heads q, k, v, mask, keep;
  Int batch, heads, groups, queries, keys, causal;
  double boost, scale;
};

template <int COLUMNS> struct Sums { T at[COLUMNS / 8][4]; };

// Row and column of a lane's sum `n` in a patch. Its rows are its `n / 2`.
__device__ inline int own_row(int n) { return threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4 + n / 2 * 8; }
__device__ inline int own_column(int patch, int n) { return patch * 8 + threadIdx.x % 4 * 2 + n % 2; }
__device__ inline int kept_rows() { return blockDim.x / 2; }
#define OVER_SUMS(patch, n, columns) \
  UNROLLED for (int patch = 0; patch < (columns) / 8; patch++) UNROLLED for (int n = 0; n < 4; n++)

// Combines the values of the four lanes that share a row.
template <T combine(T, T)> __device__ inline T across_row(T value) {
  value = combine(value, __shfl_xor_sync(~0u, value, 1));
  return combine(value, __shfl_xor_sync(~0u, value, 2));
}

#if /* tensor cores */
#ifdef __CUDA_ARCH__
// Adds a 16 x 8 patch of products, 32 bytes deep, for the whole warp.
#define MULTIPLY_PATCH(instruction, sums, a, b)                                               \
  asm volatile("mma.sync.aligned." instruction " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                            \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
#endif

// A register's worth of elements that lie STEP apart. TF32 cuts off a float's low 13 bits, so
// half their worth is added first, to round it.
template <int STEP> __device__ inline unsigned word(const Stored* first) {
  if (sizeof(Stored) == 4) return isfinite(T(*first)) ? *(const unsigned*)first + 0x1000 : *(const unsigned*)first;
  if (STEP == 1) return *(const unsigned*)first;
  return *(const unsigned short*)first | unsigned(*(const unsigned short*)(first + STEP)) << 16;
}
#endif

// sums[i][j] += a[i][k] * b[j * ACROSS + k * DOWN], over k < DEPTH, for the warp's own rows.
template <int DEPTH, int ACROSS, int DOWN, int COLUMNS>
__device__ inline void multiply(Sums<COLUMNS>& sums, const Stored* a, const Stored* b) {
  const Stored *upper = a + own_row(0) * (DEPTH + LANES), *lower = a + own_row(2) * (DEPTH + LANES);
#if /* tensor cores */
  // Lane 4g + t brings words t and t + 4 of its two rows of a, and of column g of b.
  UNROLLED for (int top = 0; top < DEPTH; top += 2 * LANES) {
    const int k = top + threadIdx.x % 4 * (LANES / 4);
    const unsigned left[] = {word<1>(upper + k), word<1>(lower + k), word<1>(upper + k + LANES), word<1>(lower + k + LANES)};
    UNROLLED for (int patch = 0; patch < COLUMNS / 8; patch++) {
      const Stored* column = b + (patch * 8 + threadIdx.x % 32 / 4) * ACROSS;
      const unsigned right[] = {word<DOWN>(column + k * DOWN), word<DOWN>(column + (k + LANES) * DOWN)};
      MULTIPLY_PATCH(/* instruction */, sums.at[patch], left, right);
    }
  }
#else
#pragma unroll 4
  for (int k = 0; k < DEPTH; k++)
    OVER_SUMS(patch, n, COLUMNS)
      sums.at[patch][n] += T((n / 2 ? lower : upper)[k]) * T(b[own_column(patch, n) * ACROSS + k * DOWN]);
#endif
}

// The dot product of each kept row with each row of a tile.
__device__ inline Sums<TILE> products(const Stored* kept, const Stored* tile) {
  Sums<TILE> sums = {};
  multiply<WIDTH, PITCH, 1>(sums, kept, tile);
  return sums;
}

// Adds the rows of a tile, so weighted, to the sums. The weights pass through shared memory.
__device__ inline void mix(Sums<WIDTH>& sums, const Sums<TILE>& weights, const Stored* tile, Stored* passage) {
  __syncwarp();
  OVER_SUMS(patch, n, TILE) passage[own_row(n) * TILE_PITCH + own_column(patch, n)] = weights.at[patch][n];
  __syncwarp();
  multiply<TILE, 1, PITCH>(sums, passage, tile);
}

// Copies `count` rows of a head to shared memory. Those from `length` on are zeros.
__device__ inline void load(Stored* rows, int count, const Heads& x, Int batch, Int head, Int first, Int length) {
  const Stored* source = &x.at<Stored>(batch, head, first, 0);
  const int real = min(length - first, Int(count));
  if (x.is_packed) {
#pragma unroll 4
    for (int i = threadIdx.x; i < count * (WIDTH / LANES); i += blockDim.x) {
      const int row = i / (WIDTH / LANES), column = i % (WIDTH / LANES) * LANES;
      Pack<Stored, LANES> pack = {};
      if (row < real && column < x.features) pack = pack_at<LANES>(source + row * x.steps[2] + column);
      pack_at<LANES>(rows + row * PITCH + column) = pack;
    }
    return;
  }
#pragma unroll 1
  for (int i = threadIdx.x; i < count * WIDTH; i += blockDim.x) {
    const int row = i / WIDTH, column = i % WIDTH;
    rows[row * PITCH + column] = row < real && column < x.features ? source[row * x.steps[2] + column * x.steps[3]] : Stored{};
  }
}

// Writes the sums of the kept rows, each times its row's factor.
__device__ inline void store(const Sums<WIDTH>& sums, T upper, T lower, const Heads& x, Int batch, Int head, Int first, Int length) {
  Stored* target = &x.at<Stored>(batch, head, first, 0);
  const int real = min(length - first, Int(kept_rows())), features = x.features;
  OVER_SUMS(patch, n, WIDTH)
    if (own_row(n) < real && own_column(patch, n) < features)
      target[own_row(n) * x.steps[2] + own_column(patch, n) * x.steps[3]] = sums.at[patch][n] * (n / 2 ? lower : upper);
}

// Where 16 bits are to be kept, the GPU's quick exponential is exact enough.
__device__ inline T exponential(T x) { return sizeof(Stored) == 2 ? __expf(x) : exp(x); }

// The scores that a block has in hand. Queries i and keys j count from their corner.
struct Scores {
  const Problem& p;
  int queries, keys, diagonal;
  const Mask* mask;
  const bool* keep;

  __device__ Scores(const Problem& p, Int batch, Int head, Int query, Int key) : p(p) {
    const Int far = 1 << 10;  // beyond any corner, and so the rest is in 32 bits
    queries = min(p.queries - query, far), keys = min(p.keys - key, far);
    diagonal = p.causal ? min(query - key, far) : far;
    mask = &p.mask.at<Mask>(batch, head, query, key), keep = &p.keep.at<bool>(batch, head, query, key);
  }

  __device__ bool sees(int i, int j) const { return i < queries && j < keys && j - i <= diagonal; }

  __device__ T score(int i, int j, T product) const {
    const T given = MASKS && sees(i, j) ? T(mask[i * p.mask.steps[2] + j * p.mask.steps[3]]) : T(0);
    const T added = !MASKS || sizeof(Mask) > 1 ? given : given ? T(0) : minus_infinity();
    return sees(i, j) ? fma(product, T(p.scale), added) : minus_infinity();  // fused, so alike in every kernel
  }

  // What dropout multiplies a weight by.
  __device__ T survival(int i, int j) const {
    if (!DROPS) return 1;
    return sees(i, j) && keep[i * p.keep.steps[2] + j * p.keep.steps[3]] ? T(p.boost) : T(0);
  }
};

// A block's share: some rows of one head.
struct Task { Int batch, head, first; };
__device__ inline Task task_of(const Problem& p, Int heads) {
  return {blockIdx.x / heads % p.batch, blockIdx.x % heads, blockIdx.x / heads / p.batch * kept_rows()};
}

// The same for queries. Under a causal mask the last ones have the most to do, so they go first.
__device__ inline Task query_task(const Problem& p) {
  Task task = task_of(p, p.heads);
  task.first = (p.queries - 1) / kept_rows() * kept_rows() - task.first;
  return task;
}

__device__ inline Int visible_keys(const Problem& p, Int first) {
  return p.causal ? min(p.keys, min(p.queries, first + kept_rows())) : p.keys;
}

// Shared memory: a tile of each of two arrays, the passage, and the kept rows of one array or two.
struct Room { Stored *tiles[2], *passage, *kept[2]; };
__device__ inline Room room() {
  extern __shared__ __align__(16) unsigned char shared[];
  Stored *tiles = (Stored*)shared, *passage = tiles + 2 * TILE * PITCH, *kept = passage + kept_rows() * TILE_PITCH;
  return {{tiles, tiles + TILE * PITCH}, passage, {kept, kept + kept_rows() * PITCH}};
}

// Replaces both tiles, once every warp has done with them.
__device__ inline void next_tiles(const Room& r, const Heads& a, const Heads& b, Int batch, Int head, Int first, Int length) {
  __syncthreads();
  load(r.tiles[0], TILE, a, batch, head, first, length);
  load(r.tiles[1], TILE, b, batch, head, first, length);
  __syncthreads();
}
