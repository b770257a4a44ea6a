// Random numbers from Philox 4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). It scrambles a counter
// with the seed as its key, so element i simply uses the counter `first + i`.

typedef unsigned long long Bits;
struct Draw { Bits low, high; };

__device__ Draw philox(Bits seed, Bits counter) {
  unsigned a = (unsigned)counter, b = (unsigned)(counter >> 32), c = 0, d = 0;
  unsigned key0 = (unsigned)seed, key1 = (unsigned)(seed >> 32);
  for (int turn = 0; turn < 10; turn++, key0 += 0x9E3779B9u, key1 += 0xBB67AE85u) {
    const Bits left = 0xD2511F53ull * a, right = 0xCD9E8D57ull * c;
    a = (unsigned)(right >> 32) ^ b ^ key0, b = (unsigned)right;
    c = (unsigned)(left >> 32) ^ d ^ key1, d = (unsigned)left;
  }
  return {(Bits)b << 32 | a, (Bits)d << 32 | c};
}

// Uniform in [0, 1), from as many of the top bits as T holds.
__device__ inline T unit(Bits bits) {
  const int digits = sizeof(T) == 4 ? 24 : 53;
  return T(bits >> (64 - digits)) / T(1ull << digits);
}

KERNEL words(Bits* out, Int count, Bits seed, Bits first) {
  OVER_GRID(i, count) out[i] = philox(seed, first + i).low;
}

KERNEL uniform(T* out, Int count, Bits seed, Bits first) {
  OVER_GRID(i, count) out[i] = unit(philox(seed, first + i).low);
}

KERNEL normal(T* out, Int count, Bits seed, Bits first, double mean, double deviation) {
  OVER_GRID(i, count) {
    const Draw draw = philox(seed, first + i);  // Box-Muller
    const T radius = sqrt(-2 * log(1 - unit(draw.low)));
    out[i] = radius * cos(T(6.283185307179586) * unit(draw.high)) * T(deviation) + T(mean);
  }
}

KERNEL bernoulli(bool* out, Int count, Bits seed, Bits first, Bits limit) {
  OVER_GRID(i, count) out[i] = philox(seed, first + i).low >> 11 < limit;
}
