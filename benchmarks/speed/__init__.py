"""The server's speed and memory. Run `python -m benchmarks.speed`; see docs/performance.md."""
