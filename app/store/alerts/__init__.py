"""Tables and queries for subscriptions and the outbox."""
