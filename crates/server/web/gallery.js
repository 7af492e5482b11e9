// The front page: search, families, and the games that this browser has a seat in.

import { byId, element, onClick } from "./dom.js";
import { allSeats } from "./seats.js";
import "./start.js";

const RECENT_GAMES = 6;

const search = byId("search", HTMLInputElement);

/** @param {string} text */
function plain(text) {
  return text
    .normalize("NFD")
    .replace(/\p{Mark}/gu, "")
    .replaceAll("×", "x")
    .toLowerCase();
}

function filter() {
  const words = plain(search.value).split(/\s+/);
  const family = new FormData(byId("filter", HTMLFormElement)).get("family");
  let found = 0;
  for (const section of byId("catalogue").querySelectorAll("section")) {
    const cards = [...section.querySelectorAll("a")];
    for (const card of cards) {
      const text = plain(`${card.dataset.name} ${section.dataset.family} ${card.textContent}`);
      card.hidden = Boolean(family && family !== section.dataset.family) || !words.every((word) => text.includes(word));
      if (!card.hidden) found++;
    }
    section.hidden = cards.every((card) => card.hidden);
  }
  byId("found").textContent = found === 1 ? "1 game" : `${found} games`;
  byId("nothing").hidden = found > 0;
}

byId("filter").addEventListener("input", filter);
byId("filter").addEventListener("submit", (event) => {
  event.preventDefault();
  const first = byId("catalogue").querySelector("a:not([hidden])");
  if (first instanceof HTMLAnchorElement) first.click();
});
addEventListener("pageshow", filter);
onClick("open-pgn", () => byId("importing", HTMLDialogElement).showModal());

const recent = allSeats().filter((seat) => seat.title);
byId("recent").hidden = recent.length === 0;
for (const { game, title = "", note = "" } of recent.slice(0, RECENT_GAMES)) {
  byId("recent-games").append(
    element("a", { href: `/play/${game}` }, element("b", {}, title), element("span", {}, note)),
  );
}
