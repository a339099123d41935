// What tests/browser/inspector.py asks the page. Each answer is a list of faults, or of controls.
window.inspector = (() => {
  const CONTROLS = "a[href], button, input, select, summary, textarea, [tabindex='0']";
  const FRAMES = ".button, .choice, .panel, .seat, .coach p, .curtain, .offer, .notice, .tray, .bar";
  const shows = (part) => part.checkVisibility({ visibilityProperty: true });
  const named = (part) => part.cloneNode().outerHTML.slice(0, 130);
  const inFront = () => {
    const dialog = document.querySelector("dialog[open]");
    return dialog ? [dialog] : [...document.querySelectorAll("#screen, #notices")];
  };
  const all = (selector) => inFront().flatMap((root) => [...root.querySelectorAll(selector)]);
  // Marshal's table is larger than its window on purpose, and a tap goes to the nearest cell.
  const controls = () => all(CONTROLS).filter((part) => shows(part) && !part.closest(".plane"));

  // A line's box is taller than its letters.
  const sticksOut = (line, box) => ({
    x: line.left < box.left - 2 || line.right > box.right + 2,
    y: line.top < box.top - line.height * 0.3 || line.bottom > box.bottom + line.height * 0.3,
  });

  // Large text may have to break a word, and so may a name.
  function breaksAWord(text) {
    const isLarge = getComputedStyle(document.documentElement).fontSize !== "16px";
    if (isLarge || text.parentElement.closest("bdi")) return false;
    const range = document.createRange();
    return [...text.data.matchAll(/\p{L}+/gu)].some(({ 0: word, index }) => {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const tops = [...range.getClientRects()].map((part) => part.top);
      const isHyphenated = text.data[index - 1] === "\u00ad";
      return !isHyphenated && Math.max(...tops) - Math.min(...tops) > 5;
    });
  }

  function faultOfText(text, longName) {
    const range = document.createRange();
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()].filter((line) => line.width > 1);
    const frame = text.parentElement.closest(FRAMES);
    const scrolls = { x: false, y: false };
    let fault = null;
    for (let part = text.parentElement; part; part = part.parentElement) {
      const style = getComputedStyle(part);
      if (style.clipPath === "inset(50%)") return null; // for screen readers only
      if (style.display === "contents") continue;
      const shortens = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
      if (shortens && (part.closest("bdi") || part.textContent.includes(longName))) return null;
      const isPage = part === document.body;
      const box = part.getBoundingClientRect();
      for (const [axis, overflow] of [["x", style.overflowX], ["y", style.overflowY]]) {
        // The page itself may scroll down, but never sideways.
        scrolls[axis] ||= /auto|scroll/.test(overflow) && (axis === "y" || !part.matches("#screen, dialog"));
        if (scrolls[axis] || !lines.some((line) => sticksOut(line, box)[axis])) continue;
        if (overflow !== "visible" || isPage || /paint|strict/.test(style.contain)) fault ??= "cut off";
        else if (part === frame) fault ??= "spills";
      }
      if (isPage || part.matches("dialog")) break;
    }
    return fault ?? (lines.length > 1 && breaksAWord(text) ? "breaks a word" : null);
  }

  function texts(longName) {
    return all("*")
      .filter((part) => shows(part) && !part.closest(".plane, .flights, option, textarea"))
      .flatMap((part) => [...part.childNodes])
      .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
      .map((text) => [faultOfText(text, longName), text])
      .filter(([fault]) => fault)
      .map(([fault, text]) => `${fault}: “${text.data.trim().slice(0, 40)}” in ${named(text.parentElement)}`);
  }

  // Scrolls as a person can: never a box that only hides what does not fit.
  function scrollTo(control) {
    for (let part = control.parentElement; part; part = part.parentElement) {
      const [box, own, style] = [part.getBoundingClientRect(), control.getBoundingClientRect(), getComputedStyle(part)];
      if (/auto|scroll/.test(style.overflowY)) part.scrollTop += (own.top + own.bottom - box.top - box.bottom) / 2;
      if (/auto|scroll/.test(style.overflowX)) part.scrollLeft += (own.left + own.right - box.left - box.right) / 2;
    }
  }

  function isCovered(control) {
    const { left, top, width, height } = control.getBoundingClientRect();
    const own = control.closest("label") ?? control;
    const hits = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.25], [0.5, 0.75]].map(([x, y]) =>
      document.elementFromPoint(left + width * x, top + height * y),
    );
    const other = hits.findIndex((hit) => !own.contains(hit));
    return other < 0 ? null : `covered: ${named(control)} by ${hits[other] ? named(hits[other]) : "the edge"}`;
  }

  const covered = () =>
    controls()
      .filter((control) => !control.matches(".unseen"))
      .map((control) => isCovered(control) && (scrollTo(control), isCovered(control)))
      .filter(Boolean);

  // Controls that look alike, on the same ground, have the same ring.
  const STATES = ["data-clash", "data-pointed", "data-winning", "aria-pressed"];
  const kindOf = (part) =>
    [part.tagName, part.className, part.type, part.checked, part.parentElement.className, !!part.closest(".panel")]
      .concat(STATES.map((state) => part.getAttribute(state)))
      .join();
  const seen = new Set();
  let waiting = [];
  let current;

  function newKinds() {
    const focusable = [...controls(), ...all("h1[tabindex], .plane [tabindex]").filter(shows)];
    waiting = focusable.filter((part) => !part.disabled && !seen.has(kindOf(part)) && seen.add(kindOf(part)));
    return waiting.length;
  }

  function nextPlace() {
    current = waiting.shift();
    document.activeElement.blur();
    scrollTo(current);
    const ringed = current.matches(".covering, .unseen") ? (current.closest("label") ?? current) : current;
    const { left, top, right, bottom, width, height } = ringed.getBoundingClientRect();
    const [x, y] = [Math.max(left - 14, 0), Math.max(top - 14, 0)];
    const clip = { x, y, width: Math.min(right + 14, innerWidth) - x, height: Math.min(bottom + 14, innerHeight) - y };
    return { clip, edge: 2 * (width + height), name: named(current) };
  }

  const focus = () => current.focus({ preventScroll: true, focusVisible: true });

  async function luminances(png) {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    const linear = Array.from({ length: 256 }, (_, n) => (n < 11 ? n / 3294.6 : ((n / 255 + 0.055) / 1.055) ** 2.4));
    return Float32Array.from({ length: data.length / 4 }, (_, n) =>
      0.2126 * linear[data[4 * n]] + 0.7152 * linear[data[4 * n + 1]] + 0.0722 * linear[data[4 * n + 2]],
    );
  }

  // Counts the pixels that differ by a contrast of 3 to 1.
  async function contrasting(pictures) {
    const [one, other] = await Promise.all(pictures.map(luminances));
    return one.filter((a, n) => (Math.max(a, other[n]) + 0.05) / (Math.min(a, other[n]) + 0.05) >= 3).length;
  }

  const settled = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  const layout = (longName) => [...texts(longName), ...covered()];

  return { layout, newKinds, nextPlace, focus, contrasting, luminances, settled };
})();
