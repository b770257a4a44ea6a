import diffusers
import torch


def case_training_and_sampling():
    unet = diffusers.UNet2DModel(
        sample_size=8, block_out_channels=(8, 16), norm_num_groups=4, layers_per_block=1,
        down_block_types=("DownBlock2D", "AttnDownBlock2D"),
        up_block_types=("AttnUpBlock2D", "UpBlock2D"),
    )  # fmt: skip
    scheduler = diffusers.DDPMScheduler(50)
    images, noise, times = torch.rand(2, 3, 8, 8), torch.randn(2, 3, 8, 8), torch.tensor([3, 40])
    guess = unet(scheduler.add_noise(images, noise, times), times).sample
    torch.nn.functional.mse_loss(guess, noise).backward()
    diffusers.DDPMPipeline(unet, scheduler).save_pretrained("ddpm")
    drawn = diffusers.DiffusionPipeline.from_pretrained("ddpm")(
        generator=torch.Generator().manual_seed(0), num_inference_steps=4, output_type="np"
    )
    return guess, unet.conv_in.weight.grad, drawn.images


def case_stable_diffusion():
    unet = diffusers.UNet2DConditionModel(
        sample_size=8, block_out_channels=(8, 16), norm_num_groups=4, layers_per_block=1,
        down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"), cross_attention_dim=8,
        up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"), attention_head_dim=2,
    )  # fmt: skip
    vae = diffusers.AutoencoderKL(block_out_channels=(8,), norm_num_groups=4)
    scheduler = diffusers.DPMSolverMultistepScheduler(steps_offset=1)
    draw = diffusers.StableDiffusionPipeline(vae, None, None, unet, scheduler, None, None)
    wanted, unwanted = torch.randn(2, 1, 5, 8)
    return draw(
        prompt_embeds=wanted, negative_prompt_embeds=unwanted, num_inference_steps=3,
        output_type="np",
    ).images  # fmt: skip
