// PTX's mma.sync, for a source that wraps it in MULTIPLY_PATCH. The places of the elements are
// those of the PTX manual's "Matrix Fragments" for m16n8k16 (16-bit floats) and m16n8k8 (TF32).
#define MULTIPLY_PATCH mock::multiply_patch

namespace mock {

// Element `at` of a register. TF32 ignores the low 13 bits.
inline float element(const char* type, unsigned word, int at) {
  if (type[0] == 't') return __uint_as_float(word & 0xFFFFE000);
  const unsigned bits = word >> 16 * at & 0xFFFF, size = (bits & 0x7FFF) << 13, sign = bits >> 15 << 31;
  if (type[0] == 'b') return __uint_as_float(bits << 16);
  return size >> 23 == 31 ? __uint_as_float(sign | size | 0x7F800000) : __uint_as_float(sign | size) * 0x1p112f;
}

inline void multiply_patch(const char* instruction, float* sums, const unsigned* a, const unsigned* b) {
  static float lefts[32][16][16], rights[32][16][8];  // for each warp
  auto& left = lefts[threadIdx.x / 32];
  auto& right = rights[threadIdx.x / 32];
  const char* type = __builtin_strstr(instruction, ".f32.") + 5;
  const int group = this_lane() >> 2, member = this_lane() % 4, each = type[0] == 't' ? 1 : 2;
  for (int at = 0; at < each; at++) {
    const int near = member * each + at, far = near + 4 * each;
    left[group][near] = element(type, a[0], at), left[group + 8][near] = element(type, a[1], at);
    left[group][far] = element(type, a[2], at), left[group + 8][far] = element(type, a[3], at);
    right[near][group] = element(type, b[0], at), right[far][group] = element(type, b[1], at);
  }
  __syncwarp();
  for (int i = 0; i < 4; i++)
    for (int k = 0; k < 8 * each; k++) sums[i] += left[group + (i < 2 ? 0 : 8)][k] * right[k][member * 2 + (i & 1)];
  __syncwarp();
}

}  // namespace mock
