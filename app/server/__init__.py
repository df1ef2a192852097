"""The site as a process: uvicorn, its connections, logs and metrics."""
