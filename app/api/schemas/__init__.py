"""What clients send and are answered, as OpenAPI describes it."""
