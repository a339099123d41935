// Shows the home screen at once, then starts Python. The build writes this into index.html.
// Browsers too old for Python must still parse it, to say so: hence no `?.` and no `??`.
document.addEventListener("DOMContentLoaded", () => {
  "use strict";
  const root = document.documentElement;
  const { startUp } = document.querySelector("[data-start-up]").dataset;
  const { pyscript, modules, files, late, art, lateArt } = JSON.parse(startUp);
  const { fetch } = window; // The browser's own, also while the runtime is lent another.
  const isReady = () => root.hasAttribute("data-ready");
  const STALLED_AFTER = 20000; // milliseconds without a byte
  let failure, stallTimer;
  const absolute = (url) => new URL(url, location.href).href;

  function stored(key) {
    try {
      return localStorage.getItem(`cardtable:${key}`);
    } catch (blocked) {
      return null;
    }
  }

  function savedSettings() {
    try {
      return JSON.parse(stored("settings")) || {};
    } catch (damaged) {
      return {};
    }
  }

  function chooseMarkup(settings) {
    const asked = new URLSearchParams(location.search).get("lang");
    const tags = [asked, settings.language, ...(navigator.languages || []), "en"];
    for (const tag of tags.filter((each) => typeof each === "string")) {
      for (const candidate of [tag, tag.toLowerCase().split("-")[0]]) {
        const found = document.getElementById(`markup-${candidate}`);
        if (found) return found;
      }
    }
  }

  function show(template) {
    const screen = document.getElementById("screen");
    screen.textContent = "";
    screen.appendChild(document.importNode(markup.content.getElementById(template).content, true));
    return screen;
  }

  function showHome() {
    if (stored("open") !== null || /^#[gp]\d+(=|%)/.test(location.hash)) root.dataset.resuming = "";
    show("home");
  }

  // Python acts on the marked button when it starts.
  function keepTap(event) {
    const button = event.target.closest("button[data-action]");
    if (!button || isReady()) return;
    const earlier = document.querySelector("[data-tapped]");
    if (earlier) earlier.removeAttribute("data-tapped");
    button.setAttribute("data-tapped", "");
  }

  function fail(cause, error) {
    if (isReady() || (failure && failure !== "stalled")) return;
    root.dataset.failed = failure = cause;
    root.removeAttribute("data-resuming");
    const screen = show("failure");
    screen.querySelector(`[data-cause=${cause}]`).hidden = false;
    screen.querySelector("details").hidden = !error;
    screen.querySelector("pre").textContent = error ? error.message || error : "";
    screen.querySelector("button").addEventListener("click", retry);
  }

  // The fault may lie in a stored copy, or in a release whose successor is already waiting.
  async function retry() {
    if (failure === "stalled") return location.reload();
    try {
      const registration = await navigator.serviceWorker.getRegistration();
      registration.waiting.postMessage("take-over");
      await new Promise((done) => {
        navigator.serviceWorker.addEventListener("controllerchange", done);
        setTimeout(done, 2000);
      });
    } catch (noneWaiting) {
      const urls = [...modules, ...files.map((file) => file.url)];
      const refresh = (url) => fetch(url, { cache: "reload" }).then((response) => response.blob());
      await Promise.all(urls.map((url) => refresh(url).catch(() => {})));
    }
    location.reload();
  }

  // Downloads fill most of the bar; Python's own start is the rest.
  let received = 0;
  function advance(bytes) {
    endStall();
    stallTimer = setTimeout(fail, STALLED_AFTER, "stalled");
    received += bytes;
    const total = files.reduce((sum, file) => sum + file.size, 0);
    const bar = document.querySelector("progress[data-loading]");
    if (bar) bar.value = (0.9 * received) / total;
  }

  // A stalled download is not given up: the train may come out of its tunnel.
  function endStall() {
    clearTimeout(stallTimer);
    if (failure !== "stalled") return;
    failure = undefined;
    delete root.dataset.failed;
    showHome();
  }

  // An import does not say why it failed. HTML in its place is a network's log-in page.
  async function importScript(url) {
    try {
      await import(absolute(url));
    } catch (error) {
      const { ok, headers } = await fetch(url).catch(() => ({}));
      const type = ok && (headers.get("Content-Type") || "no type");
      if (type && !/script|html/i.test(type)) fail("host", `${url}: ${type}`);
      fail("download", error);
      throw error;
    }
  }

  async function count(body, { url, size }) {
    const reader = body.getReader();
    for (let chunk; (chunk = (await reader.read()).value); size -= chunk.length) {
      advance(chunk.length);
    }
    if (size) throw new Error(`${url} has the wrong length`);
  }

  // Gives the response at once, and `arrived`, which waits for its last byte.
  function download(file) {
    const answered = fetch(file.url).then((response) => {
      if (!response.ok) throw new Error(`${file.url}: ${response.status}`);
      return response;
    });
    const arrived = answered.then((response) => count(response.clone().body, file));
    return { arrived, response: answered.then((response) => prepared(response, file.url)) };
  }

  async function prepared(response, url) {
    if (url.endsWith(".bin")) {
      const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
      return new Response(await new Response(unpacked).arrayBuffer());
    }
    // Browsers compile WebAssembly only under its own type, which some hosts do not know.
    const type = "application/wasm";
    if (!url.endsWith(".wasm") || response.headers.get("Content-Type") === type) return response;
    return new Response(response.body, { headers: { "Content-Type": type } });
  }

  // Replaces a property until Python has started.
  function lend(owner, name, value) {
    const original = Object.getOwnPropertyDescriptor(owner, name) || { value: undefined };
    Object.defineProperty(owner, name, { value, configurable: true });
    const restore = () => Object.defineProperty(owner, name, original);
    addEventListener("py:all-done", restore, { once: true });
  }

  // PyScript waits for a package cache in IndexedDB: briefly as a rule, for ever if site data is
  // blocked. We install no packages through it, so it gets an empty one that answers at once.
  function emptyDatabase() {
    const answer = (result) => () => {
      const request = { result };
      Promise.resolve().then(() => request.onsuccess({ target: request }));
      return request;
    };
    const store = { getAllKeys: answer([]) };
    return { open: answer({ transaction: () => ({ objectStore: () => store }), close() {} }) };
  }

  // Has PyScript put a late bundle in place before the app starts.
  function addBundle(name) {
    const element = document.querySelector("py-config");
    const config = JSON.parse(element.textContent);
    config.files[late[name].url] = `/bundles/${name}`;
    element.textContent = JSON.stringify(config);
    files.push(late[name]);
  }

  // Added by a script, a style sheet holds nothing up.
  function addSheet(href) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    return document.head.appendChild(link);
  }

  async function startPython() {
    const orFail = (cause, promise) => {
      promise.catch((error) => fail(cause, error));
      return promise;
    };
    loader.bundles.forEach(addBundle);
    // The runtime would ask for these one after another. Fetch all now, and answer it from them.
    const downloads = files.map(download);
    const early = new Map(files.map(({ asked }, i) => [absolute(asked), downloads[i].response]));
    const arrived = Promise.all(downloads.map((each) => each.arrived));
    orFail("download", Promise.all([arrived, ...early.values()]));
    lend(window, "fetch", (url, options) => early.get(absolute(url)) || fetch(url, options));
    lend(window, "indexedDB", emptyDatabase());

    // Likewise, compile while the runtime's JavaScript loads. If that fails, Pyodide would only
    // log it and wait for ever. It is the browser's fault only if the file came whole.
    const compiled = WebAssembly.compileStreaming(downloads[0].response);
    lend(WebAssembly, "instantiateStreaming", async (_response, imports) => {
      const module = await compiled;
      return { module, instance: await orFail("engine", WebAssembly.instantiate(module, imports)) };
    });
    compiled.catch((error) => arrived.then(() => fail("engine", error)));

    addSheet(art).onerror = () => fail("download", art);
    addEventListener("py:all-done", () => addSheet(lateArt), { once: true });

    // Given stack switching, Pyodide runs all async code on it, and Chromium's tab can then crash.
    // Only `run_sync` needs it, which the app never calls.
    delete WebAssembly.Suspending;

    // Pyodide knows an error by its stack. WebKit's network errors have none, so Python would
    // wait for ever where it should get an exception.
    if (!("stack" in Error.prototype)) {
      Object.defineProperty(Error.prototype, "stack", { value: "", writable: true });
    }

    addEventListener("unhandledrejection", (event) => fail("app", event.reason));
    advance(0);
    const imported = Promise.all(modules.map(importScript));
    Promise.all([arrived, imported]).then(endStall, endStall);
    await imported;
    const { hooks } = await import(absolute(pyscript));
    hooks.main.onReady.add(({ io }) => {
      io.stderr = (message) => {
        console.error(message);
        if (message instanceof Error) fail("app", message);
      };
    });
  }

  const settings = savedSettings();
  const markup = chooseMarkup(settings);
  for (const other of document.querySelectorAll("template[id^=markup-]")) {
    if (other !== markup) other.innerHTML = ""; // Python needs only their names.
  }
  // What Python is told. A translator or an extension may change whatever is in the page itself.
  window.loader = { language: markup.id.slice("markup-".length), direction: markup.dataset.dir };
  // Only a newcomer is sure to begin at home, and so need not wait for the rest.
  const isNewcomer = stored("mark") === null && stored("open") === null && !location.hash;
  loader.bundles = [`language-${loader.language}`, ...(isNewcomer ? [] : ["rest"])];
  root.lang = loader.language;
  root.dir = loader.direction;
  if (["light", "dark"].includes(settings.theme)) root.dataset.theme = settings.theme;

  // The newest things that the app needs. tests/site/test_browser_support.py holds this list.
  const STYLES = ["selector(:has(a))", "(container-type: size)", "(height: 1dvh)"];
  const supports = (style) => window.CSS && CSS.supports(style);
  if (location.protocol === "file:") return fail("file");
  if (!window.DecompressionStream || !STYLES.every(supports)) return fail("browser");
  if (!window.WebAssembly) return fail("locked");
  showHome();
  document.addEventListener("click", keepTap);
  startPython();
});
