// One launch steps many parameters. Their addresses come as an argument, so nothing is copied to
// the GPU. Each parameter is cut into chunks, and a block takes one chunk. The launcher fills in
// the steps of the optimizer's rule.

const int MOST_TENSORS = 64;  // so that the arguments fit in 4 KB
const Int CHUNK = 4096;

struct Tensors { T* arrays[5]; Int size, first_chunk; };  // a parameter, its gradient and buffers
struct Batch { Tensors tensors[MOST_TENSORS]; Int count; };

KERNEL take_step(Batch batch, Numbers numbers) {
  int which = 0;
  while (which + 1 < batch.count && batch.tensors[which + 1].first_chunk <= blockIdx.x) which++;
  const Tensors t = batch.tensors[which];
  const Int start = (blockIdx.x - t.first_chunk) * CHUNK;
  OVER_BLOCK(j, t.size - start < CHUNK ? t.size - start : CHUNK) {
    /* steps */
  }
}
