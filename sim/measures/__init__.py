"""What is measured of a child: probes, trials and monthly records."""
