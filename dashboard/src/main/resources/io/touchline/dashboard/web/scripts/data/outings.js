/** The matches and trainings on record, and the one that the address names. */
import { iso } from "./rows.js";

/** Sessions end with the club's day, so no outing lasts this long. */
const LONGEST_MILLIS = 26 * 3_600_000;

/** @type {Outing[]} */
let known = [];

/**
 * Newest first. Only the last days are asked for again, since a live page asks every few seconds.
 * @param {Scene} scene
 */
export async function loadOutings({ ask }) {
  const settled = known[0] ? Date.parse(known[0].start) - LONGEST_MILLIS : null;
  /** @type {Outing[]} */
  const fresh = await ask("outings", { from: settled && iso(settled - LONGEST_MILLIS) });
  const recent = (/** @type {Outing} */ { start }) => !settled || Date.parse(start) >= settled;
  known = [...fresh.filter(recent), ...known.filter((outing) => !recent(outing))];
  return known;
}

/**
 * The outing under way on the address's field at its time, or else the newest.
 * @param {Outing[]} outings
 * @param {URLSearchParams} params
 */
export function chosenOuting(outings, params) {
  const onField = outings.filter(({ field }) => field === params.get("field"));
  const at = Date.parse(params.get("at") ?? "");
  const named = onField.find(({ start, end }) => Date.parse(start) <= at && at <= Date.parse(end));
  return named ?? onField[0] ?? outings[0];
}

/**
 * The question for an outing's rows.
 * @param {Outing} outing
 */
export function during({ field, start, end }) {
  return { field, from: start, to: end };
}

/**
 * The address of an outing.
 * @param {Outing} outing
 */
export function addressOf({ field, start }) {
  return { field, at: iso(Date.parse(start)) };
}
