// Word completion, as an ARIA combobox. In a field with commas it completes the last word.

import { all, request, whenShown } from "./page.js";

let lists = 0;

function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}

function attach(input) {
  const id = `completions-${++lists}`;
  const list = element("ul", { id, role: "listbox", "aria-label": "Completions", hidden: "" });
  const holder = element("span", { class: "completing" });
  const focused = document.activeElement === input;
  input.replaceWith(holder);
  holder.append(input, list);
  if (focused || input.autofocus) input.focus();
  const roles = { role: "combobox", autocomplete: "off", "aria-autocomplete": "list", "aria-controls": id };
  for (const [attribute, value] of Object.entries(roles)) input.setAttribute(attribute, value);

  let words = [];
  let chosen = -1;
  let turn = 0;
  const before = () => (input.dataset.complete === "go" ? "" : input.value.replace(/[^,]*$/, ""));

  function choose(index) {
    chosen = index;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === index));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `${id}-${index}`);
  }

  function offer(found) {
    words = found;
    list.replaceChildren(
      ...words.map(({ word, kind, frequency }, at) =>
        element("li", { role: "option", id: `${id}-${at}` }, word, element("small", {}, `${kind}, ${frequency.toLocaleString("en")}`)),
      ),
    );
    list.hidden = !words.length;
    input.setAttribute("aria-expanded", !list.hidden);
    choose(-1);
    turn++;
  }

  function take({ word, address }) {
    input.value = before() ? `${before()} ${word}` : word;
    offer([]);
    if (input.dataset.complete === "go") location.href = address;
  }

  input.addEventListener("input", async () => {
    const [own, q] = [++turn, input.value.slice(before().length).trim()];
    choose(-1);
    const response = q && (await request(`/api/complete?${new URLSearchParams({ q })}`).catch(() => null));
    const found = response?.ok ? await response.json() : [];
    if (own === turn) offer(found);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: words.length }[event.key];
    if (list.hidden) return;
    if (step) choose(((chosen + 1 + step) % (words.length + 1)) - 1);
    else if (event.key === "Enter" && chosen >= 0) take(words[chosen]);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", () => offer([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  list.addEventListener("click", (event) => {
    const index = [...list.children].indexOf(event.target.closest("li"));
    event.preventDefault();
    if (index >= 0) take(words[index]);
  });
  offer([]);
}

whenShown(() => all("input[data-complete]:not([role])").forEach(attach));
