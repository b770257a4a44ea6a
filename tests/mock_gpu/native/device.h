// What CUDA C has built in, for the host's compiler. It comes before every kernel.
#define _GLIBCXX_BITS_SPECFUN_H  // C++'s Bessel functions and so on would double the time to compile
#include <assert.h>
#include <math.h>
#include <stddef.h>

#include <initializer_list>
#include <type_traits>
#include <utility>

#include "grid.h"

#define __HOST_DEFINES_H__  // keeps a toolkit's own crt/host_defines.h out
#define __CUDA_RUNTIME_API_H__  // and the host's side of CUDA
#define __CUDACC_VER_MAJOR__ 13
#define __host__
#define __device__
#define __global__
#define __constant__
#define __grid_constant__
#define __device_builtin__
#define __shared__ static
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

#include <vector_types.h>
#include <vector_functions.h>

const int warpSize = 32;

inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __syncthreads(int line = __builtin_LINE()) { meet_block(line, 0); }
inline int __syncthreads_count(int vote, int line = __builtin_LINE()) { return meet_block(line, vote); }
inline int __syncthreads_or(int vote, int line = __builtin_LINE()) { return meet_block(line, vote) > 0; }
inline int __syncthreads_and(int vote, int line = __builtin_LINE()) { return !meet_block(line, !vote); }
inline void __syncwarp(unsigned mask = -1) { meet_warp(mask, 0); }

// A source outside this lane's section of the warp gives the lane its own value back.
template <class T> T from_lane(unsigned mask, T value, int source, int width) {
  static_assert(sizeof(T) <= 8);
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  const unsigned long long* all = meet_warp(mask, bits);
  if (source >= 0 && source / width == int(this_lane()) / width)
    __builtin_memcpy(&value, all + source, sizeof value);
  return value;
}
#define SHUFFLE(name, source)                                                      \
  template <class T> auto name(unsigned mask, T value, int by, int width = 32) {   \
    int lane = this_lane();                                                        \
    if constexpr (std::is_arithmetic_v<T>) return from_lane(mask, +value, source, width); \
    else return from_lane(mask, value, source, width);                             \
  }
SHUFFLE(__shfl_sync, lane / width * width + (by & (width - 1)))
SHUFFLE(__shfl_up_sync, lane - by)
SHUFFLE(__shfl_down_sync, lane + by)
SHUFFLE(__shfl_xor_sync, lane ^ by)
#undef SHUFFLE

inline unsigned __ballot_sync(unsigned mask, int vote) {
  const unsigned long long* all = meet_warp(mask, vote != 0);
  unsigned ballot = 0;
  for (int lane = 0; lane < warpSize; lane++) ballot |= unsigned(all[lane] & 1) << lane;
  return ballot & lanes_met();
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

// Only one thread runs at a time, so any update is atomic.
#define ATOMIC(name, T, update) inline T name(T* at, T value) { T old = *at; *at = update; return old; }
#define ORDERED(T) ATOMIC(atomicMax, T, old > value ? old : value) ATOMIC(atomicMin, T, old < value ? old : value)
#define SUMMED(T) ATOMIC(atomicAdd, T, old + value) ATOMIC(atomicExch, T, value)
#define SWAPPED(T) inline T atomicCAS(T* at, T wanted, T value) { T old = *at; if (old == wanted) *at = value; return old; }
#define WHOLE(T) ORDERED(T) SUMMED(T) SWAPPED(T) ATOMIC(atomicSub, T, old - value) \
  ATOMIC(atomicAnd, T, old & value) ATOMIC(atomicOr, T, old | value) ATOMIC(atomicXor, T, old ^ value)
WHOLE(int) WHOLE(unsigned) WHOLE(unsigned long long)
ORDERED(long long) SUMMED(float) SWAPPED(unsigned short) ATOMIC(atomicAdd, double, old + value)
ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
#undef ATOMIC
#undef ORDERED
#undef SUMMED
#undef SWAPPED
#undef WHOLE

#define SAME_BITS(name, From, To) inline To name(From x) { return __builtin_bit_cast(To, x); }
SAME_BITS(__float_as_int, float, int) SAME_BITS(__int_as_float, int, float)
SAME_BITS(__float_as_uint, float, unsigned) SAME_BITS(__uint_as_float, unsigned, float)
SAME_BITS(__double_as_longlong, double, long long) SAME_BITS(__longlong_as_double, long long, double)
#undef SAME_BITS

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) { return (__uint128_t)a * b >> 64; }
template <class T> T __ldg(const T* at) { return *at; }

#define EXTREMES(A, B, R) inline R min(A a, B b) { return a < b ? a : b; } inline R max(A a, B b) { return a > b ? a : b; }
#define WHOLE(T) EXTREMES(T, T, T) EXTREMES(unsigned T, unsigned T, unsigned T) \
  EXTREMES(T, unsigned T, unsigned T) EXTREMES(unsigned T, T, unsigned T)
#define REAL(A, B) inline auto min(A a, B b) { return fmin(a, b); } inline auto max(A a, B b) { return fmax(a, b); }
WHOLE(int) WHOLE(long) WHOLE(long long) REAL(float, float) REAL(double, double) REAL(float, double) REAL(double, float)
#undef EXTREMES
#undef WHOLE
#undef REAL

// Functions that CUDA has and the C library lacks, as name(double), name(float) and namef(float).
#define EXTRA(name, formula) inline double name(double x) { return formula; } \
  inline float name(float x) { return name(double(x)); } inline float name##f(float x) { return name(x); }
EXTRA(rsqrt, 1 / sqrt(x))
EXTRA(normcdf, erfc(-x * M_SQRT1_2) / 2)
#define sinpi mock_sinpi  // which a recent C library has too
#define cospi mock_cospi
#define sinpif mock_sinpif
#define cospif mock_cospif
EXTRA(mock_sinpi, x == rint(x) ? 0 * x : sin(M_PI * remainder(x, 2)))
EXTRA(mock_cospi, mock_sinpi(0.5 - fabs(remainder(x, 2))))
#undef EXTRA
#define __expf expf
#define __logf logf
inline float __fdividef(float a, float b) { return a / b; }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }

#include "tensor_cores.h"

namespace mock {

// A parameter, as `Parameter` of kernel.py reads it. Kinds are 'f', 'i', or 'V' for anything else.
struct Parameter { int size, is_pointer, item_size, kind; };

template <class P> constexpr Parameter described() {
  using Item = std::remove_cv_t<std::remove_pointer_t<P>>;
  int kind = std::is_floating_point_v<Item> ? 'f' : std::is_integral_v<Item> ? 'i' : 'V';
  return {sizeof(P), std::is_pointer_v<P>, sizeof(std::conditional_t<std::is_void_v<Item>, char, Item>), kind};
}

template <class Kernel> struct Signature;
template <class... P> struct Signature<void (*)(P...)> {
  static constexpr Parameter parameters[] = {described<P>()..., {}};

  template <size_t... I> static void call(void (*kernel)(P...), void** given, std::index_sequence<I...>) {
    kernel(*(P*)given[I]...);
  }
  using Indices = std::index_sequence_for<P...>;
};

}  // namespace mock

#define EXPORTED extern "C" __attribute__((externally_visible))
#define EXPORT_KERNEL(...)                                                                      \
  using MockSignature = mock::Signature<decltype(&__VA_ARGS__)>;                                \
  EXPORTED const mock::Parameter* mock_parameters() { return MockSignature::parameters; }       \
  EXPORTED void mock_entry(void** given) { MockSignature::call(__VA_ARGS__, given, MockSignature::Indices()); }
