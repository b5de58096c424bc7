"""Where the app runs. Only here are threads and processes started, and sockets opened."""
