"""The only SQL: the connection, the schema, and a module for each thing that is stored."""
