"""Programs that use ``__torch_function__``, and must give the same with both libraries."""

import copy
import io
import operator
import pickle
import threading

import pytest
import torch

import minitorch_plus

PROGRAMS = []
program = PROGRAMS.append


def plain(value):
    if isinstance(value, torch.Tensor | minitorch_plus.Tensor):
        bare = value.as_subclass(base_of(value))
        numbers = [round(number, 4) for number in bare.flatten().tolist()]
        return type(value).__name__, tuple(bare.shape), numbers, bare.requires_grad
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def base_of(tensor):
    return torch.Tensor if isinstance(tensor, torch.Tensor) else minitorch_plus.Tensor


def subclass(t, name="Sub", base=None, **members):
    return type(name, (base or t.Tensor,), members)


def spy(t):
    """A subclass, and the list of the calls that it has seen."""
    seen = []

    class Spy(t.Tensor):
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            seen.append((t.overrides.resolve_name(func), len(args), sorted(kwargs or {})))
            return super().__torch_function__(func, types, args, kwargs)

    return Spy, seen


def logger(t, seen, label=""):
    class Logger(t.overrides.TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            seen.append(label + func.__name__)
            return func(*args, **kwargs or {})

    return Logger()


def duck(t):
    class Duck:
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            return t.overrides.resolve_name(func), [c.__name__ for c in types], len(args)

    return Duck()


def error_of(function, *args):
    with pytest.raises(Exception) as caught:
        function(*args)
    return caught.type


@program
def operators_are_shown_as_what_tables_hold(t):
    cls, seen = spy(t)
    names = "add sub mul truediv floordiv mod pow and or xor lshift rshift".split()
    results = []
    for name in names:
        x = t.tensor([2.0, 4.0] if name == "truediv" else [2, 4]).as_subclass(cls)
        apply, update = getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")
        results += [apply(x, 2), apply(3, x), apply(t.tensor([1, 2]), x), update(x, 2) is x]
    x = t.tensor([2, 4]).as_subclass(cls)
    results += [x == 2, x != 2, x < 3, x <= 2, 3 > x, x >= 3, -x, +x, abs(x), ~x, x @ x]
    results += [x[0], t.arange(9)[x], t.ones(5, 5)[:, x], len(x), 2 in x, int(x[1]), bool(x[0])]
    x[0] = 7
    return list(seen), results, x == None, error_of(operator.add, x, "text")  # noqa: E711


@program
def properties_are_shown_as_getters_and_setters(t):
    cls, seen = spy(t)
    table = {t.Tensor.shape.__get__, t.Tensor.__neg__, t.Tensor.__rdiv__}
    x = t.ones(2, 3).as_subclass(cls).detach()
    results = [tuple(x.shape), x.ndim, x.T, x.data, x.is_cuda, str(x.dtype), x.grad]
    x.requires_grad = True
    x.grad = t.ones(2, 3)
    results += [x.grad, x.grad is x.grad]
    found = [f in table for f in (t.Tensor.shape.__get__, t.Tensor.neg, t.Tensor.__rtruediv__)]
    return list(seen), results, found


@program
def functions_are_shown_once_with_their_arguments(t):
    cls, seen = spy(t)
    x, f = t.ones(2, 4).as_subclass(cls), t.nn.functional
    results = [t.cat([t.ones(1, 4), x]), t.add(t.ones(4), other=x), t.stack(tensors=(x, x))]
    results += [f.relu(x), t.relu(x), f.softmax(x, 1), f.layer_norm(x, (4,)), f.sigmoid(x)]
    results += [f.linear(t.ones(4), x), f.dropout(x, 0.5, False), t.special.erf(x), t.erf(x)]
    results += [t.sum(x, axis=0), x.max(1).values, x.chunk(2), x.new_ones(1)]
    results += [t.nn.init.constant_(x, 3) is x, t.add(t.ones(2, 4), 1, out=x) is x]
    results += [t.tensor(x), t.as_tensor(x) is x, t.zeros_like(x), x.contiguous() is x]
    return list(seen), results, list(x), t._foreach_neg([x])


@program
def objects_that_are_not_tensors_take_over(t):
    x, d, f = t.ones(2, 2), duck(t), t.nn.functional
    results = [t.add(d, 1), t.mul(x, d), x + d, x @ d, x.sub(d), t.cat([x, d]), x[d], x[0, d]]
    results += [f.linear(x, x, bias=d), f.softmax(d, 0), t.dot(x[0], d), x < d]
    results += [t.where(x > 0, x, d), t.linalg.inv(d), t.fft.fft(d), t.nn.Linear(2, 2)(d)]
    x[0] = d
    return results, x, t.overrides.is_tensor_like(d), t.overrides.is_tensor_like(2)


@program
def subclasses_go_first_and_may_decline(t):
    asked = []

    def decline(cls, func, types, args=(), kwargs=None):
        asked.append((cls.__name__, [c.__name__ for c in types]))
        return NotImplemented

    a, b = (subclass(t, name, __torch_function__=classmethod(decline)) for name in "AB")
    tensors = [t.ones(1).as_subclass(cls) for cls in (a, b, subclass(t, "C", a), a)]
    parent = subclass(t, "Parent")
    x, y, z = (t.ones(1).as_subclass(c) for c in (parent, subclass(t, base=parent), subclass(t)))
    return error_of(t.cat, tensors), asked, x + y, y * x, error_of(operator.add, x, z)


@program
def results_keep_history_and_memory(t):
    cls = subclass(t, __slots__=("unit",))
    results = []
    for kind in (cls, subclass(t)):
        w, x = t.tensor([2.0, 3.0], requires_grad=True), t.ones(2, 2).as_subclass(kind)
        x[0].mul_(w)
        x.view(4)[3] = 5
        loss = (x * w.as_subclass(kind)).sum()
        results += [x, loss, t.autograd.grad(loss, w, retain_graph=True)]
        loss.backward()
        results += [w.grad, kind([1, 2]), kind(t.ones(1)), repr(kind([1.5]))]
    return results


@program
def redefined_methods_stay_out_of_ops_and_derivatives(t):
    def wrong(*args, **kwargs):
        raise AssertionError

    names = "__mul__ __rmul__ __getitem__ __pow__ conj reshape transpose sum".split()
    cls = subclass(t, **dict.fromkeys(names, wrong))
    w = t.tensor([[1.0, 2.0], [3.0, 4.0]], requires_grad=True)
    x = t.add(w, 1).as_subclass(cls)
    x.log = x.mean = "mine"
    y = t.nn.functional.poisson_nll_loss(x, w, log_input=False) + t.pow(x, 3) + x @ x + x / w
    y += x
    y.mul_(x).sin_()
    t.sum(y).backward()
    return y, (w.grad / 100).round(), x.contiguous() is x


@program
def metadata_goes_through_training(t):
    class Meta(t.Tensor):
        def new_empty(self, *args):  # which PyTorch needs for a deep copy
            return super().new_empty(*args).as_subclass(Meta)

        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            result = super().__torch_function__(func, types, args, kwargs)
            sources = [a.meta for a in args if hasattr(a, "meta")]
            if isinstance(result, Meta) and sources:
                result.meta = sources[0]
            return result

    nn = t.nn
    model = nn.Sequential(
        nn.Conv2d(1, 8, 3), nn.BatchNorm2d(8), nn.ReLU(inplace=True), nn.MaxPool2d(2),
        nn.Flatten(), nn.Linear(32, 2),
    )  # fmt: skip
    for p in model.parameters():
        p.data.copy_(t.arange(p.numel()).sin().view(p.shape))
    x = t.arange(72.0).cos().view(2, 1, 6, 6).as_subclass(Meta)
    x.meta = {"id": 3}
    optimizer = t.optim.SGD(model.parameters(), lr=0.001, momentum=0.9)
    for _ in range(2):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(x), t.tensor([0, 1]))
        loss.backward()
        optimizer.step()
    twin = copy.deepcopy(x)
    return loss.round(decimals=2), loss.meta, model[5].bias.grad, twin, twin.meta is x.meta


@program
def layers_keep_the_class(t):
    x, nn = t.ones(3, 2, 4).as_subclass(subclass(t)), t.nn
    attention = nn.TransformerEncoderLayer(4, 2, 8)
    results = [nn.LSTM(4, 2)(x)[0], nn.RNNCell(4, 2)(x[0]), attention(x)]
    results += [nn.LazyLinear(2)(x), nn.CrossMapLRN2d(3)(x[None]), nn.LayerNorm(4)(x)]
    with t.autocast("cpu"):
        results += [nn.Linear(4, 2)(x), x @ x.mT]
    return [(type(y).__name__, str(y.dtype)) for y in results]


@program
def a_parameter_keeps_the_class_of_its_data(t):
    cls = subclass(t, new_empty=lambda self, size: t.empty(size).as_subclass(cls))
    layer = t.nn.Linear(2, 1, bias=False)
    layer.weight = t.nn.Parameter(t.ones(1, 2).as_subclass(cls))
    layer.count = t.nn.Buffer(t.ones(1).as_subclass(cls))
    optimizer = t.optim.Adam(layer.parameters(), lr=0.5)
    layer(t.tensor([1.0, -2.0])).sum().backward()
    optimizer.step()
    twin = copy.deepcopy(layer).double()
    twin.load_state_dict(layer.state_dict())
    own = subclass(t, "Own", t.nn.Parameter)
    kinds = [isinstance(twin.weight, kind) for kind in (t.nn.Parameter, own, cls)]
    others = own(t.ones(1)) * 2, t.nn.Parameter(t.ones(1)) * 2, t.nn.Buffer(t.ones(1)) * 2
    return twin.weight, layer.weight.grad, layer.count, kinds, others, repr(layer.weight)


@program
def a_subclass_of_parameter_can_opt_in(t):
    seen = []

    class Watched(t.nn.Parameter):
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            seen.append(func.__name__)
            return super().__torch_function__(func, types, args, kwargs or {})

    return t.nn.functional.linear(t.ones(2), Watched(t.ones(1, 2))), seen


@program
def custom_functions_see_the_class(t):
    class Twice(t.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(x)
            return x * 2

        @staticmethod
        def backward(ctx, grad):
            return grad * ctx.saved_tensors[0]

    w = t.tensor([3.0], requires_grad=True)
    y = Twice.apply(w.as_subclass(subclass(t)))
    y.sum().backward()
    return y, w.grad.tolist(), Twice.apply(y.detach())


@program
def modes_nest_and_see_factories(t):
    seen = []
    with logger(t, seen, "outer ") as outer, logger(t, seen):
        x = t.ones(2, requires_grad=True)
        t.nn.functional.softmax(x * 2, 0).sum().backward()
        shape, depth = x.shape, t._C._len_torch_function_stack()
        worker = threading.Thread(target=t.zeros, args=(1,))
        worker.start()
        worker.join()
        first = t.overrides._get_current_function_mode_stack()[0] is outer
    t.zeros(1)
    with logger(t, seen):
        t.manual_seed(0)
        failed = error_of(t.ones(2).view, 3)
        y = t.ones(1).as_subclass(subclass(t)) + 1
    return seen, tuple(shape), depth, first, failed, y


@program
def switches_turn_it_off(t):
    seen, states, c = [], [], t._C
    x = t.ones(1).as_subclass(subclass(t))
    off = subclass(t, "Off", __torch_function__=c._disabled_torch_function_impl)
    for switch in (c.DisableTorchFunctionSubclass, c.DisableTorchFunction):
        with logger(t, seen), switch():
            states += [c._is_torch_function_enabled(), c._is_torch_function_mode_enabled()]
            states += [c._is_torch_function_all_disabled(), t.overrides.has_torch_function([x])]
            states += [x + 1]
    return seen, states, x + 1, t.ones(1).as_subclass(off) + 1, c._is_torch_function_enabled()


@program
def libraries_open_their_own_functions(t):
    o, seen = t.overrides, []

    @o.wrap_torch_function(lambda x, scale=1: (x,))
    def scaled(x, scale=1):
        return x * scale

    def shifted(x):
        if o.has_torch_function_unary(x):
            return o.handle_torch_function(shifted, (x,), x)
        return x + 1

    x = t.ones(1).as_subclass(subclass(t))
    with logger(t, seen):
        shifted(scaled(t.ones(1), scale=2))
    asked = [o.has_torch_function([v]) for v in (x, t.ones(1), t.nn.Parameter(t.ones(1)), 1)]
    kinds = map(o.is_tensor_method_or_property, (t.add, t.Tensor.add, t.Tensor.T.__get__, len))
    known = t.Tensor.grad.__get__ in o.get_default_nowrap_functions(), o.resolve_name(len)
    listed = t.add in o.get_overridable_functions()[t], t.is_storage in o.get_ignored_functions()
    dummy = o.get_testing_overrides()[t.add](1, 2)
    return scaled(x, 3), shifted(x), seen, asked, list(kinds), known, listed, dummy


@pytest.mark.parametrize("run", PROGRAMS, ids=lambda run: run.__name__)
def test_program(run):
    for ours, theirs in zip(plain(run(minitorch_plus)), plain(run(torch)), strict=True):
        assert ours == theirs


def test_files_and_pickles_keep_class_and_attributes(monkeypatch):
    t = minitorch_plus
    cls = subclass(t, "Saved", __module__=__name__)
    monkeypatch.setitem(globals(), "Saved", cls)
    x = t.nn.Parameter(t.tensor([1.0, 2.0]).as_subclass(cls))
    x.unit = "m"
    file = io.BytesIO()
    t.save(x, file)
    with t.serialization.safe_globals([cls]):
        loaded = t.load(io.BytesIO(file.getvalue()))
    for twin in (loaded, pickle.loads(pickle.dumps(x)), copy.copy(x)):
        assert plain(twin) == ("Saved", (2,), [1, 2], True)
        assert twin.unit == "m"
        assert isinstance(twin, t.nn.Parameter)


def test_pytorch_refuses_our_tensors():
    for x in (minitorch_plus.ones(1), minitorch_plus.nn.Parameter(minitorch_plus.ones(1))):
        assert error_of(torch.sin, x) is error_of(torch.ones(1).add, x) is TypeError
