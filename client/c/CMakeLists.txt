# The C library.
