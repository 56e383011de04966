"""The scorecard and the benchmark. Neither is installed with the package."""
