"""What every rule works with: the draft of an order, dice, and the hooks for modules."""
