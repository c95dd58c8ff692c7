# Recording a room, and running it again.
