/** What stands in for a view that could not be loaded. */
import { hasToken, TokenNeeded, useToken } from "../data/api.js";
import { state } from "../ui/blocks.js";
import { messageOf } from "../ui/connection.js";
import { button, labelled } from "../ui/controls.js";
import { html } from "../ui/dom.js";

/**
 * @param {unknown} failure
 * @param {() => void} retry
 */
export function failureView(failure, retry) {
  if (failure instanceof TokenNeeded) return signIn(retry);
  const again = button("retry", "Try again", retry);
  const element = state("The figures could not be loaded", messageOf(failure), again);
  element.classList.add("failed");
  element.role = "alert";
  return element;
}

/** @param {() => void} retry */
function signIn(retry) {
  const input = html("input", { id: "token", type: "password", required: true, pattern: "[!-~]+" });
  input.autocomplete = "current-password";
  const submit = html("button", { class: "primary" }, "Open");
  const form = html("form", { class: "controls" }, labelled("Access token", input), submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    useToken(input.value);
    retry();
  });
  const title = hasToken() ? "That token was refused" : "This dashboard needs a token";
  return state(title, "Enter the token with which touchline serve was started.", form);
}
