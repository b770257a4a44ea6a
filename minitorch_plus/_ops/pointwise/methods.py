"""The element-wise methods and operators of ``Tensor``."""

from ..._dispatch import Methods
from . import (
    arithmetic,
    bitwise,
    blending,
    bounds,
    comparison,
    complex_numbers,
    division,
    exponential,
    floating_point,
    powers,
    predicates,
    rounding,
    selection,
    signs,
    trigonometric,
)
from .operators import operator


class PointwiseMethods(Methods):
    __slots__ = ()

    add = arithmetic.add
    sub = arithmetic.sub
    positive = arithmetic.positive
    add_ = arithmetic.add_
    sub_ = arithmetic.sub_
    mul = arithmetic.mul
    mul_ = arithmetic.mul_
    neg = arithmetic.neg
    neg_ = arithmetic.neg_
    subtract = arithmetic.subtract
    subtract_ = arithmetic.subtract_
    multiply = arithmetic.multiply
    multiply_ = arithmetic.multiply_
    negative = arithmetic.negative
    negative_ = arithmetic.negative_

    logical_and = bitwise.logical_and
    logical_and_ = bitwise.logical_and_
    logical_or = bitwise.logical_or
    logical_or_ = bitwise.logical_or_
    logical_xor = bitwise.logical_xor
    logical_xor_ = bitwise.logical_xor_
    logical_not = bitwise.logical_not
    logical_not_ = bitwise.logical_not_
    bitwise_and = bitwise.bitwise_and
    bitwise_and_ = bitwise.bitwise_and_
    bitwise_or = bitwise.bitwise_or
    bitwise_or_ = bitwise.bitwise_or_
    bitwise_xor = bitwise.bitwise_xor
    bitwise_xor_ = bitwise.bitwise_xor_
    bitwise_not = bitwise.bitwise_not
    bitwise_not_ = bitwise.bitwise_not_
    bitwise_left_shift = bitwise.bitwise_left_shift
    bitwise_left_shift_ = bitwise.bitwise_left_shift_
    bitwise_right_shift = bitwise.bitwise_right_shift
    bitwise_right_shift_ = bitwise.bitwise_right_shift_

    lerp = blending.lerp
    addcmul = blending.addcmul
    addcdiv = blending.addcdiv
    lerp_ = blending.lerp_
    addcmul_ = blending.addcmul_
    addcdiv_ = blending.addcdiv_

    clamp = bounds.clamp
    clamp_min = bounds.clamp_min
    clamp_max = bounds.clamp_max
    clamp_ = bounds.clamp_
    clamp_min_ = bounds.clamp_min_
    clamp_max_ = bounds.clamp_max_
    clip = bounds.clip
    clip_ = bounds.clip_
    maximum = bounds.maximum
    minimum = bounds.minimum
    fmax = bounds.fmax
    fmin = bounds.fmin

    eq = comparison.eq
    eq_ = comparison.eq_
    ne = comparison.ne
    ne_ = comparison.ne_
    lt = comparison.lt
    lt_ = comparison.lt_
    le = comparison.le
    le_ = comparison.le_
    gt = comparison.gt
    gt_ = comparison.gt_
    ge = comparison.ge
    ge_ = comparison.ge_
    not_equal = comparison.not_equal
    not_equal_ = comparison.not_equal_
    less = comparison.less
    less_ = comparison.less_
    less_equal = comparison.less_equal
    less_equal_ = comparison.less_equal_
    greater = comparison.greater
    greater_ = comparison.greater_
    greater_equal = comparison.greater_equal
    greater_equal_ = comparison.greater_equal_

    conj_physical = complex_numbers.conj_physical
    conj = complex_numbers.conjugate
    is_conj = complex_numbers.is_conj
    is_neg = complex_numbers.is_neg
    resolve_conj = complex_numbers.resolve_conj
    resolve_neg = complex_numbers.resolve_neg
    conj_physical_ = complex_numbers.conj_physical_
    angle = complex_numbers.angle

    div = division.div
    div_ = division.div_
    divide = division.divide
    divide_ = division.divide_
    true_divide = division.true_divide
    true_divide_ = division.true_divide_
    floor_divide = division.floor_divide
    floor_divide_ = division.floor_divide_
    remainder = division.remainder
    remainder_ = division.remainder_
    fmod = division.fmod
    fmod_ = division.fmod_
    reciprocal = division.reciprocal
    reciprocal_ = division.reciprocal_
    gcd = division.gcd
    gcd_ = division.gcd_
    lcm = division.lcm
    lcm_ = division.lcm_

    exp = exponential.exp
    exp_ = exponential.exp_
    exp2 = exponential.exp2
    exp2_ = exponential.exp2_
    expm1 = exponential.expm1
    expm1_ = exponential.expm1_
    log = exponential.log
    log_ = exponential.log_
    log2 = exponential.log2
    log2_ = exponential.log2_
    log10 = exponential.log10
    log10_ = exponential.log10_
    log1p = exponential.log1p
    log1p_ = exponential.log1p_
    logaddexp = exponential.logaddexp
    logaddexp2 = exponential.logaddexp2
    xlogy = exponential.xlogy
    xlogy_ = exponential.xlogy_

    nan_to_num = floating_point.nan_to_num
    frexp = floating_point.frexp
    ldexp = floating_point.ldexp
    nan_to_num_ = floating_point.nan_to_num_
    ldexp_ = floating_point.ldexp_
    nextafter = floating_point.nextafter
    nextafter_ = floating_point.nextafter_

    pow = powers.pow
    square = powers.square
    float_power = powers.float_power
    pow_ = powers.pow_
    square_ = powers.square_
    float_power_ = powers.float_power_
    sqrt = powers.sqrt
    sqrt_ = powers.sqrt_
    rsqrt = powers.rsqrt
    rsqrt_ = powers.rsqrt_
    hypot = powers.hypot
    hypot_ = powers.hypot_

    isclose = predicates.isclose
    allclose = predicates.allclose
    equal = predicates.equal
    isnan = predicates.isnan
    isinf = predicates.isinf
    isfinite = predicates.isfinite
    isposinf = predicates.isposinf
    isneginf = predicates.isneginf
    isreal = predicates.isreal
    signbit = predicates.signbit

    round = rounding.round
    round_ = rounding.round_
    floor = rounding.floor
    floor_ = rounding.floor_
    ceil = rounding.ceil
    ceil_ = rounding.ceil_
    trunc = rounding.trunc
    trunc_ = rounding.trunc_
    fix = rounding.fix
    fix_ = rounding.fix_
    frac = rounding.frac
    frac_ = rounding.frac_

    where = selection.where_method
    masked_fill = selection.masked_fill
    masked_fill_ = selection.masked_fill_

    abs = signs.abs
    sgn = signs.sgn
    heaviside = signs.heaviside
    abs_ = signs.abs_
    sgn_ = signs.sgn_
    heaviside_ = signs.heaviside_
    absolute = signs.absolute
    absolute_ = signs.absolute_
    sign = signs.sign
    sign_ = signs.sign_
    copysign = signs.copysign
    copysign_ = signs.copysign_

    sin = trigonometric.sin
    sin_ = trigonometric.sin_
    cos = trigonometric.cos
    cos_ = trigonometric.cos_
    tan = trigonometric.tan
    tan_ = trigonometric.tan_
    sinh = trigonometric.sinh
    sinh_ = trigonometric.sinh_
    cosh = trigonometric.cosh
    cosh_ = trigonometric.cosh_
    sinc = trigonometric.sinc
    sinc_ = trigonometric.sinc_
    deg2rad = trigonometric.deg2rad
    deg2rad_ = trigonometric.deg2rad_
    rad2deg = trigonometric.rad2deg
    rad2deg_ = trigonometric.rad2deg_
    asin = trigonometric.asin
    asin_ = trigonometric.asin_
    arcsin = trigonometric.arcsin
    arcsin_ = trigonometric.arcsin_
    acos = trigonometric.acos
    acos_ = trigonometric.acos_
    arccos = trigonometric.arccos
    arccos_ = trigonometric.arccos_
    atan = trigonometric.atan
    atan_ = trigonometric.atan_
    arctan = trigonometric.arctan
    arctan_ = trigonometric.arctan_
    atan2 = trigonometric.atan2
    atan2_ = trigonometric.atan2_
    arctan2 = trigonometric.arctan2
    arctan2_ = trigonometric.arctan2_
    asinh = trigonometric.asinh
    asinh_ = trigonometric.asinh_
    arcsinh = trigonometric.arcsinh
    arcsinh_ = trigonometric.arcsinh_
    acosh = trigonometric.acosh
    acosh_ = trigonometric.acosh_
    arccosh = trigonometric.arccosh
    arccosh_ = trigonometric.arccosh_
    atanh = trigonometric.atanh
    atanh_ = trigonometric.atanh_
    arctanh = trigonometric.arctanh
    arctanh_ = trigonometric.arctanh_

    __neg__ = arithmetic.neg
    __pos__ = arithmetic.positive
    __abs__ = signs.abs
    __invert__ = bitwise.bitwise_not
    __add__ = operator(arithmetic.add, op=arithmetic.Add())
    __radd__ = operator(arithmetic.add, reflected=True)
    __iadd__ = operator(arithmetic.add_)
    __sub__ = operator(arithmetic.sub)
    __rsub__ = operator(arithmetic.sub, reflected=True)
    __isub__ = operator(arithmetic.sub_)
    __mul__ = operator(arithmetic.mul, op=arithmetic.Mul())
    __rmul__ = operator(arithmetic.mul, reflected=True)
    __imul__ = operator(arithmetic.mul_)
    __truediv__ = operator(division.true_divide, op=division.Div())
    __rtruediv__ = operator(division.true_divide, reflected=True)
    __itruediv__ = operator(division.true_divide_)
    __floordiv__ = operator(division.floor_divide)
    __rfloordiv__ = operator(division.floor_divide, reflected=True)
    __ifloordiv__ = operator(division.floor_divide_)
    __mod__ = operator(division.remainder)
    __rmod__ = operator(division.remainder, reflected=True)
    __imod__ = operator(division.remainder_)
    __pow__ = operator(powers.pow)
    __rpow__ = operator(powers.pow, reflected=True)
    __ipow__ = operator(powers.pow_)
    __and__ = operator(bitwise.bitwise_and)
    __rand__ = operator(bitwise.bitwise_and, reflected=True)
    __iand__ = operator(bitwise.bitwise_and_)
    __or__ = operator(bitwise.bitwise_or)
    __ror__ = operator(bitwise.bitwise_or, reflected=True)
    __ior__ = operator(bitwise.bitwise_or_)
    __xor__ = operator(bitwise.bitwise_xor)
    __rxor__ = operator(bitwise.bitwise_xor, reflected=True)
    __ixor__ = operator(bitwise.bitwise_xor_)
    __lshift__ = operator(bitwise.bitwise_left_shift)
    __rlshift__ = operator(bitwise.bitwise_left_shift, reflected=True)
    __ilshift__ = operator(bitwise.bitwise_left_shift_)
    __rshift__ = operator(bitwise.bitwise_right_shift)
    __rrshift__ = operator(bitwise.bitwise_right_shift, reflected=True)
    __irshift__ = operator(bitwise.bitwise_right_shift_)
    __div__ = operator(division.true_divide)
    __rdiv__ = operator(division.true_divide, reflected=True)
    __idiv__ = operator(division.true_divide_)
    __eq__ = operator(comparison.eq)  # type: ignore[assignment]
    __ne__ = operator(comparison.ne)  # type: ignore[assignment]
    __lt__ = operator(comparison.lt)
    __le__ = operator(comparison.le)
    __gt__ = operator(comparison.gt)
    __ge__ = operator(comparison.ge)
