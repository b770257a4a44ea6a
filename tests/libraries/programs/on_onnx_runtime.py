"""On this package, ONNX Runtime runs an export. On PyTorch, the model itself gives the answer."""

import sys

import onnxruntime
import timm
import torch
import transformers

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["A man is eating.", "The cat sleeps on the warm mat by the door.", "Tax is due."]


def answer(model, example, inputs, axes):
    if "minitorch_plus" not in sys.modules:
        with torch.no_grad():
            found = model(**inputs)
        return [found] if torch.is_tensor(found) else list(found.values())
    shapes = dict.fromkeys(example, axes)
    program = torch.onnx.export(model, (), "model.onnx", kwargs=example, dynamic_shapes=shapes)
    assert "If" not in {node.op_type for node in program.model_proto.graph.node}
    session = onnxruntime.InferenceSession("model.onnx")
    return session.run(None, {name: tensor.numpy() for name, tensor in inputs.items()})


def case_a_timm_resnet():
    model = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    example, inputs = ({"x": torch.randn(shape)} for shape in [(1, 3, 64, 64), (3, 3, 96, 80)])
    return answer(model, example, inputs, {0: "batch", 2: "height", 3: "width"})


def case_minilm():
    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)
    example, inputs = (
        dict(tokenizer(x, padding=True, return_tensors="pt")) for x in (["Hi"], TEXTS)
    )
    model = transformers.AutoModel.from_pretrained(MINILM).eval()
    return answer(model, example, inputs, {0: "batch", 1: "length"})


def case_a_decoder_with_a_padding_mask():
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "vocab_size": 50}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2}
    model = transformers.LlamaForCausalLM(
        transformers.LlamaConfig(use_cache=False, **sizes, **heads)
    )
    example, inputs = (
        {"input_ids": ids, "attention_mask": (ids > 10).long()}
        for ids in (torch.randint(50, (1, 4)), torch.randint(50, (3, 9)))
    )
    return answer(
        model.eval(), example, inputs, {0: torch.export.Dim.AUTO, 1: torch.export.Dim.AUTO}
    )
