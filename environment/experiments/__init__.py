"""Designs, and what real children did in them."""
