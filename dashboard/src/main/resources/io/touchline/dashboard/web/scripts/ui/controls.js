/** Pickers and buttons. Each has an id, by which it keeps the focus when its view is redrawn. */
import { go, linkHere } from "./address.js";
import { html } from "./dom.js";

/** @typedef {{label: string, query: Query, chosen: boolean, group?: string}} Choice */

/** @param {import("./dom.js").Child[]} children */
export function controls(...children) {
  return html("div", { class: "controls" }, ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function labelled(label, input) {
  return html("label", { class: "control" }, label, input);
}

/**
 * A list in which each choice changes the address.
 * @param {string} id
 * @param {string} label
 * @param {Choice[]} choices
 */
export function picker(id, label, choices) {
  const select = html("select", { id });
  /** @type {HTMLOptGroupElement | undefined} */
  let section;
  for (const { label: name, chosen, group } of choices) {
    if (group && group !== section?.label) {
      section = select.appendChild(html("optgroup", { label: group }));
    }
    (group && section ? section : select).append(html("option", { selected: chosen }, name));
  }
  select.addEventListener("change", () => go(choices[select.selectedIndex]?.query ?? {}));
  return labelled(label, select);
}

/**
 * A list of the values of one parameter.
 * @param {string} param
 * @param {string} label
 * @param {string[]} values
 * @param {string} current
 * @param {(value: string) => string} show
 */
export function valuePicker(param, label, values, current, show = (value) => value) {
  const choices = values.map((value) => ({
    label: show(value),
    query: { [param]: value },
    chosen: value === current,
  }));
  return picker(param, label, choices);
}

/**
 * A field for one parameter, applied on Enter or on leaving it.
 * @param {string} param
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes
 */
export function field(param, label, attributes) {
  const input = html("input", { id: param, autocomplete: "off", ...attributes });
  input.addEventListener("change", () => {
    if (input.checkValidity()) go({ [param]: input.value.trim() });
  });
  return labelled(label, input);
}

/**
 * @param {string} param
 * @param {string} label
 * @param {string[]} names
 * @param {string} current
 */
export function tabs(param, label, names, current) {
  const links = names.map((name) => {
    const href = linkHere({ [param]: name });
    const chosen = name === current && "true";
    return html("a", { id: `${param}-${name}`, href, "aria-current": chosen }, name);
  });
  return html("nav", { class: "tabs", "aria-label": label }, ...links);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => void} action
 */
export function button(id, label, action) {
  const element = html("button", { id, type: "button" }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * The parameter's value if it is among those on offer.
 * @param {URLSearchParams} params
 * @param {string} param
 * @param {string[]} values
 */
export function among(params, param, values) {
  return values.find((value) => value === params.get(param));
}
