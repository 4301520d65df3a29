"""Push subscriptions, and the outbox."""
