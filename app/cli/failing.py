from .support.failing import fail, failing_on, printable

__all__ = ["fail", "failing_on", "printable"]
