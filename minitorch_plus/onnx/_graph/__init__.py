"""The ONNX graph, as it is built and as it is written."""
