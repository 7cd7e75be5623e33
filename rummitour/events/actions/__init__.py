"""Every change to an event goes through one of these functions, and through `door`."""
