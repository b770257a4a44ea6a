// One launch works through many dense tensors. Their addresses come as an argument, so nothing is
// copied to the GPU. Each tensor is cut into chunks, and a block takes one chunk.

const int MOST_TENSORS = 64;  // so that the arguments fit in 4 KB
const Int CHUNK = 4096;

struct Member { void* arrays[5]; Int size, first_chunk; };  // say a parameter, its gradient and buffers
struct Batch { Member members[MOST_TENSORS]; Int count; };

// Calls visit(member, index) for this thread's share of the block's chunk.
template <class Visit> __device__ inline void over_chunk(const Batch& batch, Visit visit) {
  int which = 0;
  for (int leap = MOST_TENSORS / 2; leap > 0; leap /= 2)
    if (which + leap < batch.count && batch.members[which + leap].first_chunk <= blockIdx.x) which += leap;
  const Member member = batch.members[which];
  const Int start = (blockIdx.x - member.first_chunk) * CHUNK;
  OVER_BLOCK(j, min(member.size - start, CHUNK)) visit(member, start + j);
}

// The launcher fills in the steps of a rule, such as an optimizer's.
KERNEL update(Batch batch, Numbers numbers) {
  over_chunk(batch, [&](const Member& member, Int i) {
    /* steps */
  });
}

// For each chunk, the sum of |x| ** order; or, if the order is infinite, the largest |x|.
KERNEL powers(Batch batch, T* totals, double order) {
  const bool largest = isinf(order), squares = order == 2;
  T total = 0;
  over_chunk(batch, [&](const Member& member, Int i) {
    const T size = fabs(T(((const Stored*)member.arrays[0])[i]));
    total = largest ? larger(total, size) : total + (squares ? size * size : pow(size, T(order)));
  });
  total = largest ? across_block<larger>(total) : across_block<plus>(total);
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}
