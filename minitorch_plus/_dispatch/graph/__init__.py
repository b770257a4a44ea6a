"""The graph that autograd records: its nodes, and the rules for views and writes."""
