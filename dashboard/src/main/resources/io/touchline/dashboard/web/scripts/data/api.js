/** The read API of the server that sent the page. */

const LARGEST_PAGE = 10_000;
const PATIENCE_MILLIS = 30_000;
const TOKEN_KEY = "touchline-token";

export class TokenNeeded extends Error {}

/** @param {string} token kept until the tab closes */
export function useToken(token) {
  sessionStorage.setItem(TOKEN_KEY, token);
}

export function hasToken() {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

/** @returns {Record<string, string>} the header that presents the token, if there is one */
export function authorization() {
  const token = sessionStorage.getItem(TOKEN_KEY);
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** @returns {Promise<Health>} */
export function fetchHealth() {
  return get("health", {});
}

/**
 * A question with a `limit` gets so many items; any other gets them all.
 * @type {Source}
 */
export async function askServer(route, query = {}) {
  const pages = [];
  let wanted = Number(query.limit ?? Infinity);
  let cursor = null;
  do {
    const page = await get(route, { ...query, limit: Math.min(wanted, LARGEST_PAGE), cursor });
    pages.push(page.items);
    wanted -= page.items.length;
    cursor = page.next;
  } while (cursor && wanted > 0);
  return pages.flat();
}

/**
 * @param {string} route
 * @param {Query} query
 */
export async function get(route, query) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const response = await fetch(`api/${route}?${search}`, {
    headers: authorization(),
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
  }).catch(() => {
    throw new Error("The Touchline server does not answer. Check that it is still running.");
  });
  // The app's token gets 403, and must not stay in the way of the right one.
  if (response.status === 401 || (response.status === 403 && hasToken())) {
    throw new TokenNeeded("The server asks for its access token.");
  }
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server answered with status ${response.status}.`);
}
