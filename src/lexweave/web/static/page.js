// Fetching pages, and showing them whole or in part. All markup comes from the server's templates.

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Handle an event wherever it comes from an element that matches, now or after the page has changed. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    const elsewhere = type === "click" && (event.ctrlKey || event.metaKey);
    if (element && !elsewhere) Promise.resolve(handle(element, event)).catch(fail);
  });
}

let toastTimer;

/** A line at the foot of the window, with buttons for some `actions`. A failure stays until it is closed. */
export function tell(text, actions = {}, failed = false) {
  const toast = one("#toast");
  const clear = () => toast.replaceChildren();
  toast.className = failed ? "failed" : "";
  toast.replaceChildren(text);
  for (const [name, act] of Object.entries(failed ? { ...actions, Close: () => {} } : actions)) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.addEventListener("click", () => Promise.resolve(clear()).then(act).catch(fail));
    toast.append(button);
  }
  clearTimeout(toastTimer);
  if (!failed) toastTimer = setTimeout(clear, 6000);
}

export function fail(error) {
  tell(error.message, error.status === 409 ? { "Read it again": () => show(location.href) } : {}, true);
}

export async function request(address, options) {
  try {
    return await fetch(address, options);
  } catch {
    throw new Error("The workbench does not answer. Start it again with lexweave serve, and repeat your last step.");
  }
}

/** The response if it is a success, or else an error in the server's words. */
export async function checked(response) {
  if (response.ok) return response;
  const json = response.headers.get("Content-Type") === "application/json";
  const message = json ? (await response.json()).error : await response.text();
  throw Object.assign(new Error(message), { status: response.status });
}

let pending = 0;

export async function busy(work) {
  document.body.classList.toggle("busy", ++pending > 0);
  try {
    return await work();
  } finally {
    document.body.classList.toggle("busy", --pending > 0);
  }
}

/** Hand a page to `use`; and while the server is working on it, each page of progress. Ends when `use` gives false. */
export async function load(address, use) {
  for (;;) {
    const response = await request(address);
    if (!response.headers.get("Content-Type")?.startsWith("text/html")) await checked(response);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (use(page) === false || response.status !== 202) return;
  }
}

let shown = location.pathname + location.search;
let turn = 0;

/** Go to an address without leaving the document, so that focus and scrolling stay. `parts` are all that changes. */
export function show(address, { remember = false, parts = ["main"] } = {}) {
  const own = ++turn;
  return busy(() =>
    load(address, (page) => {
      if (own !== turn) return false;
      const focused = document.activeElement?.id;
      history[remember ? "pushState" : "replaceState"](null, "", address);
      [remember, shown] = [false, location.pathname + location.search];
      document.title = page.title;
      for (const part of parts.every((part) => one(part, page)) ? parts : ["main"]) one(part).replaceWith(one(part, page));
      one("#twin").replaceWith(one("#twin", page));
      if (document.activeElement === document.body) {
        (document.getElementById(focused) ?? one("main")).focus({ preventScroll: true });
      }
      document.dispatchEvent(new Event("shown"));
    }),
  );
}

/** Put the heart of another page into an element, under this page's heading. */
export function embed(address, holder) {
  holder.dataset.from = address;
  return load(address, (page) => {
    if (!holder.isConnected || holder.dataset.from !== address) return false;
    const part = one("#part", page);
    part.removeAttribute("id");
    if (!holder.closest("dialog")) one("h1", part)?.setAttribute("aria-level", "2");
    holder.replaceChildren(part);
  });
}

/** Call `prepare` now, and whenever a new page is shown. */
export function whenShown(prepare) {
  prepare();
  document.addEventListener("shown", prepare);
}

addEventListener("popstate", () => {
  if (shown !== location.pathname + location.search) show(location.href).catch(fail);
});
