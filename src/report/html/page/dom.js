// Names come from logs, so strings only ever become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Replaces an element's children.
 * @template {Element} T
 * @param {T} parent
 * @param {Child[]} children Those that are false or missing are left out.
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  return parent;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  return fill(made, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return fill(made, children);
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(classes, action, ...children) {
  const made = element("button", classes, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/**
 * Fills a group with buttons of which one is pressed, and keeps the keyboard's place in it.
 * @param {HTMLElement} group
 * @param {{label: Child[], hint?: string, pressed: boolean, disabled?: boolean,
 *          action: () => void}[]} choices
 */
export function offer(group, choices) {
  const focused = [...group.children].findIndex((child) => child === document.activeElement);
  const buttons = choices.map(({ label, hint = "", pressed, disabled = false, action }) => {
    const made = button("", action, ...label);
    made.setAttribute("aria-pressed", String(pressed));
    return Object.assign(made, { title: hint, disabled });
  });
  fill(group, buttons);
  buttons[focused]?.focus();
}

/** Gives the keyboard to any element, and leaves the page where it is. @param {Element | null | undefined} target */
export function giveFocus(target) {
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** Where the panels stand above one another, brings one onto the screen. @param {Element} panel */
export function bringIntoView(panel) {
  const { top } = panel.getBoundingClientRect();
  const isStacked = document.documentElement.scrollHeight > window.innerHeight;
  if (isStacked && (top < 0 || top > window.innerHeight / 2)) panel.scrollIntoView();
}

/** @param {number} count */
export const figure = (count) => count.toLocaleString("en");

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
export function countOf(count, noun, plural = `${noun}s`) {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

/** @param {Child[]} words */
export const faint = (...words) => element("span", "faint", ...words);

/** A sentence that explains, or that stands in place of a list. @param {Child[]} words */
export const aside = (...words) => element("p", "aside", ...words);

/** A sentence that must not be missed. @param {Child[]} words */
export const notice = (...words) => element("p", "notice", ...words);

/**
 * @param {string} subject Such as "Steps".
 * @param {string | undefined} reason
 */
export function notCompared(subject, reason) {
  return reason ? notice(element("b", "", `${subject} not compared: `), `${reason}.`) : null;
}

/**
 * An address, which may break across lines after its dots.
 * @param {string} name
 */
export function code(name) {
  const parts = name.split(/(?<=\.)/).flatMap((part) => [element("wbr", ""), part]);
  return element("code", "", ...parts.slice(1));
}
