// Sending forms as JSON, and undoing. Nothing is said to be saved before the server has it on disk.

import { busy, checked, on, one, request, show, tell } from "./page.js";

/** A control's `data-as` says how its value goes into the body. */
const WAYS = {
  text: (body, { name, value }) => (body[name] = value),
  changed: (body, control) => isChanged(control) && WAYS.text(body, control),
  merge: (body, { value }) => Object.assign(body, JSON.parse(value)),
  lines: (body, { name, value }) => (body[name] = value.split("\n").filter((line) => line.trim())),
  item: (body, { name, value }) => (body[name] ??= []).push(value),
  "json-item": (body, { name, value }) => (body[name] ??= []).push(JSON.parse(value)),
};

function isChanged(control) {
  return control.options ? !control.selectedOptions[0].defaultSelected : control.value !== control.defaultValue;
}

function bodyOf(form, submitter) {
  const body = {};
  const counts = (control) => (control.matches("button") ? control === submitter : !control.matches("[type=checkbox], [type=radio]") || control.checked);
  for (const control of form.elements) if (control.name && counts(control)) WAYS[control.dataset.as ?? "text"](body, control);
  return body;
}

async function post(address, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await checked(await request(address, options))).json();
}

const signed = (body) => ({ ...body, author: localStorage.getItem("author")?.trim() || null });

/** This tab's steps that still stand, each with the address at which it was taken. */
const steps = () => JSON.parse(sessionStorage.getItem(one("main").dataset.server) ?? "[]");
const keep = (list) => sessionStorage.setItem(one("main").dataset.server, JSON.stringify(list.slice(-200)));

let saving = false;

/** A second key press is dropped, not queued: it would decide an item that is not yet in view. */
async function alone(work) {
  if (saving || document.body.classList.contains("busy")) return;
  saving = true;
  await busy(work).finally(() => (saving = false));
}

function undo() {
  return alone(async () => {
    const last = steps().at(-1);
    const drop = () => keep(steps().slice(0, -1));
    const { action } = await post("/api/review/undo", signed({ step: last?.id })).catch((error) => {
      if ([400, 409].includes(error.status)) drop(); // it can never be undone from here
      throw error;
    });
    drop();
    await show(last?.back.startsWith(`${location.pathname}?`) ? last.back : location.href);
    tell(`Saved: ${action.summary}`);
  });
}

on("click", "[data-undo]", undo);

on("submit", "form[data-post]", (form, event) => {
  event.preventDefault();
  const { post: address, then, back } = form.dataset;
  const body = bodyOf(form, event.submitter);
  return alone(async () => {
    if (then === "follow") return show((await post(address, body)).address, { remember: true });
    const { action } = await post(address, signed(body));
    const undoable = action && !action.undoes;
    if (undoable) keep([...steps(), { id: action.id, back: back ?? "" }]);
    else if (action) keep(steps().filter(({ id }) => id !== action.undoes));
    if (then && form.contains(document.activeElement)) document.activeElement.blur(); // the keys are for the next item
    await show(then ?? location.href);
    if (then) scrollTo(0, 0);
    tell(action ? `Saved: ${action.summary}` : "Nothing has changed.", undoable && !one("#undo") ? { Undo: undo } : {});
  });
});
