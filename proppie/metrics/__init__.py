"""Prometheus metrics, summed over every process on every machine."""
