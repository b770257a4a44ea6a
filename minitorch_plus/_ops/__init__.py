"""Every operation, by family: its checks, its kernel call and its derivative.

A family's ``functions`` lists what it adds to the package, ``nn_functions`` what it adds to
``nn.functional``, and ``methods`` what it adds to ``Tensor``.
"""
