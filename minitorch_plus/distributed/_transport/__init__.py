"""Arrays in and out of MPI and NCCL. Both transports take flat, contiguous arrays."""
