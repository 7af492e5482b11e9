// Small helpers over the DOM. Text always goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = withAttributes(document.createElement(tag), attributes);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
export function shape(tag, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 * @returns {Made}
 */
function withAttributes(made, attributes) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} style
 */
export function button(label, action, style = "") {
  const made = element("button", { type: "button", class: style }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * The page's element with this id.
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {Kind} */ (found);
}

/**
 * Runs an action on a click, and reports its failure.
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => attempt(action));
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(messageOf(error));
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function toast(text) {
  const note = element("p", { class: "toast" }, text);
  const shelf = byId("toasts");
  shelf.replaceChildren(note);
  // Shown anew each time, so that it lies above a dialog that has opened since.
  shelf.hidePopover();
  shelf.showPopover();
  setTimeout(() => note.remove(), 3000 + 40 * text.length);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copy(field) {
  field.select();
  // Browsers give the clipboard only to HTTPS and loopback pages.
  if (!navigator.clipboard) return toast("Selected: copy it with your keyboard or menu.");
  await navigator.clipboard.writeText(field.value);
  toast("Copied.");
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function wantsMotion() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
