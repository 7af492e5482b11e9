// The forms that start a game, on any page.

import { attempt } from "./dom.js";
import { startGame } from "./seats.js";

for (const form of document.querySelectorAll("form[data-start]")) {
  if (!(form instanceof HTMLFormElement)) continue;
  const level = form.elements.namedItem("level");
  if (level instanceof HTMLSelectElement) {
    level.value = localStorage.getItem("level") ?? level.value;
    level.addEventListener("change", () => localStorage.setItem("level", level.value));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const filled = [...new FormData(form, event.submitter)].filter(([, value]) => String(value).trim() !== "");
    const chosen = localStorage.getItem("level");
    attempt(() => startGame({ ...Object.fromEntries(filled), level: chosen ? Number(chosen) : undefined }));
  });
}
