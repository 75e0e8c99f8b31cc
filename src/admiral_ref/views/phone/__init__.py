"""All that a seat's page shows, as JSON in one language. Each button comes with the order that it gives."""
