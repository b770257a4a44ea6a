"""The names that a survey of real PyTorch programs found, walked under the launcher."""

import subprocess
import sys
from pathlib import Path

import minitorch_plus

NAMES = {
    "": """
        device manual_seed save load no_grad cat Tensor tensor zeros arange ones stack sum exp
        from_numpy where empty eye max multinomial rand randint randn randperm zeros_like abs cos
        sin log is_tensor ones_like sigmoid tril as_tensor diag einsum empty_like enable_grad
        flatten full linspace min mm pow sign tanh topk autograd.grad floor gather is_complex
        is_floating_point log1p logsumexp matmul mean randn_like reshape sparse_coo_tensor sqrt
        unsqueeze Generator inference_mode add all allclose any argsort atan atan2 broadcast_tensors
        bucketize cartesian_prod ceil chunk clamp clone cumsum div equal erf erfinv fmod full_like
        index_select isfinite isinf log_softmax logical_and maximum meshgrid mul nextafter norm
        numel outer prod randint_like reciprocal relu repeat_interleave roll rsqrt searchsorted sort
        split tan trapezoid triu unbind unique var view_as_real fft.fft2 linalg.solve
        autograd.functional.vjp autograd.Function compile set_float32_matmul_precision bfloat16
        float16 int8 int16 int32 uint8 uint16 uint32 uint64 complex64 long float double bool strided
        preserve_format Size finfo promote_types pi FloatTensor LongTensor ByteTensor ger inverse
        svd slogdet triangular_solve spmm frombuffer as_strided _foreach_add_ _foreach_mul_
        _foreach_lerp_ _foreach_copy_ _foreach_sign_ _dynamo.allow_in_graph accelerator.is_available
        accelerator.current_accelerator cuda.is_available cuda.manual_seed cuda.manual_seed_all
        cuda.amp.GradScaler amp.autocast xpu.is_available onnx.export hub multiprocessing.Process
        jit.ScriptModule jit.script jit.trace serialization.safe_globals func profiler fx nested
        vmap distributed.init_process_group distributed.destroy_process_group
    """,
    "backends.": """
        cuda.matmul.allow_tf32 cudnn.allow_tf32 cudnn.benchmark cudnn.deterministic mps.is_available
    """,
    "Tensor.": """
        size to item view transpose unsqueeze float mean reshape add_ backward detach dim numel pow
        sum all clamp contiguous type abs add clone copy_ expand flatten max mul_ ndimension
        new_zeros repeat split sqrt squeeze t tolist type_as addcdiv addcdiv_ addcmul_ amax any
        chunk clamp_ cos cpu detach_ div div_ exp fill_ flip gather is_contiguous lerp_ long
        masked_fill masked_select mm narrow new_ones new_tensor norm permute prod reciprocal
        requires_grad_ round rsqrt rsqrt_ sgn_ sqrt_ unbind uniform_ unique view_as zero_ is_cuda
        data untyped_storage data_ptr element_size nelement _values
    """,
    "nn.": """
        Module Linear Dropout Parameter Conv2d ModuleList ReLU Sequential Embedding Sigmoid
        BatchNorm1d BatchNorm2d GELU Identity LayerNorm ModuleDict Tanh CrossEntropyLoss LeakyReLU
        MSELoss NLLLoss SiLU Softmax AdaptiveAvgPool2d BCELoss Conv1d Conv3d ConvTranspose1d
        ConvTranspose2d Dropout2d LSTM GRU RNN LSTMCell MaxPool2d MaxPool3d Transformer
        MultiheadAttention InstanceNorm2d RMSNorm PixelShuffle Unfold ParameterList ELU GLU SELU
        Hardswish Softplus LogSoftmax ZeroPad2d ReflectionPad2d CircularPad1d ConstantPad1d
        ReflectionPad1d ReplicationPad1d DataParallel parallel.DistributedDataParallel
        parameter.is_lazy utils.clip_grad_norm_ utils.rnn.pad_sequence utils.weight_norm
        utils.parametrizations.weight_norm utils.parametrize.register_parametrization
    """,
    "nn.modules.": """
        activation.ReLU container.Sequential conv.Conv2d dropout.Dropout normalization.LayerNorm
        linear.NonDynamicallyQuantizableLinear pixelshuffle.PixelShuffle rnn.LSTM sparse.Embedding
        transformer.TransformerEncoder
    """,
    "nn.functional.": """
        relu softmax log_softmax cross_entropy conv2d linear max_pool2d nll_loss pad dropout
        interpolate layer_norm scaled_dot_product_attention smooth_l1_loss softplus sigmoid tanh
        adaptive_avg_pool2d avg_pool2d avg_pool3d conv3d binary_cross_entropy elu gelu glu kl_div
        l1_loss leaky_relu mse_loss normalize silu
    """,
    "nn.init.": """
        zeros_ normal_ uniform_ xavier_uniform_ constant_ orthogonal_ xavier_normal_ calculate_gain
        kaiming_normal_ kaiming_uniform_ ones_ trunc_normal_
    """,
    "optim.": "Adam AdamW Adadelta SGD LBFGS lr_scheduler.StepLR optimizer.Optimizer.__setstate__",
    "utils.": """
        data.DataLoader data.Dataset data.RandomSampler data.Subset data.dataloader.DataLoader
        data.sampler.Sampler data.distributed.DistributedSampler hooks.RemovableHandle model_zoo
        _pytree.tree_flatten _pytree.tree_unflatten checkpoint.checkpoint
    """,
    "distributions.": "Categorical Independent MultivariateNormal Uniform",
}
WALK = """
import functools, inspect, sys, torch
assert "fused" in inspect.signature(torch.optim.AdamW).parameters
for name in sys.argv[1:]:
    try:
        functools.reduce(getattr, name.split("."), torch)
    except AttributeError:
        print(name)
"""


def test_every_surveyed_name_is_reached_from_a_plain_import(tmp_path):
    (script := tmp_path / "walk.py").write_text(WALK)
    names = [prefix + name for prefix, text in NAMES.items() for name in text.split()]
    command = [sys.executable, "-m", "minitorch_plus", "run", script, *names]
    root = Path(minitorch_plus.__file__).parents[1]
    assert subprocess.check_output(command, cwd=root, text=True).split() == []
