"""The anytime search: a solution at once, then shorter ones, and a lower bound that rises.

portfolio     the rounds, and what runs in each
incumbent     the best so far, and each search's share of the limits
widening      beam searches for any rules
grid_search   beam searches for full grids, on the kernel and the evaluation function beside it
"""
