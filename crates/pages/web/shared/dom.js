// Makes elements. Text from a file only ever goes into text nodes and attribute values.

/** @typedef {Node | string} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A text box or a menu. @param {string} id */
export function fieldById(id) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
}

/** @param {string} tag @param {string} classes @param {Child[]} children */
export function html(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * A handler that takes a double click for one. The first click may have put something else under
 * the pointer, which the second was not meant for.
 * @param {() => void} action @returns {(event: MouseEvent) => void}
 */
export function singleClick(action) {
  return (event) => {
    if (event.detail <= 1) action();
  };
}

/** @param {string} classes @param {() => void} action @param {Child[]} children */
export function button(classes, action, ...children) {
  const element = html("button", classes, ...children);
  element.onclick = singleClick(action);
  return element;
}

/** @param {HTMLElement} list @param {Element | null | undefined} entry */
export function markCurrent(list, entry) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entry?.setAttribute("aria-current", "true");
}

/**
 * Marks the current entry and scrolls its list to it, but never the page.
 * @param {HTMLElement} list It must be the entry's offset parent.
 * @param {Element | null | undefined} entry
 */
export function choose(list, entry) {
  markCurrent(list, entry);
  const { offsetTop: top, offsetHeight: height } =
    entry instanceof HTMLElement ? entry : { offsetTop: 0, offsetHeight: 0 };
  if (top < list.scrollTop || top + height > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - (list.clientHeight - height) / 2;
  }
}

/** Shows a notice, or with no text takes it away. @param {string} text */
export function setNotice(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

/** @param {"pushState" | "replaceState"} how @param {unknown} state @param {string} address */
export function writeHistory(how, state, address) {
  try {
    history[how](state, "", address);
  } catch {
    // Past the browser's limit, or in a preview that has no history. The page works without.
  }
}
