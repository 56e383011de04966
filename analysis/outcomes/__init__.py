"""The figures that children are compared on, and their statistics."""
