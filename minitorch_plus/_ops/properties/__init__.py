"""What a tensor says about itself."""
