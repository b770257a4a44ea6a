"""The ``__torch_function__`` protocol, by which arguments and modes take over public calls."""
