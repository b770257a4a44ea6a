// Attention's gradients. Both kernels work the weights out again, from the log-sum-exp.

#include "attention.cuh"

const T COARSE = 1e3;  // as in the reference

// What the next kernel needs of a query. A weight is exp(score - offset) * repair, where `repair` is
// 1 unless the offset is too coarse. Softmax's derivative subtracts `mean`, which is grad . out.
struct __align__(4 * sizeof(T)) Query { T offset, mean, repair; };

KERNEL query_gradient(Problem p, Heads grad, Heads out, Heads logsumexp, Heads grad_logsumexp, Heads grad_q, T* notes) {
  const Room r = room();
  const auto [batch, head, first] = query_task(p);
  load(r.kept[0], kept_rows(), p.q, batch, head, first, p.queries);
  load(r.kept[1], kept_rows(), grad, batch, head, first, p.queries);
  Query own[2] = {};
  UNROLLED for (int row = 0; row < 2; row++) {
    const Int query = min(first + own_row(2 * row), p.queries - 1);
    for (int j = threadIdx.x % 4; j < out.features; j += 4)
      own[row].mean += T(grad.at<Stored>(batch, head, query, j)) * T(out.at<Stored>(batch, head, query, j));
    own[row].mean = across_row<plus>(own[row].mean) - grad_logsumexp.at<T>(batch, head, query, 0);
    own[row].offset = logsumexp.at<T>(batch, head, query, 0);
  }
  Sums<WIDTH> sums = {};
  T total[2] = {};
  for (Int top = 0; top < visible_keys(p, first); top += TILE) {
    next_tiles(r, p.k, p.v, batch, head / (p.heads / p.groups), top, p.keys);
    const Scores here(p, batch, head, first, top);
    const Sums<TILE> scores = products(r.kept[0], r.tiles[0]);
    Sums<TILE> slopes = products(r.kept[1], r.tiles[1]);
    OVER_SUMS(patch, n, TILE) {
      const int i = own_row(n), j = own_column(patch, n);
      const T weight = exponential(here.score(i, j, scores.at[patch][n]) - own[n / 2].offset);
      total[n / 2] += weight;
      slopes.at[patch][n] = weight * (slopes.at[patch][n] * here.survival(i, j) - own[n / 2].mean);
    }
    mix(sums, slopes, r.tiles[0], r.passage);
  }
  UNROLLED for (int row = 0; row < 2; row++) {
    const Int query = first + own_row(2 * row);
    total[row] = across_row<plus>(total[row]);
    own[row].repair = fabs(own[row].offset) > COARSE && total[row] > 0 ? 1 / total[row] : T(1);
    if (query < p.queries && threadIdx.x % 4 == 0) ((Query*)notes)[(batch * p.heads + head) * p.queries + query] = own[row];
  }
  store(sums, own[0].repair * T(p.scale), own[1].repair * T(p.scale), grad_q, batch, head, first, p.queries);
}

// Here the scores are transposed: a row for each key. A block goes through all heads of its group.
KERNEL key_gradients(Problem p, Heads grad, const T* notes, Heads grad_k, Heads grad_v) {
  const Room r = room();
  const auto [batch, group, first] = task_of(p, p.groups);
  load(r.kept[0], kept_rows(), p.k, batch, group, first, p.keys);
  load(r.kept[1], kept_rows(), p.v, batch, group, first, p.keys);
  Sums<WIDTH> by_key = {}, by_value = {};
  for (Int head = group * (p.heads / p.groups); head < (group + 1) * (p.heads / p.groups); head++) {
    const Query* queries = (const Query*)notes + (batch * p.heads + head) * p.queries;
    for (Int top = p.causal ? first : 0; top < p.queries; top += TILE) {
      next_tiles(r, p.q, grad, batch, head, top, p.queries);
      const Scores here(p, batch, head, top, first);
      Sums<TILE> weights = products(r.kept[0], r.tiles[0]), slopes = products(r.kept[1], r.tiles[1]);
      OVER_SUMS(patch, n, TILE) {
        const int i = own_column(patch, n), j = own_row(n);
        const Query note = i < here.queries ? queries[top + i] : Query{};
        const T weight = exponential(here.score(i, j, weights.at[patch][n]) - note.offset) * note.repair;
        const T survives = here.survival(i, j);
        weights.at[patch][n] = weight * survives;
        slopes.at[patch][n] = weight * (slopes.at[patch][n] * survives - note.mean);
      }
      mix(by_value, weights, r.tiles[1], r.passage);
      mix(by_key, slopes, r.tiles[0], r.passage);
    }
  }
  store(by_key, T(p.scale), T(p.scale), grad_k, batch, group, first, p.keys);
  store(by_value, 1, 1, grad_v, batch, group, first, p.keys);
}
