"""The operators that torchvision ships compiled, which ``ops.load_library`` registers from here."""
