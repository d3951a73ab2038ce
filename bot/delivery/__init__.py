"""Gets screens onto Discord. The only package that knows its error codes and routes."""
