# The Backend service, apart from its transport.
