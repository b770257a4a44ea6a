"""What is worked out once for a primitive and a signature."""
