// What every page can do: links that open in place, parts that come later, keys, and the settings in the footer.

import "./completion.js";
import "./downloads.js";
import "./graph.js";
import "./review.js";
import { all, busy, embed, fail, on, one, show, whenShown } from "./page.js";

const peek = one("#peek");

whenShown(() => {
  for (const holder of all("[data-load]:not([data-from])")) embed(holder.dataset.load, holder).catch(fail);
  if (one("#keys")) one("#keys").checked = !localStorage.getItem("keys off");
});
if (one("[data-working]")) show(location.href).catch(fail);

on("click", "a[data-swap]", (link, event) => {
  event.preventDefault();
  return show(link.href, { remember: true });
});

on("click", "[data-load] .pager a", (link, event) => {
  event.preventDefault();
  return embed(link.href, link.closest("[data-load]"));
});

on("click", "a[data-peek]", async (link, event) => {
  if (link.dataset.peek === "inside" && !peek.open) return;
  event.preventDefault();
  const address = link.getAttribute("href");
  one("form a", peek).href = address;
  await busy(() => embed(address, one(":scope > div", peek)));
  if (!peek.open) peek.showModal();
  one("form button", peek).focus();
});

peek.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
  const { left, right, top, bottom } = peek.getBoundingClientRect();
  if (target === peek && (x < left || x > right || y < top || y > bottom)) peek.close();
});

on("click", "button[aria-controls]", (button) => {
  const panel = document.getElementById(button.getAttribute("aria-controls"));
  panel.hidden = !panel.hidden;
  button.setAttribute("aria-expanded", !panel.hidden);
  one("input:not([type=hidden])", panel).focus();
});

on("change", "form[data-live]", async (form, { target }) => {
  const { name, value } = target;
  // Arrow keys pass through the other choices, and none of those should start its work.
  if (target.matches(":focus-visible")) await new Promise((resume) => setTimeout(resume, 600));
  if (value !== target.value || !form.isConnected) return;
  const address = new URL(form.getAttribute("action"), location.href);
  address.search = new URLSearchParams(new FormData(form));
  await show(address, { remember: true });
  one(`select[name=${name}]`)?.focus({ preventScroll: true });
});

// A sense or a part of speech that was chosen for one word says nothing about the next.
on("input", "[data-resets]", ({ dataset, form }) => {
  for (const name of dataset.resets.split(" ")) if (form.elements[name]) form.elements[name].value = "";
});

const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || peek.open) return;
  if (target.matches(TYPING)) {
    if (key === "Escape") {
      event.preventDefault(); // a search field would empty itself
      target.blur();
    }
    return;
  }
  const arrow = key.startsWith("Arrow");
  if (localStorage.getItem("keys off") || (arrow && target.matches("[type=radio], .scrolled"))) return;
  const control = all("[data-key]").find(({ dataset }) => dataset.key.toLowerCase() === key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  if (control.matches(TYPING)) control.focus();
  else if (!event.repeat || arrow) control.click(); // a key that is held down must not decide what nobody has seen
});

for (const name of ["theme", "author"]) {
  if (one(`#${name}`)) one(`#${name}`).value = localStorage.getItem(name) ?? "";
  on("input", `#${name}`, ({ value }) => localStorage.setItem(name, value));
}
on("input", "#theme", ({ value }) => (document.documentElement.dataset.theme = value));
on("change", "#keys", ({ checked }) => localStorage.setItem("keys off", checked ? "" : "yes"));
