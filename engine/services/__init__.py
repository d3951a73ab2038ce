"""What runs the model: locks, transactions and timers."""
