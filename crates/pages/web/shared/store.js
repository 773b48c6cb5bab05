// Reads the data that `Document` put into the page.

/** @param {string} kind */
export function dataElements(kind) {
  return [...document.querySelectorAll(`script.${kind}`)];
}

/** The values of this kind, which must not be packed. @param {string} kind @returns {any[]} */
export function plainData(kind) {
  return dataElements(kind).map((element) => JSON.parse(element.textContent));
}

/** The value in an element, packed or not. @param {Element} element @returns {Promise<any>} */
export async function unpack(element) {
  if (element.getAttribute("type") === "application/json") return JSON.parse(element.textContent);
  const bytes = Uint8Array.from(atob(element.textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}
