"""Delay forensics and counterfactuals: worked out by tools, told with citations, and kept."""
