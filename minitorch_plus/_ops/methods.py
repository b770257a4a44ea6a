"""The table of ``Tensor``'s methods, by family. Each is a function that takes the tensor first."""

from .._core import dtypes
from .._dispatch import Methods
from . import exports
from .attribute import attribute
from .copying import assign, copy, view_scatter
from .creation import filled, from_data, strided
from .indexing import (
    masked,
    put as indexing_put,
    scatter as indexing_scatter,
    scatter_reduce as indexing_scatter_reduce,
    slice_writes,
    subscript,
)
from .interop import dlpack, duplication, gpu_arrays, printing
from .pointwise import (
    arithmetic,
    bitwise,
    blending,
    comparison,
    complex_numbers,
    division,
    floating_point,
    powers,
    selection,
    signs,
    trigonometric,
)
from .pointwise.operators import operator
from .products import added
from .properties import geometry, python_values
from .quantized import moving, parameters
from .random import continuous, discrete
from .reduction import cumprod as reduction_cumprod, cumsum as reduction_cumsum, norms
from .shaping import repeat as shaping_repeat, triangle
from .sparse import (
    coalesce as sparse_coalesce,
    entries,
    selection as sparse_selection,
    to_dense as sparse_to_dense,
    to_sparse as sparse_to_sparse,
)
from .special import gamma, gaussian
from .storages import access, pinning, sharing, tensor_type
from .views import (
    expand as views_expand,
    in_place,
    permute as views_permute,
    reshape as views_reshape,
    slice,
    unfold as views_unfold,
)


class OpMethods(Methods):
    __slots__ = ()

    # Activation
    relu = exports.relu
    relu_ = exports.relu_
    prelu = exports.prelu
    hardshrink = exports.hardshrink
    sigmoid = exports.sigmoid
    sigmoid_ = exports.sigmoid_
    tanh = exports.tanh
    tanh_ = exports.tanh_

    # Creation
    new_empty = filled.new_empty
    new_full = filled.new_full
    new_ones = filled.new_ones
    new_zeros = filled.new_zeros
    new_tensor = from_data.new_tensor
    new_empty_strided = strided.new_empty_strided
    new = from_data.new

    # Fft
    istft = exports.istft
    stft = exports.stft

    # Indexing
    __getitem__ = subscript.getitem
    __delitem__ = subscript.delitem
    __setitem__ = subscript.setitem
    index_put = exports.index_put
    index_put_ = exports.index_put_
    gather = exports.gather
    take_along_dim = exports.take_along_dim
    scatter = exports.scatter
    scatter_add = exports.scatter_add
    scatter_ = indexing_scatter.scatter_
    scatter_add_ = indexing_scatter.scatter_add_
    index_select = exports.index_select
    take = exports.take
    index_add = exports.index_add
    index_copy = exports.index_copy
    index_fill = exports.index_fill
    index_add_ = slice_writes.index_add_
    index_copy_ = slice_writes.index_copy_
    index_fill_ = slice_writes.index_fill_
    nonzero = exports.nonzero
    argwhere = exports.argwhere
    nonzero_static = exports.nonzero_static
    masked_select = exports.masked_select
    masked_scatter = exports.masked_scatter
    masked_scatter_ = masked.masked_scatter_
    scatter_reduce = exports.scatter_reduce
    index_reduce = exports.index_reduce
    scatter_reduce_ = indexing_scatter_reduce.scatter_reduce_
    index_reduce_ = indexing_scatter_reduce.index_reduce_
    put = exports.put
    put_ = indexing_put.put_

    # Interop
    __repr__ = printing.describe
    __copy__ = duplication.shallow_copy
    __deepcopy__ = duplication.deep_copy
    __reduce_ex__ = duplication.reduce_for_pickle
    __setstate__ = duplication.set_state
    __dlpack__ = dlpack.export
    __dlpack_device__ = dlpack.device_code
    __cuda_array_interface__ = attribute(gpu_arrays.cuda_array_interface)

    # Linalg
    cholesky = exports.cholesky
    cholesky_inverse = exports.cholesky_inverse
    cholesky_solve = exports.cholesky_solve
    det = exports.det
    geqrf = exports.geqrf
    inverse = exports.inverse
    logdet = exports.logdet
    lu = exports.lu
    lu_solve = exports.lu_solve
    matrix_exp = exports.matrix_exp
    matrix_power = exports.matrix_power
    orgqr = exports.orgqr
    ormqr = exports.ormqr
    pinverse = exports.pinverse
    qr = exports.qr
    slogdet = exports.slogdet
    svd = exports.svd
    triangular_solve = exports.triangular_solve

    # Pointwise
    add = exports.add
    sub = exports.sub
    positive = exports.positive
    add_ = arithmetic.add_
    sub_ = arithmetic.sub_
    mul = exports.mul
    mul_ = arithmetic.mul_
    neg = exports.neg
    neg_ = exports.neg_
    subtract = exports.subtract
    subtract_ = arithmetic.subtract_
    multiply = exports.multiply
    multiply_ = arithmetic.multiply_
    negative = exports.negative
    negative_ = exports.negative_
    logical_and = exports.logical_and
    logical_and_ = bitwise.logical_and_
    logical_or = exports.logical_or
    logical_or_ = bitwise.logical_or_
    logical_xor = exports.logical_xor
    logical_xor_ = bitwise.logical_xor_
    logical_not = exports.logical_not
    logical_not_ = bitwise.logical_not_
    bitwise_and = exports.bitwise_and
    bitwise_and_ = bitwise.bitwise_and_
    bitwise_or = exports.bitwise_or
    bitwise_or_ = bitwise.bitwise_or_
    bitwise_xor = exports.bitwise_xor
    bitwise_xor_ = bitwise.bitwise_xor_
    bitwise_not = exports.bitwise_not
    bitwise_not_ = bitwise.bitwise_not_
    bitwise_left_shift = exports.bitwise_left_shift
    bitwise_left_shift_ = bitwise.bitwise_left_shift_
    bitwise_right_shift = exports.bitwise_right_shift
    bitwise_right_shift_ = bitwise.bitwise_right_shift_
    lerp = exports.lerp
    addcmul = exports.addcmul
    addcdiv = exports.addcdiv
    lerp_ = blending.lerp_
    addcmul_ = blending.addcmul_
    addcdiv_ = blending.addcdiv_
    clamp = exports.clamp
    clamp_min = exports.clamp_min
    clamp_max = exports.clamp_max
    clamp_ = exports.clamp_
    clamp_min_ = exports.clamp_min_
    clamp_max_ = exports.clamp_max_
    clip = exports.clip
    clip_ = exports.clip_
    maximum = exports.maximum
    minimum = exports.minimum
    fmax = exports.fmax
    fmin = exports.fmin
    eq = exports.eq
    eq_ = comparison.eq_
    ne = exports.ne
    ne_ = comparison.ne_
    lt = exports.lt
    lt_ = comparison.lt_
    le = exports.le
    le_ = comparison.le_
    gt = exports.gt
    gt_ = comparison.gt_
    ge = exports.ge
    ge_ = comparison.ge_
    not_equal = exports.not_equal
    not_equal_ = comparison.not_equal_
    less = exports.less
    less_ = comparison.less_
    less_equal = exports.less_equal
    less_equal_ = comparison.less_equal_
    greater = exports.greater
    greater_ = comparison.greater_
    greater_equal = exports.greater_equal
    greater_equal_ = comparison.greater_equal_
    conj_physical = exports.conj_physical
    conj = complex_numbers.conjugate
    is_conj = exports.is_conj
    is_neg = exports.is_neg
    resolve_conj = exports.resolve_conj
    resolve_neg = exports.resolve_neg
    conj_physical_ = exports.conj_physical_
    angle = exports.angle
    div = exports.div
    div_ = division.div_
    divide = exports.divide
    divide_ = division.divide_
    true_divide = exports.true_divide
    true_divide_ = division.true_divide_
    floor_divide = exports.floor_divide
    floor_divide_ = division.floor_divide_
    remainder = exports.remainder
    remainder_ = division.remainder_
    fmod = exports.fmod
    fmod_ = division.fmod_
    reciprocal = exports.reciprocal
    reciprocal_ = exports.reciprocal_
    gcd = exports.gcd
    gcd_ = exports.gcd_
    lcm = exports.lcm
    lcm_ = exports.lcm_
    exp = exports.exp
    exp_ = exports.exp_
    exp2 = exports.exp2
    exp2_ = exports.exp2_
    expm1 = exports.expm1
    expm1_ = exports.expm1_
    log = exports.log
    log_ = exports.log_
    log2 = exports.log2
    log2_ = exports.log2_
    log10 = exports.log10
    log10_ = exports.log10_
    log1p = exports.log1p
    log1p_ = exports.log1p_
    logaddexp = exports.logaddexp
    logaddexp2 = exports.logaddexp2
    xlogy = exports.xlogy
    xlogy_ = exports.xlogy_
    nan_to_num = exports.nan_to_num
    frexp = exports.frexp
    ldexp = exports.ldexp
    nan_to_num_ = exports.nan_to_num_
    ldexp_ = exports.ldexp_
    nextafter = exports.nextafter
    nextafter_ = floating_point.nextafter_
    pow = exports.pow
    square = exports.square
    float_power = exports.float_power
    pow_ = powers.pow_
    square_ = exports.square_
    float_power_ = powers.float_power_
    sqrt = exports.sqrt
    sqrt_ = exports.sqrt_
    rsqrt = exports.rsqrt
    rsqrt_ = exports.rsqrt_
    hypot = exports.hypot
    hypot_ = powers.hypot_
    isclose = exports.isclose
    allclose = exports.allclose
    equal = exports.equal
    isnan = exports.isnan
    isinf = exports.isinf
    isfinite = exports.isfinite
    isposinf = exports.isposinf
    isneginf = exports.isneginf
    isreal = exports.isreal
    signbit = exports.signbit
    round = exports.round
    round_ = exports.round_
    floor = exports.floor
    floor_ = exports.floor_
    ceil = exports.ceil
    ceil_ = exports.ceil_
    trunc = exports.trunc
    trunc_ = exports.trunc_
    fix = exports.fix
    fix_ = exports.fix_
    frac = exports.frac
    frac_ = exports.frac_
    where = selection.where_method
    masked_fill = exports.masked_fill
    masked_fill_ = selection.masked_fill_
    abs = exports.abs
    sgn = exports.sgn
    heaviside = exports.heaviside
    abs_ = exports.abs_
    sgn_ = signs.sgn_
    heaviside_ = signs.heaviside_
    absolute = exports.absolute
    absolute_ = signs.absolute_
    sign = exports.sign
    sign_ = signs.sign_
    copysign = exports.copysign
    copysign_ = signs.copysign_
    sin = exports.sin
    sin_ = exports.sin_
    cos = exports.cos
    cos_ = exports.cos_
    tan = exports.tan
    tan_ = exports.tan_
    sinh = exports.sinh
    sinh_ = exports.sinh_
    cosh = exports.cosh
    cosh_ = exports.cosh_
    sinc = exports.sinc
    sinc_ = exports.sinc_
    deg2rad = exports.deg2rad
    deg2rad_ = exports.deg2rad_
    rad2deg = exports.rad2deg
    rad2deg_ = exports.rad2deg_
    asin = exports.asin
    asin_ = exports.asin_
    arcsin = exports.arcsin
    arcsin_ = exports.arcsin_
    acos = exports.acos
    acos_ = exports.acos_
    arccos = exports.arccos
    arccos_ = exports.arccos_
    atan = exports.atan
    atan_ = exports.atan_
    arctan = exports.arctan
    arctan_ = exports.arctan_
    atan2 = exports.atan2
    atan2_ = trigonometric.atan2_
    arctan2 = exports.arctan2
    arctan2_ = trigonometric.arctan2_
    asinh = exports.asinh
    asinh_ = exports.asinh_
    arcsinh = exports.arcsinh
    arcsinh_ = exports.arcsinh_
    acosh = exports.acosh
    acosh_ = exports.acosh_
    arccosh = exports.arccosh
    arccosh_ = exports.arccosh_
    atanh = exports.atanh
    atanh_ = exports.atanh_
    arctanh = exports.arctanh
    arctanh_ = exports.arctanh_
    __neg__ = exports.neg
    __pos__ = exports.positive
    __abs__ = exports.abs
    __invert__ = exports.bitwise_not
    __add__ = operator(exports.add, op=arithmetic.Add())
    __radd__ = operator(exports.add, reflected=True)
    __iadd__ = operator(arithmetic.add_)
    __sub__ = operator(exports.sub)
    __rsub__ = operator(exports.sub, reflected=True)
    __isub__ = operator(arithmetic.sub_)
    __mul__ = operator(exports.mul, op=arithmetic.Mul())
    __rmul__ = operator(exports.mul, reflected=True)
    __imul__ = operator(arithmetic.mul_)
    __truediv__ = operator(exports.true_divide, op=division.Div())
    __rtruediv__ = operator(exports.true_divide, reflected=True)
    __itruediv__ = operator(division.true_divide_)
    __floordiv__ = operator(exports.floor_divide)
    __rfloordiv__ = operator(exports.floor_divide, reflected=True)
    __ifloordiv__ = operator(division.floor_divide_)
    __mod__ = operator(exports.remainder)
    __rmod__ = operator(exports.remainder, reflected=True)
    __imod__ = operator(division.remainder_)
    __pow__ = operator(exports.pow)
    __rpow__ = operator(exports.pow, reflected=True)
    __ipow__ = operator(powers.pow_)
    __and__ = operator(exports.bitwise_and)
    __rand__ = operator(exports.bitwise_and, reflected=True)
    __iand__ = operator(bitwise.bitwise_and_)
    __or__ = operator(exports.bitwise_or)
    __ror__ = operator(exports.bitwise_or, reflected=True)
    __ior__ = operator(bitwise.bitwise_or_)
    __xor__ = operator(exports.bitwise_xor)
    __rxor__ = operator(exports.bitwise_xor, reflected=True)
    __ixor__ = operator(bitwise.bitwise_xor_)
    __lshift__ = operator(exports.bitwise_left_shift)
    __rlshift__ = operator(exports.bitwise_left_shift, reflected=True)
    __ilshift__ = operator(bitwise.bitwise_left_shift_)
    __rshift__ = operator(exports.bitwise_right_shift)
    __rrshift__ = operator(exports.bitwise_right_shift, reflected=True)
    __irshift__ = operator(bitwise.bitwise_right_shift_)
    __div__ = operator(exports.true_divide)
    __rdiv__ = operator(exports.true_divide, reflected=True)
    __idiv__ = operator(division.true_divide_)
    __eq__ = operator(exports.eq)  # type: ignore[assignment]
    __ne__ = operator(exports.ne)  # type: ignore[assignment]
    __lt__ = operator(exports.lt)
    __le__ = operator(exports.le)
    __gt__ = operator(exports.gt)
    __ge__ = operator(exports.ge)

    # Products
    __matmul__ = operator(exports.matmul)
    __rmatmul__ = operator(exports.matmul, reflected=True)
    addbmm = exports.addbmm
    addbmm_ = added.addbmm_
    addmm = exports.addmm
    addmm_ = added.addmm_
    addmv = exports.addmv
    addmv_ = exports.addmv_
    addr = exports.addr
    addr_ = added.addr_
    baddbmm = exports.baddbmm
    baddbmm_ = added.baddbmm_
    bmm = exports.bmm
    cross = exports.cross
    dot = exports.dot
    ger = exports.outer
    inner = exports.inner
    kron = exports.kron
    matmul = exports.matmul
    mm = exports.mm
    mv = exports.mv
    outer = exports.outer
    vdot = exports.vdot

    # Properties
    # Scripts ask about kinds of tensor that don't exist here.
    is_mps = is_xpu = is_xla = is_mkldnn = is_nested = False
    is_meta = attribute(geometry.is_meta)
    is_sparse = attribute(entries.is_coo)
    is_sparse_csr = attribute(entries.is_csr)
    shape = attribute(geometry.shape)
    ndim = attribute(geometry.dim)
    itemsize = attribute(geometry.element_size)
    nbytes = attribute(geometry.nbytes)
    dim = ndimension = geometry.dim
    numel = nelement = exports.numel
    size = geometry.size
    stride = geometry.stride
    storage_offset = geometry.storage_offset
    data_ptr = geometry.data_ptr
    element_size = geometry.element_size
    is_floating_point = exports.is_floating_point
    is_complex = exports.is_complex
    is_signed = exports.is_signed
    is_same_size = exports.is_same_size
    is_set_to = geometry.is_set_to
    get_device = exports.get_device
    names = attribute(geometry.names)
    is_nonzero = exports.is_nonzero
    apply_ = python_values.apply_
    map_ = python_values.map_
    map2_ = python_values.map2_
    item = python_values.item
    tolist = python_values.tolist
    numpy = python_values.numpy
    __len__ = geometry.length
    __array__ = python_values.as_array
    __array_wrap__ = python_values.wrap_numpy_result
    __bool__ = exports.is_nonzero
    __contains__ = python_values.contains
    __reversed__ = python_values.reverse
    __int__ = python_values.to_int
    __float__ = python_values.to_float
    __complex__ = python_values.to_complex
    __index__ = python_values.to_index
    __format__ = python_values.formatted

    # Quantized
    is_quantized = attribute(parameters.is_quantized)
    dequantize = exports.dequantize
    int_repr = exports.int_repr
    qscheme = parameters.qscheme
    q_scale = exports.q_scale
    q_zero_point = exports.q_zero_point
    q_per_channel_scales = exports.q_per_channel_scales
    q_per_channel_zero_points = exports.q_per_channel_zero_points
    q_per_channel_axis = exports.q_per_channel_axis
    _apply_quantized = moving.apply_quantized

    # Random
    bernoulli = exports.bernoulli
    bernoulli_ = discrete.bernoulli_
    cauchy_ = continuous.cauchy_
    exponential_ = continuous.exponential_
    geometric_ = discrete.geometric_
    log_normal_ = continuous.log_normal_
    multinomial = exports.multinomial
    normal_ = continuous.normal_
    random_ = discrete.random_
    uniform_ = continuous.uniform_

    # Reduction
    all = exports.all
    amax = exports.amax
    amin = exports.amin
    aminmax = exports.aminmax
    any = exports.any
    argmax = exports.argmax
    argmin = exports.argmin
    corrcoef = exports.corrcoef
    count_nonzero = exports.count_nonzero
    cov = exports.cov
    cummax = exports.cummax
    cummin = exports.cummin
    cumprod = exports.cumprod
    cumsum = exports.cumsum
    diff = exports.diff
    dist = exports.dist
    hash_tensor = exports.hash_tensor
    logcumsumexp = exports.logcumsumexp
    logsumexp = exports.logsumexp
    max = exports.max
    mean = exports.mean
    min = exports.min
    nanmean = exports.nanmean
    nansum = exports.nansum
    prod = exports.prod
    renorm = exports.renorm
    std = exports.std
    sum = exports.sum
    trace = exports.trace
    var = exports.var
    cumprod_ = reduction_cumprod.cumprod_
    cumsum_ = reduction_cumsum.cumsum_
    norm = norms.norm_method
    renorm_ = norms.renorm_

    # Shaping
    flip = exports.flip
    fliplr = exports.fliplr
    flipud = exports.flipud
    rot90 = exports.rot90
    roll = exports.roll
    repeat = shaping_repeat.repeat
    tile = exports.tile
    repeat_interleave = exports.repeat_interleave
    tril = exports.tril
    triu = exports.triu
    tril_ = triangle.tril_
    triu_ = triangle.triu_
    diag = exports.diag
    diag_embed = exports.diag_embed
    diagflat = exports.diagflat

    # Softmax
    log_softmax = exports.log_softmax
    softmax = exports.softmax

    # Sorting
    sort = exports.sort
    argsort = exports.argsort
    msort = exports.msort
    topk = exports.topk
    kthvalue = exports.kthvalue
    mode = exports.mode
    median = exports.median
    nanmedian = exports.nanmedian
    quantile = exports.quantile
    nanquantile = exports.nanquantile
    unique = exports.unique
    unique_consecutive = exports.unique_consecutive
    bincount = exports.bincount
    histc = exports.histc
    histogram = exports.histogram

    # Sparse
    _coalesced_ = entries.declare_coalesced
    _indices = entries.raw_indices
    _values = entries.raw_values
    _join_sparse = sparse_selection.joined
    _nnz = entries.entry_count
    coalesce = sparse_coalesce.coalesce
    ccol_indices = entries.ccol_indices
    col_indices = entries.col_indices
    crow_indices = entries.crow_indices
    dense_dim = entries.dense_dim
    indices = entries.indices
    is_coalesced = entries.is_coalesced
    row_indices = entries.row_indices
    sparse_dim = entries.sparse_dim
    sparse_mask = entries.sparse_mask
    to_dense = sparse_to_dense.to_dense
    to_sparse = to_sparse_coo = sparse_to_sparse.to_sparse
    to_sparse_csc = sparse_to_sparse.to_sparse_csc
    to_sparse_csr = sparse_to_sparse.to_sparse_csr
    values = entries.values

    # Special
    i0 = exports.i0
    i0_ = exports.i0_
    polygamma = gamma.polygamma_method
    polygamma_ = gamma.polygamma_
    mvlgamma = exports.mvlgamma
    mvlgamma_ = gamma.mvlgamma_
    lgamma = exports.lgamma
    lgamma_ = gamma.lgamma_
    digamma = exports.digamma
    digamma_ = gamma.digamma_
    igamma = exports.igamma
    igamma_ = gamma.igamma_
    igammac = exports.igammac
    igammac_ = gamma.igammac_
    erf = exports.erf
    erf_ = exports.erf_
    erfc = exports.erfc
    erfc_ = exports.erfc_
    erfinv = exports.erfinv
    erfinv_ = gaussian.erfinv_
    logit = exports.logit
    logit_ = exports.logit_

    # Storages
    untyped_storage = access.untyped_storage
    storage = access.storage
    set_ = access.set_
    is_pinned = access.is_pinned
    pin_memory = pinning.pin_memory
    record_stream = gpu_arrays.record_stream
    share_memory_ = sharing.share_memory_
    is_shared = sharing.is_shared
    type = tensor_type.tensor_type

    # Views
    T = attribute(views_permute.reverse_dims)
    mT = attribute(views_permute.transpose_matrices)
    H = attribute(views_permute.hermitian)
    mH = attribute(exports.adjoint)
    real = attribute(exports.real, writable=True)
    imag = attribute(exports.imag, writable=True)
    split = slice.split_method
    _view_as_complex = exports.view_as_complex
    adjoint = exports.adjoint
    as_strided = exports.as_strided
    broadcast_to = exports.broadcast_to
    chunk = exports.chunk
    expand = views_expand.expand
    expand_as = views_expand.expand_as
    flatten = exports.flatten
    narrow = exports.narrow
    permute = exports.permute
    reshape = exports.reshape
    reshape_as = views_reshape.reshape_as
    select = exports.select
    split_with_sizes = exports.split_with_sizes
    squeeze = exports.squeeze
    sum_to_size = views_expand.sum_to_size
    t = exports.t
    transpose = exports.transpose
    unbind = exports.unbind
    unflatten = exports.unflatten
    unsqueeze = exports.unsqueeze
    view = views_reshape.view
    view_as = views_reshape.view_as
    diagonal = exports.diagonal
    unfold = views_unfold.unfold
    movedim = exports.movedim
    moveaxis = exports.movedim
    swapaxes = exports.swapaxes
    swapdims = exports.transpose
    ravel = exports.ravel
    tensor_split = exports.tensor_split
    hsplit = exports.hsplit
    vsplit = exports.vsplit
    dsplit = exports.dsplit
    as_strided_ = exports.as_strided_
    squeeze_ = in_place.squeeze_
    swapaxes_ = in_place.swapaxes_
    swapdims_ = in_place.transpose_
    t_ = in_place.t_
    transpose_ = in_place.transpose_
    unsqueeze_ = in_place.unsqueeze_
    resize_ = in_place.resize_
    resize_as_ = exports.resize_as_
    unsafe_chunk = exports.unsafe_chunk
    unsafe_split = exports.unsafe_split
    unsafe_split_with_sizes = exports.unsafe_split_with_sizes

    # Copying
    dim_order = copy.dim_order
    clone = exports.clone
    contiguous = copy.contiguous
    is_contiguous = copy.is_contiguous
    to = copy.to
    type_as = copy.type_as
    cpu = copy.cpu
    cuda = copy.cuda
    copy_ = assign.copy_
    fill_ = exports.fill_
    zero_ = exports.zero_
    bool = copy.cast_method("bool", dtypes.bool_)
    byte = copy.cast_method("byte", dtypes.uint8)
    char = copy.cast_method("char", dtypes.int8)
    short = copy.cast_method("short", dtypes.int16)
    int = copy.cast_method("int", dtypes.int32)
    long = copy.cast_method("long", dtypes.int64)
    half = copy.cast_method("half", dtypes.float16)
    bfloat16 = copy.cast_method("bfloat16", dtypes.bfloat16)
    float = copy.cast_method("float", dtypes.float32)
    double = copy.cast_method("double", dtypes.float64)
    chalf = copy.cast_method("chalf", dtypes.complex32)
    cfloat = copy.cast_method("cfloat", dtypes.complex64)
    cdouble = copy.cast_method("cdouble", dtypes.complex128)
    select_scatter = exports.select_scatter
    slice_scatter = exports.slice_scatter
    diagonal_scatter = exports.diagonal_scatter
    as_strided_scatter = exports.as_strided_scatter
    fill_diagonal_ = view_scatter.fill_diagonal_
    narrow_copy = exports.narrow_copy
