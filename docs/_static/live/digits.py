import minitorch_plus as torch
from minitorch_plus import nn
from minitorch_plus.cli.demo_data import digits

torch.manual_seed(0)
(images, labels), (test_images, test_labels) = digits()
model = nn.Sequential(
    nn.Conv2d(1, 8, 3),
    nn.BatchNorm2d(8),
    nn.ReLU(),
    nn.Flatten(),
    nn.Linear(8 * 6 * 6, 10),
)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)

for step in range(150):
    batch = torch.randint(len(images), (64,))
    loss = nn.functional.cross_entropy(model(images[batch]), labels[batch])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    if step % 5 == 0:
        print(f"step {step:3}: loss {loss.item():.3f}")

guesses = model.eval()(test_images).argmax(1)
print(f"test accuracy {(guesses == test_labels).float().mean():.1%}")
