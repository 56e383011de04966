"""The Mesa model, its parameters, results, sweeps and fitting."""
