"""Convolution in any number of dimensions: six algorithms, and the plan that picks among them.

Each algorithm is a module with these functions, though it may lack a pass:

- ``why_not(geometry)``: why it doesn't apply, or None;
- ``workspace_elements(geometry)``: the most that any pass takes from its workspace;
- ``forward(x, weight, bias, geometry, workspace)``;
- ``backward_data(grad, weight, geometry, workspace)``;
- ``backward_filter(x, grad, geometry, workspace)``.

Arrays have PyTorch's shapes and any strides; none is empty. Images come back channels-last,
unless they came row-major and the algorithm can keep them so.
"""
