/** How a player is named and coloured, with or without a roster. */
import { distinct, text } from "../data/rows.js";
import { html } from "./dom.js";

/** Each stands out on grass and carries white digits; the first two differ for the colour-blind. */
const TEAM_COLOURS = ["#1d4ed8", "#d9480f", "#7e22ce", "#be185d", "#0e7490", "#854d0e"];
const NO_TEAM = "#1f2d28";

/** @param {Row} row */
export function nameOf(row) {
  return text(row, "player") || `Tag ${text(row, "tag")}`;
}

/**
 * What fits on a marker: the number that ends a name or a tag, or else initials.
 * @param {Row} row
 */
export function shirtOf(row) {
  const name = text(row, "player") || text(row, "tag");
  const initials = name.split(/\s+/).map((word) => [...word][0]);
  return /\d{1,2}$/.exec(name)?.[0] ?? initials.slice(0, 2).join("").toUpperCase();
}

/**
 * @param {Row[]} squad
 * @returns {(row: Row) => string}
 */
export function teamColours(squad) {
  const teams = distinct(squad, "team").filter(Boolean).sort();
  return (row) => TEAM_COLOURS[teams.indexOf(text(row, "team")) % TEAM_COLOURS.length] ?? NO_TEAM;
}

/**
 * @param {string} name
 * @param {string} colour
 * @param {import("./dom.js").Attributes | null} link
 */
export function nameplate(name, colour, link = null) {
  const swatch = html("span", { class: "swatch", "--colour": colour });
  return html(link ? "a" : "span", { class: "name", ...link }, swatch, name);
}
