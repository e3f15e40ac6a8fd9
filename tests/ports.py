"""A port on loopback that stays ours while its server is down, so that nothing else answers in its place."""

import socket
import sys


class Port:
    def __init__(self):
        self._holder = socket.socket()
        self._holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._holder.bind(("127.0.0.1", 0))
        self.number = self._holder.getsockname()[1]
        if sys.platform != "linux":  # Only Linux lets a server listen beside a socket that does not.
            self.release()

    def release(self):
        self._holder.close()
