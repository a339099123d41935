// The journal's end in IndexedDB; _play/store/journal.py decides what goes in and what comes back.
// It is JavaScript so that it is read while Python loads. Nothing ever waits for it.
// The build writes it in front of the loader, so old browsers must be able to parse it too.
(() => {
  "use strict";
  const STORE = "changes";
  const unwritten = new Map();
  let factory, database, isOpening;

  window.journal = {
    // Once it is known: as JSON, the changes that are later than localStorage's mark.
    lost: undefined,
    write(key, text, stamp) {
      unwritten.set(key, { key, text, stamp });
      // After the tap, and with all its changes together. A hidden page's timers are slow.
      if (document.hidden) Promise.resolve().then(flush);
      else setTimeout(flush);
    },
  };

  function open(then) {
    const request = factory.open("cardtable-journal", 1);
    isOpening = true;
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE, { keyPath: "key" }).createIndex("stamp", "stamp");
    request.onerror = (event) => {
      isOpening = false;
      event.preventDefault();
    };
    request.onsuccess = () => {
      isOpening = false;
      database = request.result;
      database.onversionchange = () => database.close();
      attempt(then);
    };
  }

  function read() {
    const mark = parseInt(localStorage.getItem("cardtable:mark"), 10) || 0;
    const stamps = database.transaction(STORE).objectStore(STORE).index("stamp");
    stamps.getAll(IDBKeyRange.lowerBound(mark, true)).onsuccess = ({ target }) => {
      journal.lost = JSON.stringify(target.result);
      dispatchEvent(new StorageEvent("storage")); // If Python is running by now, it looks again.
    };
  }

  function commit() {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    transaction.onerror = (event) => event.stopPropagation();
    unwritten.forEach((change) => transaction.objectStore(STORE).put(change));
    unwritten.clear();
    transaction.commit(); // Now, and not once the page has heard of each put.
  }

  // A browser may close the connection, as iOS does to an app in the background.
  function flush() {
    if (unwritten.size && !isOpening && !attempt(commit)) attempt(() => open(commit));
  }

  // With site data blocked, even looking throws. The saves do without a journal then.
  function attempt(work) {
    try {
      work();
      return true;
    } catch (refused) {
      return false;
    }
  }

  attempt(() => {
    factory = indexedDB; // The loader is about to lend PyScript another.
    open(read);
    addEventListener("pagehide", flush);
  });
})();
