"""Speed, memory and strength, each against a baseline in the same run. See docs/development/performance.md."""
