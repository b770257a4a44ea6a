"""Printing, copying, and exchange with other libraries."""
