"""The element-wise methods and operators of ``Tensor``."""

from . import arithmetic, comparison, exponential
from .operators import operator


class PointwiseMethods:
    __slots__ = ()

    add = arithmetic.add
    add_ = arithmetic.add_
    sub = arithmetic.sub
    sub_ = arithmetic.sub_
    mul = arithmetic.mul
    mul_ = arithmetic.mul_
    true_divide = arithmetic.true_divide
    true_divide_ = arithmetic.true_divide_
    neg = arithmetic.neg
    neg_ = arithmetic.neg_
    conj_physical = arithmetic.conj_physical
    conj_physical_ = arithmetic.conj_physical_
    conj = arithmetic.conjugate
    exp = exponential.exp
    exp_ = exponential.exp_
    log = exponential.log
    log_ = exponential.log_
    sqrt = exponential.sqrt
    sqrt_ = exponential.sqrt_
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

    __neg__ = arithmetic.neg
    __add__ = operator(arithmetic.add)
    __radd__ = operator(arithmetic.add, reflected=True)
    __iadd__ = operator(arithmetic.add_)
    __sub__ = operator(arithmetic.sub)
    __rsub__ = operator(arithmetic.sub, reflected=True)
    __isub__ = operator(arithmetic.sub_)
    __mul__ = operator(arithmetic.mul)
    __rmul__ = operator(arithmetic.mul, reflected=True)
    __imul__ = operator(arithmetic.mul_)
    __truediv__ = operator(arithmetic.true_divide)
    __rtruediv__ = operator(arithmetic.true_divide, reflected=True)
    __itruediv__ = operator(arithmetic.true_divide_)
    __eq__ = operator(comparison.eq)  # type: ignore[assignment]
    __ne__ = operator(comparison.ne)  # type: ignore[assignment]
    __lt__ = operator(comparison.lt)
    __le__ = operator(comparison.le)
    __gt__ = operator(comparison.gt)
    __ge__ = operator(comparison.ge)
