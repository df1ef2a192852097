"""The fault run: clients play through real servers while things break. See docs/hosting.md."""
