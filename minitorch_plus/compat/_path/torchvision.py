"""What ``import torchvision`` finds in a child Python that has not yet imported ``torch``."""

import importlib
import sys

if __name__ == "torchvision":
    sys.modules[__name__] = importlib.import_module("torch").vision
