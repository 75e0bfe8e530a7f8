// Downloads that need the browser's help: drawings as PNG, and exports, whose errors belong on the page.

import { busy, checked, on, request, tell } from "./page.js";

const SCALE = 3;

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

on("click", "a[data-png]", async (link, event) => {
  event.preventDefault();
  const image = Object.assign(new Image(), { src: link.href });
  await busy(() => image.decode());
  const canvas = new OffscreenCanvas(SCALE * image.width, SCALE * image.height);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  save(await canvas.convertToBlob(), link.dataset.png);
});

on("submit", "form[data-download]", (form, event) => {
  event.preventDefault();
  tell("Writing the file…");
  return busy(async () => {
    const response = await checked(await request(`${form.action}?${new URLSearchParams(new FormData(form))}`));
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
    save(await response.blob(), name);
    tell(`Downloaded ${name}.`);
  });
});
