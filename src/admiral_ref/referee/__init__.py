"""A game with its history: ruling orders, saving them, undoing and correcting them, and showing them to a seat."""
