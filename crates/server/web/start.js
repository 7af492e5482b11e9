// The forms that start a game, on any page.

import { attempt } from "./dom.js";
import "./double-click.js";
import { startGame } from "./seats.js";
import { browserStore } from "./storage.js";

for (const form of document.querySelectorAll("form[data-start]")) {
  if (!(form instanceof HTMLFormElement)) continue;
  const level = form.elements.namedItem("level");
  if (level instanceof HTMLSelectElement) {
    level.value = browserStore.get("level") ?? level.value;
    level.addEventListener("change", () => browserStore.set("level", level.value));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const filled = [...new FormData(form, event.submitter)].filter(([, value]) => String(value).trim() !== "");
    const chosen = browserStore.get("level");
    attempt(() => startGame({ ...Object.fromEntries(filled), level: chosen ? Number(chosen) : undefined }));
  });
}
