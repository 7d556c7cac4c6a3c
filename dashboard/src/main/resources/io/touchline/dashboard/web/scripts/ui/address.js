/** All that a view shows is named after the address's #, so any view can be bookmarked. */

/** What stays chosen from one view to the next. */
const SHARED = ["field", "at", "tag", "origin", "length", "width"];

export function currentAddress() {
  const [view = "", search = ""] = location.hash.slice(1).split("?");
  return { view, params: new URLSearchParams(search) };
}

/**
 * A link to the open view with some parameters changed; null removes one.
 * @param {Query} changes
 */
export function linkHere(changes) {
  const { view, params } = currentAddress();
  return link(view, { ...Object.fromEntries(params), ...changes });
}

/**
 * @param {string} view
 * @param {Query} query
 */
export function linkTo(view, query = {}) {
  const { params } = currentAddress();
  const shared = Object.fromEntries(SHARED.map((name) => [name, params.get(name)]));
  return link(view, { ...shared, ...query });
}

/** @param {Query} changes */
export function go(changes) {
  location.hash = linkHere(changes);
}

/**
 * Records a change that the view has already shown.
 * @param {Query} changes
 */
export function remember(changes) {
  history.replaceState(null, "", linkHere(changes));
}

/**
 * @param {string} view
 * @param {Query} query
 */
function link(view, query) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value) search.set(name, String(value));
  }
  return search.size ? `#${view}?${search}` : `#${view}`;
}
