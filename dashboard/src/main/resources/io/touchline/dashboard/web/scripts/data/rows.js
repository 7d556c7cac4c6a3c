/** Typed access to the cells of a row. */

/**
 * @param {Row | undefined} row
 * @param {string} column
 * @returns {number | null} null if it was not measured
 */
export function number(row, column) {
  const value = row?.[column];
  return typeof value === "number" ? value : null;
}

/**
 * @param {Row | undefined} row
 * @param {string} column
 */
export function text(row, column) {
  return String(row?.[column] ?? "");
}

/**
 * A time, in Unix milliseconds.
 * @param {Row | undefined} row
 * @param {string} column
 */
export function millis(row, column) {
  return Date.parse(text(row, column));
}

/**
 * A time as the API takes it.
 * @param {number} unixMillis
 */
export function iso(unixMillis) {
  return new Date(unixMillis).toISOString();
}

/**
 * @param {Row} row
 * @returns {Point | null} null without a fix
 */
export function position(row) {
  const [x, y] = [number(row, "x_m"), number(row, "y_m")];
  return x === null || y === null ? null : [x, y];
}

/**
 * The measured values of a column.
 * @param {Row[]} rows
 * @param {string} column
 */
export function measured(rows, column) {
  return rows.map((row) => number(row, column)).filter((value) => value !== null);
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * @param {Row[]} rows
 * @param {string} column
 */
export function distinct(rows, column) {
  return [...new Set(rows.map((row) => text(row, column)))];
}
