"""Reading what people and programs send: typed figures, JSON documents, and the error for bad input. Pure."""
