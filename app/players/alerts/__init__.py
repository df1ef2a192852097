"""Web Push: what is due, and sending it."""
