// Runs first in the page under test, because WebKit's driver cannot read the console.
// The errors are kept in sessionStorage, to outlast a reload.
{
  const note = (text) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\n`);
  const { error } = console;
  console.error = (...parts) => {
    note(parts.join(" "));
    error(...parts);
  };
  addEventListener("error", (event) => note(event.message ?? event.target.outerHTML), true);
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(`Blocked: ${event.blockedURI}`));
}
