"""Serves a state to Terraform's http backend, and records every request.

Usage: state_server.py STATE REQUESTS. Prints its port.
"""

import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

state, requests = map(Path, sys.argv[1:])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(state.read_bytes())

    # Also called for LOCK, POST and every other method, which get 501.
    def log_request(self, code="-", size="-"):
        with requests.open("a") as file:
            print(self.command, file=file)


server = HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
