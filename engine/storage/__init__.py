"""All SQL. Its functions take a connection, and run on a database thread."""
