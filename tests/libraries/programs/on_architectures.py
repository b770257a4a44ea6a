"""Tiny models of many of transformers' architectures, forward and backward."""

import inspect

import torch
import transformers

EACH = """
albert bart bert big_bird biogpt bloom clip codegen cohere2 convbert data2vec-audio deberta
deberta-v2 deepseek_v32 deit dinov3_convnext distilbert dpt electra falcon falcon_mamba fnet
focalnet gemma gemma2 gemma3_text glm4_moe gpt2 gpt_bigcode gpt_neox gpt_oss gptj granitemoe hubert
jetmoe led lfm2 llama llama4_text llava longformer longt5 m2m_100 mamba marian minimax mistral
mixtral mobilebert mobilenet_v2 mobilevit modernbert mpnet mpt nemotron_h olmo2 olmoe opt pegasus
phi phi3 poolformer qwen2 qwen2_moe qwen3 qwen3_moe qwen3_next regnet resnet roberta roformer
segformer sew-d siglip_vision_model smollm3 starcoder2 switch_transformers t5 vit vit_mae wav2vec2
wavlm xlnet
"""
SIZES = {
    32: """
        hidden_size d_model n_embd embed_dim dim emb_dim embedding_size projection_dim hidden_dim
        intermediate_size d_ff ffn_dim encoder_ffn_dim decoder_ffn_dim n_inner moe_intermediate_size
        shared_expert_intermediate_size word_embed_proj_dim ffn_hidden_size image_size
        attention_hidden_size lru_width shared_intermediate_size intermediate_size_mlp d_inner
    """,
    16: "head_dim d_kv d_head kv_lora_rank q_lora_rank v_head_dim num_conv_pos_embeddings",
    8: "patch_size qk_rope_head_dim qk_nope_head_dim rotary_dim state_size",
    4: "num_experts num_local_experts n_routed_experts",
    2: """
        num_hidden_layers num_layers n_layer n_layers encoder_layers decoder_layers num_heads n_head
        n_heads num_decoder_layers num_attention_heads num_key_value_heads encoder_attention_heads
        decoder_attention_heads num_experts_per_tok
    """,
    1: "n_group topk_group first_k_dense_replace",
    99: "vocab_size",
}
SMALL = {name: size for size, names in SIZES.items() for name in names.split()}


def shrunk(settings):
    """The settings of a default configuration, for two narrow layers."""
    found = {}
    for name, value in settings.items():
        if isinstance(value, dict) and name.endswith("_config"):
            value = shrunk(value)
        elif type(value) is int and name.endswith("token_id"):
            value = min(value, 3)
        elif type(value) is int:
            value = SMALL.get(name, value)
        elif isinstance(value, list) and name.endswith("layer_types"):
            value = [value[0], value[-1]]
        elif isinstance(value, list | tuple) and name in ("hidden_sizes", "conv_dim"):
            value = [16] * len(value)
        elif isinstance(value, list | tuple) and name == "depths":
            value = [1] * len(value)
        found[name] = value
    return found


def inputs_of(model):
    config, takes = model.config, inspect.signature(model.forward).parameters
    side = getattr(getattr(config, "vision_config", config), "image_size", 32)
    makers = {
        "input_ids": lambda: torch.randint(4, 50, (2, 7)),
        "pixel_values": lambda: torch.randn(2, 3, side, side),
        "input_values": lambda: torch.randn(2, 4000),
    }
    names = [model.main_input_name]
    if hasattr(model, "text_projection"):
        names = ["input_ids", "pixel_values"]
    inputs = {name: makers[name]() for name in names}
    if "input_ids" in inputs and "attention_mask" in takes:
        inputs["attention_mask"] = (torch.arange(7) < torch.tensor([[7], [5]])).long()
    if config.is_encoder_decoder and "decoder_input_ids" in takes:
        inputs["decoder_input_ids"] = torch.randint(4, 50, (2, 5))
    return inputs


def configuration(name):
    default = transformers.AutoConfig.for_model(name)
    return type(default).from_dict(shrunk(default.to_dict()))


def case_forward_and_backward(name):
    model = transformers.AutoModel.from_config(configuration(name)).eval()
    output = model(**inputs_of(model))[0]
    output.backward(torch.randn(output.shape))
    # As one vector, since a gradient that is truly zero holds only rounding.
    return output, torch.cat([p.grad.flatten() for p in model.parameters() if p.grad is not None])
