"""The inner parts of the loader, under the paths from which programs import them."""
