"""Is the deck fair? A bot plays itself: python -m benchmarks.balance"""
