// The neighbourhood: taking the word out, and lighting up a word's links or a sense. The server gave all places.

import { all, on } from "./page.js";

const DURATION = 800;
const nodes = () => all(".neighbourhood .node");
const links = () => all(".neighbourhood .link");
const ends = (link) => link.dataset.ends.split(" ").map(Number);

/** Draw the graph part of the way from its places around the word (0) to those without it (1). */
function place(way) {
  const points = nodes().map((node) => {
    const [x, y, farX, farY] = node.dataset.places.split(" ").map(Number);
    const point = [x + (farX - x) * way, y + (farY - y) * way];
    node.setAttribute("transform", `translate(${point})`);
    return point;
  });
  for (const link of links()) {
    const values = ends(link).flatMap((end) => points[end]);
    for (const line of all("line", link)) ["x1", "y1", "x2", "y2"].forEach((name, at) => line.setAttribute(name, values[at]));
  }
}

let frame;

on("click", "#apart", (button) => {
  const apart = button.getAttribute("aria-pressed") === "false";
  button.setAttribute("aria-pressed", apart);
  for (const part of [nodes()[0], ...links().filter((link) => ends(link)[0] === 0)]) part.classList.toggle("gone", apart);
  for (const link of all("#graph .download")) link.href = link.href.replace(/download=\w+/, `download=${apart ? "apart" : "graph"}`);
  const start = performance.now() - DURATION * matchMedia("(prefers-reduced-motion)").matches;
  cancelAnimationFrame(frame);
  (function step() {
    const time = Math.min((performance.now() - start) / DURATION, 1);
    const eased = time * time * (3 - 2 * time);
    if (button.isConnected) place(apart ? eased : 1 - eased);
    if (time < 1) frame = requestAnimationFrame(step);
  })();
});

function light(source) {
  const shown = nodes();
  const own = shown.indexOf(source);
  const lit = (link) =>
    own > 0 ? ends(link).includes(own) : ends(link).every((end) => !end || shown[end].dataset.sense === source.dataset.sense);
  const kept = source ? links().filter(lit) : links();
  const reached = new Set(kept.flatMap(ends));
  for (const link of links()) link.classList.toggle("faded", !kept.includes(link));
  shown.forEach((node, at) => node.classList.toggle("faded", !reached.has(at)));
}

for (const type of ["pointerover", "focusin"]) on(type, "a.node, .sense .badge", (source) => light(source.closest("[data-sense]")));
for (const type of ["pointerout", "focusout"]) on(type, "a.node, .sense .badge", () => light(null));

// Links are too many for the Tab key, so the arrows step from a word through its own.
let home;

on("keydown", ".neighbourhood a", (current, event) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (current.matches(".node")) home = current;
  if (!step || !home?.isConnected) return;
  event.preventDefault();
  const own = nodes().indexOf(home);
  const round = [home, ...links().filter((link) => ends(link).includes(own) && ends(link)[0])];
  round.at((round.indexOf(current) + step) % round.length).focus();
});
