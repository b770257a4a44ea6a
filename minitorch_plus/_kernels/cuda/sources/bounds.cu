// Clamps indices into [low, size). The first thread to meet a bad one describes it in the note.

KERNEL clamp_indices(const Int* index, Int* clamped, Int count, Int low, Int size, Int* note) {
  OVER_GRID(i, count) {
    const Int given = index[i];
    clamped[i] = given < low ? low : given >= size ? size - 1 : given;
    if (clamped[i] != given && atomicExch((unsigned long long*)note, 1ull) == 0) note[1] = given, note[2] = size;
  }
}
