"""Every change to an event is one of these functions, which lock it through `transactions`."""
