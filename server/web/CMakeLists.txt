# HTTP and WebSocket.
