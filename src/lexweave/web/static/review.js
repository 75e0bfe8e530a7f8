// The review: looking at another place before deciding, searching for a synset, and choosing rows of the table.

import "./saving.js";
import { all, embed, on, one, show } from "./page.js";

const SURROUNDINGS = ["#target", "#evidence"];

/** Keep the examples that were ticked, while the sentences around them change. */
async function look(address, parts) {
  const ticked = all("#evidence li:has(:checked)");
  const unticked = all("#evidence input:not(:checked)").map(({ value }) => value);
  await show(address, { parts });
  const values = ticked.map((row) => one("input", row).value);
  for (const box of all("#evidence input")) {
    if (values.includes(box.value)) box.closest("li").remove();
    else if (unticked.includes(box.value)) box.checked = false;
  }
  one("#evidence ul")?.prepend(...ticked);
}

/** The menu of relations is sent if the reviewer changes it, and always with a synset of their own choice. */
function setRelation({ id, dataset }) {
  const relation = dataset.relation ?? one("#relation")?.value;
  for (const option of all("#relation option")) {
    option.defaultSelected = option.value === relation && id !== "place-own";
    option.selected = option.value === relation;
  }
  if (id === "place-own") one("#own-relation").textContent = relation;
}

on("change", "#places input", (place) => {
  setRelation(place);
  return look(place.dataset.look, SURROUNDINGS);
});

on("change", "#relation", ({ value }) => one("#own-relation")?.replaceChildren(value));

on("input", "#synset-search", ({ value: q }) => {
  const results = one("#synset-results");
  if (q.trim()) return embed(`/synsets?${new URLSearchParams({ q })}`, results).then(() => results.scrollIntoView({ block: "nearest" }));
  delete results.dataset.from;
  results.replaceChildren();
});

on("click", "[data-synset]", async (control, event) => {
  const search = one("#synset-search");
  if (!search) return;
  event.preventDefault();
  const address = new URL(search.dataset.look, location.href);
  address.searchParams.set("synset", control.dataset.synset);
  one("#peek").close();
  await look(address, ["#places", ...SURROUNDINGS]);
  setRelation(one("#place-own"));
  search.value = "";
  search.dispatchEvent(new Event("input", { bubbles: true }));
  one("#place-own").focus();
});

on("keydown", "#synset-search, #synset-results a", (current, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: Number(current.matches("input")) }[event.key];
  if (!step || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const round = [one("#synset-search"), ...all("#synset-results a")];
  round.at((round.indexOf(current) + step) % round.length).focus();
});

// Enter in a field would press the first button, and so accept by accident.
on("keydown", "#decision :is(input, textarea, select)", (control, event) => {
  if (event.key !== "Enter") return;
  const meant = event.ctrlKey || event.metaKey;
  if (meant || control.matches("input")) event.preventDefault();
  if (meant) one("#accept")?.click();
});

on("click", "[data-fill]", ({ dataset, value }) => {
  Object.assign(document.getElementById(dataset.fill), { value }).focus();
});

let anchor;

on("click", ".queue input", (box, event) => {
  const boxes = all(".queue tbody input");
  const range = [anchor, box].map((end) => boxes.indexOf(end)).sort((a, b) => a - b);
  const taken = box.id === "choose-all" ? boxes : event.shiftKey && range[0] >= 0 ? boxes.slice(range[0], range[1] + 1) : [];
  for (const other of taken) other.checked = box.checked;
  anchor = box;
  const count = boxes.filter(({ checked }) => checked).length;
  Object.assign(one("#choose-all"), { checked: count === boxes.length, indeterminate: count > 0 && count < boxes.length });
  one("#chosen").value = `${count} chosen`;
  for (const button of all("[data-needs-rows]")) button.disabled = !count;
});
