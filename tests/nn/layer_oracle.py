"""Builds one layer in both libraries from the same seed, and compares everything about it."""

from oracle import same, sample


def leaves(value):
    """The tensors in nested tuples."""
    if isinstance(value, tuple | list):
        return [leaf for part in value for leaf in leaves(part)]
    return [] if value is None else [value]


def same_layer(build, *arrays, call=None, order=2):
    """Equal text, weights, outputs in training, fused gradients and second derivatives."""

    def program(lib, *inputs):
        lib.manual_seed(0)
        lib.set_default_dtype(lib.float64)
        try:
            layer = build(lib.nn)
            sources = [x.requires_grad_() for x in inputs if x.is_floating_point()]
            outputs = leaves(call(lib, layer, *inputs) if call else layer(*inputs))
        finally:
            lib.set_default_dtype(lib.float32)
        sources += layer.parameters()
        live = [y for y in outputs if y.requires_grad]
        loss = sum((y * y * lib.from_numpy(sample(*y.shape))).sum() for y in live)
        options = {"retain_graph": True, "materialize_grads": True}
        found = [repr(layer), layer.state_dict(), outputs]
        found.append(lib.autograd.grad(loss, sources, **options))
        if order == 2:
            first = lib.autograd.grad(loss, sources, create_graph=True, **options)
            found += [
                first,
                lib.autograd.grad(sum(g.sin().sum() for g in first), sources, **options),
            ]
        return found

    same(program, *arrays, tolerance=1e-8)
