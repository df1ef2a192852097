"""What the REST API and the pages both need from HTTP."""
