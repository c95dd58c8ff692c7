# The installed C++ client.
