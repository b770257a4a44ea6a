"""Copies, conversions and plain writes."""
