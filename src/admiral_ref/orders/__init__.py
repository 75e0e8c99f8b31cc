"""The order language: text to typed orders, and back."""
