"""The names of absent features that programs import, or write in annotations and ``isinstance``.

Each is a placeholder, under the alias only. A name that is not here doesn't exist, so a library
that probes for it takes its fallback.
"""

_FSDP = """
    BackwardPrefetch CPUOffload FullOptimStateDictConfig FullStateDictConfig MixedPrecision
    FullyShardedDataParallel LocalStateDictConfig OptimStateKeyType ShardedOptimStateDictConfig
    ShardedStateDictConfig ShardingStrategy StateDictType
"""
_FSDP2 = "CPUOffloadPolicy FSDPModule MixedPrecisionPolicy OffloadPolicy fully_shard"
_DTENSOR = "DTensor DeviceMesh distribute_module distribute_tensor init_device_mesh"
_QUANTIZATION = """
    DeQuantStub FakeQuantize HistogramObserver QConfigMapping QuantStub QuantWrapper convert
    fuse_modules fuse_modules_qat get_default_qat_qconfig get_default_qconfig prepare prepare_qat
    quantize
"""
_QUANTIZED_LAYERS = "Conv1d Conv2d DeQuantize Embedding FloatFunctional Linear Quantize"
_FUSED_LAYERS = "ConvBn2d ConvBnReLU2d ConvReLU2d LinearReLU"

_TABLE = {
    # Tracing, compiling and exporting
    "": "PyTorchFileReader Stream SymBool SymFloat SymInt",
    "_C": "Graph ScriptModule Value",
    "_dynamo": "OptimizedModule explain export optimize",
    "_dynamo.eval_frame": "OptimizedModule",
    "_functorch": "",
    "_higher_order_ops.associative_scan": "associative_scan",
    "_subclasses": "FakeTensor FakeTensorMode",
    "_subclasses.fake_tensor": "FakeTensor FakeTensorMode",
    "export": "ExportedProgram export load save",
    "fx": "Graph GraphModule Interpreter Node Proxy Tracer Transformer map_arg symbolic_trace",
    "fx._symbolic_trace": "Tracer symbolic_trace",
    "fx.graph": "Graph",
    "fx.graph_module": "GraphModule _CodeOnlyModule _USER_PRESERVED_ATTRIBUTES_KEY _copy_attr",
    "fx.node": "Argument Node Target map_arg",
    "fx.proxy": "Proxy TraceError",
    "jit": "ScriptFunction",
    "onnx.symbolic_opset11": "",
    "package": "PackageExporter PackageImporter",
    "utils._python_dispatch": "TorchDispatchMode",
    "utils.cpp_extension": "BuildExtension CUDAExtension CppExtension load load_inline",
    "utils.mobile_optimizer": "optimize_for_mobile",
    # Static quantisation, and quantised layers other than the dynamic Linear
    "ao.nn.intrinsic": _FUSED_LAYERS,
    "ao.nn.quantized": _QUANTIZED_LAYERS,
    "ao.nn.quantized.dynamic": "GRU LSTM",
    "ao.quantization": _QUANTIZATION,
    "nn.intrinsic": _FUSED_LAYERS,
    "nn.qat": "Conv2d Linear",
    "nn.quantizable": "LSTM MultiheadAttention",
    "nn.quantized": _QUANTIZED_LAYERS,
    "nn.quantized.dynamic": "GRU LSTM",
    "quantization": _QUANTIZATION,
    # Other kinds of tensor and attention
    "nested": "as_nested_tensor nested_tensor nested_tensor_from_jagged to_padded_tensor",
    "nn.attention.flex_attention": """
        AuxRequest BlockMask _DEFAULT_SPARSE_BLOCK_SIZE and_masks create_block_mask create_mask
        flex_attention or_masks
    """,
    # Data pipes
    "utils.data.datapipes.iter.combinatorics": "ShufflerIterDataPipe",
    # Graphs on a GPU
    "autograd.profiler": "emit_nvtx",
    "cuda": "CUDAGraph graph",
    # Sharding, and calls between ranks
    "distributed": "DeviceMesh TCPStore init_device_mesh",
    "distributed._composable.fsdp": _FSDP2,
    "distributed._functional_collectives": """
        AsyncCollectiveTensor all_to_all_single_autograd wait_tensor
    """,
    "distributed._tensor": _DTENSOR,
    "distributed._tensor.experimental": "implicit_replication",
    "distributed.algorithms.ddp_comm_hooks.default_hooks": """
        bf16_compress_hook bf16_compress_wrapper fp16_compress_hook fp16_compress_wrapper
    """,
    "distributed.algorithms.ddp_comm_hooks.post_localSGD_hook": "PostLocalSGDState",
    "distributed.algorithms.ddp_comm_hooks.powerSGD_hook": """
        PowerSGDState batched_powerSGD_hook powerSGD_hook
    """,
    "distributed.algorithms.join": "Join",
    "distributed.checkpoint": "FileSystemReader FileSystemWriter async_save load save",
    "distributed.checkpoint.state_dict": """
        StateDictOptions get_model_state_dict get_optimizer_state_dict get_state_dict
        set_model_state_dict set_optimizer_state_dict set_state_dict
    """,
    "distributed.device_mesh": "DeviceMesh init_device_mesh",
    "distributed.fsdp": _FSDP + _FSDP2,
    "distributed.fsdp.fully_sharded_data_parallel": _FSDP,
    "distributed.fsdp.sharded_grad_scaler": "ShardedGradScaler",
    "distributed.fsdp.wrap": """
        ModuleWrapPolicy enable_wrap size_based_auto_wrap_policy transformer_auto_wrap_policy wrap
    """,
    "distributed.optim": "DistributedOptimizer PostLocalSGDOptimizer ZeroRedundancyOptimizer",
    "distributed.rpc": "RRef init_rpc remote rpc_async rpc_sync shutdown",
    "distributed.tensor": _DTENSOR,
    "distributed.tensor._utils": "compute_local_shape_and_global_offset",
    "distributed.tensor.parallel": """
        ColwiseParallel RowwiseParallel SequenceParallel parallelize_module
    """,
    "distributed.tensor.placement_types": "_StridedShard",
}
ABSENT = {f"torch.{module}".rstrip("."): names.split() for module, names in _TABLE.items()}
