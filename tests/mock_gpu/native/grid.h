// What a kernel needs from the grid that runs it.
#pragma once

struct Extent { unsigned x, y, z; };

extern "C" {
extern Extent threadIdx, blockIdx, blockDim, gridDim;
extern char dynamic_shared_memory[];

unsigned this_lane();
// Waits for the threads of the block, and counts those whose vote is not 0.
int meet_block(int line, int vote);
// Waits for the lanes of the mask, and returns the value that each of the 32 brought.
const unsigned long long* meet_warp(unsigned mask, unsigned long long value);
// The lanes that came to the last such meeting.
unsigned lanes_met();
}
