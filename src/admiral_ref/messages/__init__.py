"""What the program says around the game: of files, seats, the prompt and the captain. None of it is saved."""
