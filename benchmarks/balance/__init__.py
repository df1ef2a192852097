"""Is the deck fair? Self-play by `medium`: python -m benchmarks.balance"""
