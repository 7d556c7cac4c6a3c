/** The banner over figures that could not be brought up to date. */
import { byId } from "./dom.js";

/** @param {unknown} failure null once all is well again */
export function showConnection(failure) {
  const banner = byId("connection");
  const words = failure ? `These figures are not up to date. ${messageOf(failure)}` : "";
  banner.hidden = !failure;
  // A screen reader would say it again at each change.
  if (banner.textContent !== words) banner.textContent = words;
}

/** @param {unknown} failure */
export function messageOf(failure) {
  const message = failure instanceof Error ? failure.message : String(failure);
  return message.charAt(0).toUpperCase() + message.slice(1);
}
