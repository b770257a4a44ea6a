"""Images: data sets, transforms and grids."""
