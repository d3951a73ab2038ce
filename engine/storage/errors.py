"""What storage raises."""


class StorageError(Exception):
    """The database cannot be used. The text is one sentence for an operator."""


class ConflictError(StorageError):
    """The write was turned down, but the database is well."""
