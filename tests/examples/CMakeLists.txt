# The example games, run as their users would.
