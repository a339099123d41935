"""A web host on loopback for tests and benchmarks: the product's server, with a log and faults."""

import contextlib
import re
import subprocess
import threading

from cardtable._site.server import Server


class Host(Server):
    """Runs from its making until `stop`. To break a file, change or delete it in `site`."""

    def __init__(self):
        super().__init__("127.0.0.1", 0)
        self.requests = []
        self._held = {}
        self._stopped = False
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def publish(self, site, folder=""):
        """Put a site in place of whatever is under `folder`, and return its address."""
        others = {path: file for path, file in self.site.items() if not path.startswith(folder)}
        self.site = others | {folder + path: file for path, file in site.items()}
        return self.url + folder

    def path(self, part):
        """The one path that has `part` in it."""
        [path] = [path for path in self.site if part in path]
        return path

    def hold(self, part):
        """Keep a file's download waiting, until the returned event is set."""
        return self._held.setdefault(self.path(part), threading.Event())

    def find(self, path):
        if path in self._held:
            self._held[path].wait()
        if self._stopped:  # Connections that the browser kept open must die too.
            raise ConnectionAbortedError
        self.requests.append(path)
        return super().find(path)

    def stop(self):
        self._stopped = True
        for event in self._held.values():
            event.set()
        self.shutdown()
        self.server_close()

    def __exit__(self, *_details):
        self.stop()


@contextlib.contextmanager
def serving(*command, **options):
    """Runs the `cardtable` command or serve.py as a user would, and gives the address it prints."""
    args = [*command, "--no-browser", "--port", "0"]
    with subprocess.Popen(args, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield next(filter(None, (re.search(r"http://\S+", line) for line in server.stdout)))[0]
        finally:
            server.terminate()
