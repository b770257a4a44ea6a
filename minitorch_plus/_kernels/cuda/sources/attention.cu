// Attention's output, by a softmax that is brought up to date with each tile of keys.

#include "attention.cuh"

KERNEL forward(Problem p, Heads out, T* logsumexp) {
  const Room r = room();
  const auto [batch, head, first] = query_task(p);
  load(r.kept[0], kept_rows(), p.q, batch, head, first, p.queries);
  Sums<WIDTH> mixed = {};
  const T lowest = sizeof(T) == 4 ? -3.4028234663852886e38 : -1.7976931348623157e308;
  T peak[] = {lowest, lowest}, total[2] = {};  // a finite peak keeps a row of -inf from becoming NaN
  for (Int top = 0; top < visible_keys(p, first); top += TILE) {
    next_tiles(r, p.k, p.v, batch, head / (p.heads / p.groups), top, p.keys);
    const Scores here(p, batch, head, first, top);
    Sums<TILE> weights = products(r.kept[0], r.tiles[0]);
    T decay[] = {peak[0], peak[1]};
    OVER_SUMS(patch, n, TILE) {
      T& weight = weights.at[patch][n];
      weight = here.score(own_row(n), own_column(patch, n), weight);
      peak[n / 2] = larger(peak[n / 2], weight);
    }
    UNROLLED for (int row = 0; row < 2; row++) {
      peak[row] = across_row<larger>(peak[row]);
      decay[row] = exponential(decay[row] - peak[row]);  // rescales the sums so far to the new peak
      total[row] *= decay[row];
    }
    OVER_SUMS(patch, n, WIDTH) mixed.at[patch][n] *= decay[n / 2];
    OVER_SUMS(patch, n, TILE) {
      const T weight = exponential(weights.at[patch][n] - peak[n / 2]);
      total[n / 2] += weight;
      weights.at[patch][n] = weight * here.survival(own_row(n), own_column(patch, n));
    }
    mix(mixed, weights, r.tiles[1], r.passage);
  }
  UNROLLED for (int row = 0; row < 2; row++) {
    const Int query = first + own_row(2 * row);
    total[row] = across_row<plus>(total[row]);
    if (query < p.queries && threadIdx.x % 4 == 0)
      logsumexp[(batch * p.heads + head) * p.queries + query] = total[row] == 0 ? T(0) : peak[row] + log(total[row]);
    if (total[row] == 0) total[row] = 1;
  }
  store(mixed, 1 / total[0], 1 / total[1], out, batch, head, first, p.queries);
}
