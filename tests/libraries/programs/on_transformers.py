"""Published models, through the calls that their pages show."""

import numpy as np
import torch
import transformers
from PIL import Image
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline

GPT2 = "distilbert/distilgpt2"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def tiny_llama():
    config = transformers.LlamaConfig(
        vocab_size=50, hidden_size=16, intermediate_size=24, num_hidden_layers=2,
        num_attention_heads=4, num_key_value_heads=2, pad_token_id=0,
    )  # fmt: skip
    return transformers.LlamaForCausalLM(config)


def case_a_text_pipeline():
    writer = pipeline("text-generation", GPT2)
    greedy = writer("The capital of France", max_new_tokens=8, do_sample=False)
    torch.manual_seed(1)
    return greedy, writer("Once upon a time", max_new_tokens=8, top_k=20)


def case_a_chat():
    tokenizer = AutoTokenizer.from_pretrained(SMOL)
    question = [{"role": "user", "content": "What is the capital of Italy?"}]
    prompt = tokenizer.apply_chat_template(
        question, add_generation_prompt=True, return_tensors="pt"
    )
    model = AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32)
    with torch.inference_mode():
        logits = model(**prompt).logits[0, -1]
    # In its own bfloat16, rounding differs too much to compare more than the words.
    answer = AutoModelForCausalLM.from_pretrained(SMOL).generate(**prompt, max_new_tokens=7)
    return logits, tokenizer.decode(answer[0])


def case_speech():
    name = "openai/whisper-tiny"
    time = np.arange(32000, dtype=np.float32) / 16000
    sound = np.sin(2 * np.pi * 220 * time * (1 + time)) / 4
    features = transformers.AutoProcessor.from_pretrained(name)(
        sound, sampling_rate=16000, return_tensors="pt"
    ).input_features
    model = transformers.AutoModelForSpeechSeq2Seq.from_pretrained(name)
    with torch.no_grad():
        logits = model(features, decoder_input_ids=torch.tensor([[50258, 50259]])).logits
    return features, logits, model.generate(features, language="en", max_new_tokens=5)


def case_an_image_pipeline():
    pixels = np.random.randint(0, 256, (45, 70, 3), dtype=np.uint8)
    Image.fromarray(pixels).save("noise.png")
    config = transformers.ViTConfig(
        hidden_size=16, intermediate_size=24, num_hidden_layers=1, num_attention_heads=2,
        image_size=32, patch_size=8, num_labels=3,
    )  # fmt: skip
    transformers.ViTForImageClassification(config).save_pretrained("vit")
    processor = transformers.ViTImageProcessor(size=32, resample=Image.Resampling.BICUBIC)
    processor.save_pretrained("vit")
    guesses = pipeline("image-classification", "vit")("noise.png")
    return processor(Image.open("noise.png"))["pixel_values"], guesses


def case_ways_to_generate():
    model = tiny_llama().eval()
    prompt = torch.tensor([[0, 0, 5, 9], [3, 7, 7, 4]])
    ways = [
        {"use_cache": False},
        {"cache_implementation": "static"},
        {"num_beams": 3, "num_return_sequences": 2, "no_repeat_ngram_size": 2},
        {"do_sample": True, "top_p": 0.9, "temperature": 0.7, "repetition_penalty": 1.3},
    ]
    found = [model.generate(prompt, attention_mask=prompt > 0, max_new_tokens=6, **x) for x in ways]
    return found, model.generate(prompt[1:], assistant_model=tiny_llama(), max_new_tokens=6)


def case_generating_compiled():
    model, prompt = torch.compile(tiny_llama().eval()), torch.tensor([[0, 0, 5, 9], [3, 7, 7, 4]])
    options = {"output_logits": True, "return_dict_in_generate": True, "max_new_tokens": 5}
    found = model.generate(prompt, attention_mask=prompt > 0, **options)
    return found.sequences, found.logits


def case_saving_in_shards():
    model = tiny_llama().bfloat16()
    model.save_pretrained("llama", max_shard_size="4KB")
    return AutoModelForCausalLM.from_pretrained("llama").state_dict()


def case_a_trainer_that_resumes():
    rows = [{"input_ids": row, "labels": row} for row in torch.randint(1, 50, (24, 9))]
    arguments = transformers.TrainingArguments(
        "run", max_steps=4, per_device_train_batch_size=3, gradient_accumulation_steps=2,
        learning_rate=1e-3, adam_epsilon=1e-4, logging_steps=1, save_steps=2, report_to=[],
        gradient_checkpointing=True, disable_tqdm=True,
    )  # fmt: skip
    found = []
    for start in (None, "run/checkpoint-2"):
        trainer = transformers.Trainer(tiny_llama(), arguments, train_dataset=rows)
        trainer.train(start)
        losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
        found.append((losses, trainer.evaluate(rows)["eval_loss"], trainer.model.state_dict()))
    return found
