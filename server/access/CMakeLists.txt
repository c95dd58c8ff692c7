# Join tokens, the backend credential and TLS files.
