// Builds elements, and brings those on the page up to date. Text only ever becomes a text node.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {{onclick?: (event: MouseEvent) => void, onkeydown?: (event: KeyboardEvent) => void,
 *   onsubmit?: (event: SubmitEvent) => void, onchange?: (event: Event) => void}} Handlers
 * @typedef {{on?: Handlers, style?: Record<string, string | number>}
 *   & Record<string, string | number | boolean | object | null | undefined>} Properties
 */

const HANDLERS = /** @type {const} */ (["onclick", "onkeydown", "onsubmit", "onchange"]);
const SVG_TAGS = ["svg", "path", "polyline"];
/** Most elements are only compared with those on the page. In this document, their pictures are not loaded. */
const drafts = document.implementation.createHTMLDocument();

/**
 * An element. An attribute that is `false` or missing is left out, and `style` holds CSS variables.
 * @param {string} selector A tag with any classes, such as "p.small.soft".
 * @param {Properties} properties
 * @param {...(Child | Child[])} children
 */
export function el(selector, { on, style, ...attributes } = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = SVG_TAGS.includes(tag)
    ? drafts.createElementNS("http://www.w3.org/2000/svg", tag)
    : drafts.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const [name, value] of Object.entries(style ?? {})) element.style.setProperty(`--${name}`, String(value));
  // A child that is left out keeps its place, so that the later ones keep their elements and the focus.
  element.append(...children.flat().map((child) => child || drafts.createComment("")));
  return Object.assign(element, on);
}

/**
 * Makes `shown` like `fresh`. An element with another `data-key` is replaced, which starts its animation again.
 * @param {ChildNode} shown
 * @param {ChildNode} fresh
 */
export function patch(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName) return shown.replaceWith(fresh);
  if (!isElement(shown) || !isElement(fresh)) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  if (shown.dataset.key !== fresh.dataset.key) return shown.replaceWith(fresh);
  // A board's rows are most of the page, and have no handlers that could be out of date.
  if (fresh.getAttribute("role") === "row" && shown.isEqualNode(fresh)) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // The browser itself opens a dialog or a list of details.
    if (value === shown.getAttribute(name) || name === "open") continue;
    // The content security policy forbids setting the attribute `style` directly.
    if (name === "style") shown.style.cssText = fresh.style.cssText;
    else if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(shown, { [name]: fresh[name] });
  if (shown instanceof HTMLOptionElement && fresh instanceof HTMLOptionElement) shown.selected = fresh.defaultSelected;
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const [index, child] of after.entries()) {
    const earlier = before[index];
    if (earlier) patch(earlier, child);
    else shown.append(child);
  }
  for (const gone of before.slice(after.length)) gone.remove();
}

/** @param {Node} node */
function isElement(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}

/**
 * A button, which is disabled if it has no `action`.
 * @param {string} label
 * @param {(() => void) | false | null | undefined} action
 */
export function button(label, action, look = "") {
  return el(`button.${look}`, { type: "button", disabled: !action, on: { onclick: action || undefined } }, label);
}

/**
 * A text field with a button. The field is emptied afterwards if `submit` returns true.
 * @param {{label: string, verb: string, most: number, value?: string, isLoud?: boolean}} field
 * @param {(text: string) => boolean} submit
 */
export function form({ label, verb, most, value, isLoud }, submit) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLElement} */ (event.currentTarget).querySelector("input");
    if (input?.value.trim() && submit(input.value.trim())) input.value = "";
  };
  const input = el("input", {
    "aria-label": label,
    placeholder: label,
    maxlength: most,
    value,
    autocomplete: "off",
    enterkeyhint: "go",
  });
  return el(
    "form.row",
    { "data-key": label, on: { onsubmit } },
    input,
    el(isLoud ? "button.primary" : "button", {}, verb),
  );
}

/**
 * A list to choose from.
 * @param {string} label
 * @param {[string, string][]} options Each value with its label.
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function select(label, options, chosen, choose) {
  /** @param {Event} event */
  const onchange = (event) => choose(/** @type {HTMLSelectElement} */ (event.currentTarget).value);
  const items = options.map(([value, words]) => el("option", { value, selected: value === chosen }, words));
  return el("select", { "aria-label": label, on: { onchange } }, items);
}

/**
 * One of the game's pictures.
 * @param {string} path Its place among the assets, without the extension.
 */
export function picture(path, look = "", description = "") {
  return el(`img.${look}`, { src: `art/${path}.svg`, alt: description, draggable: "false" });
}
