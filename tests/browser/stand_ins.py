"""Scripts that stand in for what only a real device has. Each follows its specification."""

# The share sheet and the clipboard. `refuse.share = "AbortError"` makes that way fail with that
# error. With `slow`, a sheet stays open until `sheet.resolve()` or `sheet.reject(error)`.
WAYS = """
  window.refuse = {};
  const answer = (way, act) => async (content) => {
    if (refuse[way]) throw new DOMException("", refuse[way]);
    return act(content);
  };
  navigator.share = answer("share", async ({ title, text, url, files = [] }) => {
    if (window.sheet) throw new DOMException("", "InvalidStateError");
    if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
    if (window.slow) {
      const closing = new Promise((resolve, reject) => { window.sheet = { resolve, reject }; });
      await closing.finally(() => { window.sheet = null; });
    }
    const items = [title, text, url, ...files].filter(Boolean).length, [file] = files;
    window.shared = { items, text, name: file?.name, type: file?.type, file: await file?.text() };
  });
  const writeText = answer("copy", (text) => { window.copied = text; });
  const readText = answer("paste", () => window.copied);
  Object.defineProperty(navigator, "clipboard", { value: { writeText, readText } });
"""

# It calls itself a Mac, and Pyodide then calls into Python in another way.
INSTALLED_ON_AN_IPAD = """
  window.asked = new Set();
  const iPad = { platform: "MacIntel", maxTouchPoints: 5, standalone: true };
  for (const [name, value] of Object.entries(iPad)) {
    Object.defineProperty(navigator, name, { get: () => (asked.add(name), value) });
  }
"""

# Safari's, which is granted only while a tap is being handled.
WAKE_LOCK = """
  window.wake = { refused: 0, held: 0 };
  const request = async () => {
    if (!["pointerup", "click"].includes(window.event?.type)) {
      wake.refused++;
      throw new DOMException("", "NotAllowedError");
    }
    wake.held++;
    return { released: false, async release() { this.released = true; wake.held--; } };
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""

# For the headless shell, which has no such setting. A browser that does block is left alone.
SITE_DATA_BLOCKED = """try {
  localStorage;
  const get = () => { throw new DOMException("", "SecurityError"); };
  for (const name of ["localStorage", "caches"]) Object.defineProperty(window, name, { get });
  ServiceWorkerContainer.prototype.register = async () => get();
  IDBFactory.prototype.open = () => ({});  // which never answers
} catch (blocked) {}"""

# It renames the page's language, and wraps and rewrites each text as it appears.
TRANSLATOR = """() => {
  const translate = () => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const text of found) {
      if (!text.data.trim() || text.parentElement.closest("font, script, [translate=no]")) continue;
      const font = document.createElement("font");
      font.textContent = "übersetzt";
      text.replaceWith(font);
    }
  };
  Object.assign(document.documentElement, { lang: "de", className: "translated-ltr" });
  new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
  translate();
}"""


def take(page, name):
    """Wait for what the page has shared or copied, and take it away."""
    value = page.wait_for_function(f"window.{name}").json_value()
    page.evaluate(f"window.{name} = null")
    return value
