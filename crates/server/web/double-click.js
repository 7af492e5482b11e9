// Makes a double click count once. The first click often changes what lies under the pointer, or what it means:
// Pass becomes the opponent's Pass, and a button gives way to a square or to a dialog's backdrop.

/** Measured here, because touch screens do not all count clicks. It is the default of Windows and macOS. */
const DOUBLE_CLICK_MS = 500;

/** @type {{ box: DOMRect, time: number } | undefined} The button or square that was pressed last. */
let first;
let second = false;

/** The latest press was the second of a double click. */
export function isSecondPress() {
  return second;
}

/** @param {PointerEvent} event */
function notePress({ target, timeStamp, clientX: x, clientY: y, button }) {
  const box = first && timeStamp - first.time < DOUBLE_CLICK_MS ? first.box : undefined;
  second = box !== undefined && box.left <= x && x < box.right && box.top <= y && y < box.bottom;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.setAttribute("closedby", second ? "closerequest" : "any");
  }
  if (second) return;
  const pressed = target instanceof Element ? target.closest("button:not([data-repeats]), [data-square]") : null;
  first = pressed && button === 0 ? { box: pressed.getBoundingClientRect(), time: timeStamp } : undefined;
}

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  // A click by a key or a screen reader has no count, and no press before it.
  if (!second || event.detail === 0) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointerdown", notePress, { capture: true });
addEventListener("click", dropSecondClick, { capture: true });
