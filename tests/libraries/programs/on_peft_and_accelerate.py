import accelerate
import peft
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from transformers import AutoModelForCausalLM

GPT2 = "distilbert/distilgpt2"


def network():
    return nn.Sequential(nn.Linear(4, 8), nn.GELU(), nn.Linear(8, 2))


def case_lora():
    config = peft.LoraConfig(r=4, lora_dropout=0.1, fan_in_fan_out=True, task_type="CAUSAL_LM")
    model = peft.get_peft_model(AutoModelForCausalLM.from_pretrained(GPT2), config).train()
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    tokens, losses = torch.randint(1000, (2, 8)), []
    for _ in range(3):
        losses.append(model(tokens, labels=tokens).loss)
        losses[-1].backward()
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained("adapter")
    merged = peft.AutoPeftModelForCausalLM.from_pretrained("adapter").merge_and_unload()
    return losses, merged(tokens).logits[0, -1]


def case_an_accelerated_loop():
    accelerator = accelerate.Accelerator(gradient_accumulation_steps=2)
    model = network()
    data = DataLoader(TensorDataset(torch.randn(16, 4), torch.randn(16, 2)), 4, shuffle=True)
    model, optimizer, data = accelerator.prepare(model, torch.optim.AdamW(model.parameters()), data)
    for x, y in data:
        with accelerator.accumulate(model):
            accelerator.backward(nn.functional.mse_loss(model(x), y))
            optimizer.step()
            optimizer.zero_grad()
    accelerator.save_state("state")
    nn.init.zeros_(model[0].weight)
    accelerator.load_state("state")
    return model.state_dict()


def case_weights_that_stay_on_disk():
    torch.save(network().state_dict(), "weights.bin")
    with accelerate.init_empty_weights():
        model = network()
    model = accelerate.load_checkpoint_and_dispatch(
        model, "weights.bin", device_map={"0": "cpu", "1": "cpu", "2": "disk"}, offload_folder="off"
    )
    return model[2].weight.is_meta, model(torch.ones(3, 4))
