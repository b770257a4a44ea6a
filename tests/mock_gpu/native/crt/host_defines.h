// CUDA's headers ask for this file. What they need of it is in device.h.
