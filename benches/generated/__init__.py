"""Invented inputs, for the benchmark and the reference checks."""
