"""The server for the players' phones. It only carries: the desk decides who may give what, and the views word it."""
