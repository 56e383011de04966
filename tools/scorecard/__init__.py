"""Every target, recomputed under the defaults."""
