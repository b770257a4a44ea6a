// Any formula, over arrays that broadcast. The launcher fills in the arrays and the steps.

const int MOST_DIMS = 6, MOST_ARRAYS = 6;

struct Layout { Int count, dims, sizes[MOST_DIMS], steps[MOST_ARRAYS][MOST_DIMS]; };

KERNEL map(Layout layout, Numbers numbers /* arrays */) {
  OVER_GRID(i, layout.count) {
    Int at[MOST_ARRAYS] = {}, rest = i;
    for (int dim = layout.dims - 1; dim >= 0; dim--) {
      const Int index = dim ? rest % layout.sizes[dim] : rest;
      if (dim) rest /= layout.sizes[dim];
      for (int k = 0; k < MOST_ARRAYS; k++) at[k] += index * layout.steps[k][dim];
    }
    /* steps */
  }
}
