"""The ops that the package's top level has. ``x as x`` tells type checkers that it is exported."""

from .activation.rectifiers import (
    prelu as prelu,
    relu as relu,
    relu_ as relu_,
    rrelu as rrelu,
    rrelu_ as rrelu_,
    threshold as threshold,
    threshold_ as threshold_,
)
from .activation.shrinkage import hardshrink as hardshrink
from .activation.sigmoidal import (
    sigmoid as sigmoid,
    sigmoid_ as sigmoid_,
    tanh as tanh,
    tanh_ as tanh_,
)
from .activation.smooth import celu as celu, celu_ as celu_, selu as selu, selu_ as selu_
from .convolution.convolve import (
    conv1d as conv1d,
    conv2d as conv2d,
    conv3d as conv3d,
    conv_transpose1d as conv_transpose1d,
    conv_transpose2d as conv_transpose2d,
    conv_transpose3d as conv_transpose3d,
)
from .copying.assign import fill as fill, fill_ as fill_, zero_ as zero_
from .copying.copy import clone as clone
from .copying.view_copies import (
    as_strided_copy as as_strided_copy,
    diagonal_copy as diagonal_copy,
    expand_copy as expand_copy,
    narrow_copy as narrow_copy,
    permute_copy as permute_copy,
    select_copy as select_copy,
    split_copy as split_copy,
    split_with_sizes_copy as split_with_sizes_copy,
    squeeze_copy as squeeze_copy,
    t_copy as t_copy,
    transpose_copy as transpose_copy,
    unbind_copy as unbind_copy,
    unfold_copy as unfold_copy,
    unsqueeze_copy as unsqueeze_copy,
    view_as_complex_copy as view_as_complex_copy,
    view_as_real_copy as view_as_real_copy,
    view_copy as view_copy,
)
from .copying.view_scatter import (
    as_strided_scatter as as_strided_scatter,
    diagonal_scatter as diagonal_scatter,
    select_scatter as select_scatter,
    slice_scatter as slice_scatter,
)
from .creation import ranges as _ranges
from .creation.filled import (
    empty as empty,
    empty_like as empty_like,
    full as full,
    full_like as full_like,
    ones as ones,
    ones_like as ones_like,
    scalar_tensor as scalar_tensor,
    zeros as zeros,
    zeros_like as zeros_like,
)
from .creation.from_data import (
    as_tensor as as_tensor,
    asarray as asarray,
    from_numpy as from_numpy,
    tensor as tensor,
)
from .creation.matrices import (
    eye as eye,
    tril_indices as tril_indices,
    triu_indices as triu_indices,
)
from .creation.ranges import arange as arange, linspace as linspace, logspace as logspace
from .creation.strided import empty_permuted as empty_permuted, empty_strided as empty_strided
from .distance.all_pairs import cdist as cdist, pdist as pdist
from .distance.row_by_row import (
    cosine_similarity as cosine_similarity,
    pairwise_distance as pairwise_distance,
)
from .dropout.top_level import (
    alpha_dropout as alpha_dropout,
    alpha_dropout_ as alpha_dropout_,
    dropout as dropout,
    dropout_ as dropout_,
    feature_alpha_dropout as feature_alpha_dropout,
    feature_alpha_dropout_ as feature_alpha_dropout_,
    feature_dropout as feature_dropout,
    feature_dropout_ as feature_dropout_,
)
from .embedding import embedding as _embedding
from .fft.periodic_windows import (
    bartlett_window as bartlett_window,
    blackman_window as blackman_window,
    hamming_window as hamming_window,
    hann_window as hann_window,
    kaiser_window as kaiser_window,
)
from .fft.short_time import istft as istft, stft as stft
from .indexing.gather import gather as gather, take_along_dim as take_along_dim
from .indexing.index_put import index_put as index_put, index_put_ as index_put_
from .indexing.index_select import index_select as index_select, take as take
from .indexing.masked import masked_scatter as masked_scatter, masked_select as masked_select
from .indexing.nonzero import (
    argwhere as argwhere,
    nonzero as nonzero,
    nonzero_static as nonzero_static,
)
from .indexing.put import put as put, unravel_index as unravel_index
from .indexing.scatter import scatter as scatter, scatter_add as scatter_add
from .indexing.scatter_reduce import index_reduce as index_reduce, scatter_reduce as scatter_reduce
from .indexing.slice_writes import (
    index_add as index_add,
    index_copy as index_copy,
    index_fill as index_fill,
)
from .interop.buffers import frombuffer as frombuffer
from .interop.dlpack import from_dlpack as from_dlpack, to_dlpack as to_dlpack
from .interop.print_options import set_printoptions as set_printoptions
from .linalg.cholesky import cholesky as cholesky
from .linalg.cholesky_solve import (
    cholesky_inverse as cholesky_inverse,
    cholesky_solve as cholesky_solve,
)
from .linalg.householder import geqrf as geqrf, orgqr as orgqr, ormqr as ormqr
from .linalg.inverse import inverse as inverse
from .linalg.log_determinant import logdet as logdet
from .linalg.low_rank import pca_lowrank as pca_lowrank, svd_lowrank as svd_lowrank
from .linalg.lu import lu_unpack as lu_unpack
from .linalg.matrix_exp import matrix_exp as matrix_exp
from .linalg.older_spellings import (
    det as det,
    lu as lu,
    lu_solve as lu_solve,
    qr as qr,
    slogdet as slogdet,
    svd as svd,
    vander as vander,
)
from .linalg.products import chain_matmul as chain_matmul, matrix_power as matrix_power
from .linalg.pseudoinverse import pinverse as pinverse
from .linalg.solve_triangular import triangular_solve as triangular_solve
from .loss.ctc_loss import ctc_loss as ctc_loss
from .loss.top_level import (
    binary_cross_entropy_with_logits as binary_cross_entropy_with_logits,
    cosine_embedding_loss as cosine_embedding_loss,
    hinge_embedding_loss as hinge_embedding_loss,
    kl_div as kl_div,
    margin_ranking_loss as margin_ranking_loss,
    poisson_nll_loss as poisson_nll_loss,
    triplet_margin_loss as triplet_margin_loss,
)
from .normalization import batch_norm as _batch_norm, instance_norm as _instance_norm
from .normalization.group_norm import group_norm as group_norm
from .normalization.layer_norm import layer_norm as layer_norm, rms_norm as rms_norm
from .padding.constant_pad import constant_pad_nd as constant_pad_nd
from .pointwise import complex_numbers as _complex_numbers
from .pointwise.arithmetic import (
    add as add,
    mul as mul,
    multiply as multiply,
    neg as neg,
    neg_ as neg_,
    negative as negative,
    negative_ as negative_,
    positive as positive,
    rsub as rsub,
    sub as sub,
    subtract as subtract,
)
from .pointwise.bitwise import (
    bitwise_and as bitwise_and,
    bitwise_left_shift as bitwise_left_shift,
    bitwise_not as bitwise_not,
    bitwise_or as bitwise_or,
    bitwise_right_shift as bitwise_right_shift,
    bitwise_xor as bitwise_xor,
    logical_and as logical_and,
    logical_not as logical_not,
    logical_or as logical_or,
    logical_xor as logical_xor,
)
from .pointwise.blending import addcdiv as addcdiv, addcmul as addcmul, lerp as lerp
from .pointwise.bounds import (
    clamp as clamp,
    clamp_ as clamp_,
    clamp_max as clamp_max,
    clamp_max_ as clamp_max_,
    clamp_min as clamp_min,
    clamp_min_ as clamp_min_,
    clip as clip,
    clip_ as clip_,
    fmax as fmax,
    fmin as fmin,
    maximum as maximum,
    minimum as minimum,
)
from .pointwise.comparison import (
    eq as eq,
    ge as ge,
    greater as greater,
    greater_equal as greater_equal,
    gt as gt,
    le as le,
    less as less,
    less_equal as less_equal,
    lt as lt,
    ne as ne,
    not_equal as not_equal,
)
from .pointwise.complex_numbers import (
    angle as angle,
    conj_physical as conj_physical,
    conj_physical_ as conj_physical_,
    is_conj as is_conj,
    is_neg as is_neg,
    polar as polar,
    resolve_conj as resolve_conj,
    resolve_neg as resolve_neg,
)
from .pointwise.division import (
    div as div,
    divide as divide,
    floor_divide as floor_divide,
    fmod as fmod,
    gcd as gcd,
    gcd_ as gcd_,
    lcm as lcm,
    lcm_ as lcm_,
    reciprocal as reciprocal,
    reciprocal_ as reciprocal_,
    remainder as remainder,
    true_divide as true_divide,
)
from .pointwise.exponential import (
    exp as exp,
    exp2 as exp2,
    exp2_ as exp2_,
    exp_ as exp_,
    expm1 as expm1,
    expm1_ as expm1_,
    log as log,
    log1p as log1p,
    log1p_ as log1p_,
    log2 as log2,
    log2_ as log2_,
    log10 as log10,
    log10_ as log10_,
    log_ as log_,
    logaddexp as logaddexp,
    logaddexp2 as logaddexp2,
    xlogy as xlogy,
    xlogy_ as xlogy_,
)
from .pointwise.floating_point import (
    frexp as frexp,
    ldexp as ldexp,
    ldexp_ as ldexp_,
    nan_to_num as nan_to_num,
    nan_to_num_ as nan_to_num_,
    nextafter as nextafter,
)
from .pointwise.powers import (
    float_power as float_power,
    hypot as hypot,
    pow as pow,
    rsqrt as rsqrt,
    rsqrt_ as rsqrt_,
    sqrt as sqrt,
    sqrt_ as sqrt_,
    square as square,
    square_ as square_,
)
from .pointwise.predicates import (
    allclose as allclose,
    equal as equal,
    isclose as isclose,
    isfinite as isfinite,
    isinf as isinf,
    isnan as isnan,
    isneginf as isneginf,
    isposinf as isposinf,
    isreal as isreal,
    signbit as signbit,
)
from .pointwise.rounding import (
    ceil as ceil,
    ceil_ as ceil_,
    fix as fix,
    fix_ as fix_,
    floor as floor,
    floor_ as floor_,
    frac as frac,
    frac_ as frac_,
    round as round,
    round_ as round_,
    trunc as trunc,
    trunc_ as trunc_,
)
from .pointwise.selection import masked_fill as masked_fill, where as where
from .pointwise.signs import (
    abs as abs,
    abs_ as abs_,
    absolute as absolute,
    copysign as copysign,
    heaviside as heaviside,
    sgn as sgn,
    sign as sign,
)
from .pointwise.trigonometric import (
    acos as acos,
    acos_ as acos_,
    acosh as acosh,
    acosh_ as acosh_,
    arccos as arccos,
    arccos_ as arccos_,
    arccosh as arccosh,
    arccosh_ as arccosh_,
    arcsin as arcsin,
    arcsin_ as arcsin_,
    arcsinh as arcsinh,
    arcsinh_ as arcsinh_,
    arctan as arctan,
    arctan2 as arctan2,
    arctan_ as arctan_,
    arctanh as arctanh,
    arctanh_ as arctanh_,
    asin as asin,
    asin_ as asin_,
    asinh as asinh,
    asinh_ as asinh_,
    atan as atan,
    atan2 as atan2,
    atan_ as atan_,
    atanh as atanh,
    atanh_ as atanh_,
    cos as cos,
    cos_ as cos_,
    cosh as cosh,
    cosh_ as cosh_,
    deg2rad as deg2rad,
    deg2rad_ as deg2rad_,
    rad2deg as rad2deg,
    rad2deg_ as rad2deg_,
    sin as sin,
    sin_ as sin_,
    sinc as sinc,
    sinc_ as sinc_,
    sinh as sinh,
    sinh_ as sinh_,
    tan as tan,
    tan_ as tan_,
)
from .pooling import adaptive_max as _adaptive_max
from .pooling.adaptive import adaptive_avg_pool1d as adaptive_avg_pool1d
from .pooling.avg_pool import avg_pool1d as avg_pool1d
from .pooling.max_pool import (
    max_pool1d as max_pool1d,
    max_pool1d_with_indices as max_pool1d_with_indices,
    max_pool2d as max_pool2d,
    max_pool3d as max_pool3d,
)
from .products import fixed_rank as _fixed_rank
from .products.added import (
    addbmm as addbmm,
    addmm as addmm,
    addmv as addmv,
    addmv_ as addmv_,
    addr as addr,
    baddbmm as baddbmm,
)
from .products.einsum import einsum as einsum
from .products.fixed_rank import (
    bmm as bmm,
    dot as dot,
    mm as mm,
    mv as mv,
    outer as outer,
    vdot as vdot,
)
from .products.matmul import matmul as matmul
from .products.tensor_products import (
    bilinear as bilinear,
    cross as cross,
    inner as inner,
    kron as kron,
    tensordot as tensordot,
)
from .properties.geometry import (
    get_device as get_device,
    is_complex as is_complex,
    is_floating_point as is_floating_point,
    is_same_size as is_same_size,
    is_signed as is_signed,
    numel as numel,
)
from .properties.history_functions import detach as detach, detach_ as detach_
from .properties.python_values import is_nonzero as is_nonzero
from .quantized.conversion import (
    dequantize as dequantize,
    int_repr as int_repr,
    quantize_per_channel as quantize_per_channel,
    quantize_per_tensor as quantize_per_tensor,
)
from .quantized.parameters import (
    q_per_channel_axis as q_per_channel_axis,
    q_per_channel_scales as q_per_channel_scales,
    q_per_channel_zero_points as q_per_channel_zero_points,
    q_scale as q_scale,
    q_zero_point as q_zero_point,
)
from .quantized.qscheme import (
    per_channel_affine as per_channel_affine,
    per_channel_affine_float_qparams as per_channel_affine_float_qparams,
    per_channel_symmetric as per_channel_symmetric,
    per_tensor_affine as per_tensor_affine,
    per_tensor_symmetric as per_tensor_symmetric,
    qscheme as qscheme,
)
from .random.counts import binomial as binomial, poisson as poisson
from .random.discrete import bernoulli as bernoulli
from .random.factories import (
    normal as normal,
    rand as rand,
    rand_like as rand_like,
    randint as randint,
    randint_like as randint_like,
    randn as randn,
    randn_like as randn_like,
    randperm as randperm,
)
from .random.gamma_slope import _standard_gamma_grad as _standard_gamma_grad
from .random.generator import Generator as Generator
from .random.multinomial import multinomial as multinomial
from .random.seeding import (
    default_generator as default_generator,
    get_rng_state as get_rng_state,
    initial_seed as initial_seed,
    manual_seed as manual_seed,
    seed as seed,
    set_rng_state as set_rng_state,
)
from .random.standard_gamma import (
    _sample_dirichlet as _sample_dirichlet,
    _standard_gamma as _standard_gamma,
)
from .reduction import trapezoid as _trapezoid
from .reduction.arg_extreme import argmax as argmax, argmin as argmin
from .reduction.covariance import corrcoef as corrcoef, cov as cov
from .reduction.cumprod import cumprod as cumprod
from .reduction.cumsum import cumsum as cumsum
from .reduction.differences import diff as diff, gradient as gradient
from .reduction.extreme import amax as amax, amin as amin, aminmax as aminmax
from .reduction.extreme_along import max as max, min as min
from .reduction.hash_tensor import hash_tensor as hash_tensor
from .reduction.logcumsumexp import logcumsumexp as logcumsumexp
from .reduction.logsumexp import logsumexp as logsumexp
from .reduction.norms import dist as dist, norm as norm, renorm as renorm
from .reduction.partial_sums import nanmean as nanmean, nansum as nansum, trace as trace
from .reduction.prod import prod as prod
from .reduction.running_extreme import cummax as cummax, cummin as cummin
from .reduction.sum import mean as mean, sum as sum
from .reduction.trapezoid import (
    cumulative_trapezoid as cumulative_trapezoid,
    trapezoid as trapezoid,
)
from .reduction.truth import all as all, any as any, count_nonzero as count_nonzero
from .reduction.variance import std as std, std_mean as std_mean, var as var, var_mean as var_mean
from .resampling import grid_sample as _grid_sample
from .resampling.grid_sample import grid_sampler as grid_sampler
from .resampling.shuffle import (
    channel_shuffle as channel_shuffle,
    native_channel_shuffle as native_channel_shuffle,
    pixel_shuffle as pixel_shuffle,
    pixel_unshuffle as pixel_unshuffle,
)
from .shaping import cat as _cat, stacks as _stacks
from .shaping.cat import cat as cat
from .shaping.diag import diag as diag, diag_embed as diag_embed, diagflat as diagflat
from .shaping.flip import flip as flip, fliplr as fliplr, flipud as flipud, rot90 as rot90
from .shaping.grids import (
    cartesian_prod as cartesian_prod,
    combinations as combinations,
    meshgrid as meshgrid,
)
from .shaping.repeat import repeat_interleave as repeat_interleave, tile as tile
from .shaping.roll import roll as roll
from .shaping.stack import stack as stack
from .shaping.stacks import (
    block_diag as block_diag,
    column_stack as column_stack,
    dstack as dstack,
    hstack as hstack,
    vstack as vstack,
)
from .shaping.triangle import tril as tril, triu as triu
from .softmax.log_softmax import log_softmax as log_softmax
from .softmax.softmax import softmax as softmax
from .sorting.bincount import bincount as bincount
from .sorting.histogram import histc as histc, histogram as histogram, histogramdd as histogramdd
from .sorting.isin import isin as isin
from .sorting.quantile import nanquantile as nanquantile, quantile as quantile
from .sorting.search import bucketize as bucketize, searchsorted as searchsorted
from .sorting.selection import (
    kthvalue as kthvalue,
    median as median,
    mode as mode,
    nanmedian as nanmedian,
)
from .sorting.sort import argsort as argsort, msort as msort, sort as sort, topk as topk
from .sorting.unique import unique as unique, unique_consecutive as unique_consecutive
from .sparse.assemble import sparse_coo_tensor as sparse_coo_tensor
from .sparse.compressed import (
    sparse_compressed_tensor as sparse_compressed_tensor,
    sparse_csc_tensor as sparse_csc_tensor,
    sparse_csr_tensor as sparse_csr_tensor,
)
from .sparse.sparse_product import spmm as spmm
from .special.cylindrical import i0 as i0, i0_ as i0_
from .special.gamma import (
    digamma as digamma,
    igamma as igamma,
    igammac as igammac,
    lgamma as lgamma,
    mvlgamma as mvlgamma,
    polygamma as polygamma,
)
from .special.gaussian import (
    erf as erf,
    erf_ as erf_,
    erfc as erfc,
    erfc_ as erfc_,
    erfinv as erfinv,
)
from .special.information import logit as logit, logit_ as logit_
from .storages.access import is_storage as is_storage
from .storages.mapped_files import from_file as from_file, tensors_from_file as tensors_from_file
from .storages.storage_type import (
    BFloat16Storage as BFloat16Storage,
    BoolStorage as BoolStorage,
    ByteStorage as ByteStorage,
    CharStorage as CharStorage,
    ComplexDoubleStorage as ComplexDoubleStorage,
    ComplexFloatStorage as ComplexFloatStorage,
    DoubleStorage as DoubleStorage,
    FloatStorage as FloatStorage,
    HalfStorage as HalfStorage,
    IntStorage as IntStorage,
    LongStorage as LongStorage,
    QInt8Storage as QInt8Storage,
    QInt32Storage as QInt32Storage,
    QUInt8Storage as QUInt8Storage,
    ShortStorage as ShortStorage,
)
from .storages.tensor_type import (
    DTYPE_TO_CLASS as DTYPE_TO_CLASS,
    TENSOR_TYPE_CLASSES as TENSOR_TYPE_CLASSES,
    BFloat16Tensor as BFloat16Tensor,
    BoolTensor as BoolTensor,
    ByteTensor as ByteTensor,
    CharTensor as CharTensor,
    DoubleTensor as DoubleTensor,
    FloatTensor as FloatTensor,
    HalfTensor as HalfTensor,
    IntTensor as IntTensor,
    LongTensor as LongTensor,
    ShortTensor as ShortTensor,
    set_default_tensor_type as set_default_tensor_type,
)
from .storages.typed_storage import TypedStorage as TypedStorage
from .storages.untyped_storage import UntypedStorage as UntypedStorage
from .views import permute as _permute
from .views.as_strided import as_strided as as_strided
from .views.at_least import (
    atleast_1d as atleast_1d,
    atleast_2d as atleast_2d,
    atleast_3d as atleast_3d,
)
from .views.diagonal import diagonal as diagonal
from .views.expand import (
    broadcast_shapes as broadcast_shapes,
    broadcast_tensors as broadcast_tensors,
    broadcast_to as broadcast_to,
)
from .views.in_place import as_strided_ as as_strided_, resize_as_ as resize_as_
from .views.permute import (
    adjoint as adjoint,
    movedim as movedim,
    permute as permute,
    swapaxes as swapaxes,
    t as t,
    transpose as transpose,
)
from .views.reshape import (
    flatten as flatten,
    ravel as ravel,
    reshape as reshape,
    squeeze as squeeze,
    unflatten as unflatten,
    unsqueeze as unsqueeze,
)
from .views.sections import (
    dsplit as dsplit,
    hsplit as hsplit,
    tensor_split as tensor_split,
    unsafe_chunk as unsafe_chunk,
    unsafe_split as unsafe_split,
    unsafe_split_with_sizes as unsafe_split_with_sizes,
    vsplit as vsplit,
)
from .views.slice import (
    chunk as chunk,
    narrow as narrow,
    select as select,
    split as split,
    split_with_sizes as split_with_sizes,
    unbind as unbind,
)
from .views.view_as_complex import view_as_complex as view_as_complex
from .views.view_as_real import imag as imag, real as real, view_as_real as view_as_real

adaptive_max_pool1d = _adaptive_max.adaptive_max_pool1d_with_indices
affine_grid_generator = _grid_sample.affine_grid
batch_norm = _batch_norm.batch_norm_by_position
complex = _complex_numbers.make_complex
concat = _cat.cat
concatenate = _cat.cat
conj = _complex_numbers.conjugate
embedding = _embedding.embedding_of
ger = _fixed_rank.outer
instance_norm = _instance_norm.instance_norm_by_position
moveaxis = _permute.movedim
range = _ranges.closed_range
row_stack = _stacks.vstack
swapdims = _permute.transpose
trapz = _trapezoid.trapezoid
