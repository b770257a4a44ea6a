"""Forward mode: tangents that follow tensors through each op."""
