/** App: what people read and search for, and how often the app calls its services. */
import { millis, number, text } from "../data/rows.js";
import { bars, card, columns, footnote, heading, state } from "../ui/blocks.js";
import { among, controls, field, valuePicker } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { dayOf, decimal, longDay, moment, plusDays, today } from "../ui/format.js";
import { table } from "../ui/table.js";
import { calls } from "./calls.js";
import { incomplete } from "./incomplete.js";

const HISTORY_DAYS = 90;

/** @param {Scene} scene */
export async function appView(scene) {
  const notHeld = (/** @type {string} */ title, /** @type {string} */ stream) => {
    const why = scene.health.absent[stream];
    return why ? card(title, null, state("Not held here", why)) : null;
  };
  const [topics, hot, history, counts] = await Promise.all([
    notHeld("Top topics", "views") ??
      topTopics(scene).catch((why) =>
        card("Top topics", null, state("Not available", why.message)),
      ),
    notHeld("Hot searches", "searches") ?? hotSearches(scene),
    notHeld("Search history", "searches") ?? searchHistory(scene),
    notHeld("Calls", "calls") ?? calls(scene),
  ]);
  return [heading("App", "Topics, searches and calls"), columns(topics, hot), counts, history];
}

/** @param {Scene} scene */
async function topTopics({ ask, params, health }) {
  /** @type {string[]} */
  const cities = await ask("cities");
  const city = among(params, "city", cities) ?? cities[0];
  /** @type {string[]} */
  const days = city ? await ask("topic_days", { city }) : [];
  if (!city || !days[0]) {
    return card(
      "Top topics",
      null,
      incomplete(health, "views"),
      state("No views", "Topics are ranked from --views."),
    );
  }
  // Rankings go on for some days after the last view; show the one that ends on its day.
  const windowDays = Number(health.settings.uvDays ?? 7);
  const past = days.filter((day) => day <= today());
  const lastViewed = past.find((day) => days.includes(plusDays(day, windowDays - 1)));
  const day = among(params, "day", days) ?? lastViewed ?? past[0] ?? today();
  const rows = await ask("top_topics", { city, day, limit: ranksOf(health) });
  const isAll = (/** @type {string} */ code) => code === "*" && Boolean(health.settings.allCities);
  const pickers = controls(
    valuePicker("city", "City", cities, city, (code) => (isAll(code) ? "All cities" : code)),
    valuePicker("day", `${windowDays} days up to`, including(days, day), day, longDay),
  );
  const where = isAll(city) ? "All cities" : `City ${city}`;
  const caption = `${where} · distinct visitors in the ${windowDays} days up to ${longDay(day)}`;
  const mark = incomplete(health, "views", plusDays(day, 1 - windowDays), day);
  return card("Top topics", pickers, mark, ranking(rows, "topic", "visitors"), footnote(caption));
}

/** @param {Scene} scene */
async function hotSearches({ ask, params, health }) {
  /** @type {string[]} */
  const days = await ask("search_days");
  if (days.length === 0) {
    const why = "A query from --searches is listed once --minUsers people have used it in one day.";
    return card(
      "Hot searches",
      null,
      incomplete(health, "searches"),
      state("No hot searches", why),
    );
  }
  const day = among(params, "searchDay", days) ?? days.find((day) => day <= today()) ?? today();
  const rows = await ask("hot_searches", { day, limit: ranksOf(health) });
  const pickers = controls(valuePicker("searchDay", "Day", including(days, day), day, longDay));
  const caption = `Distinct users on ${longDay(day)} · queries with too few users are kept private`;
  const mark = incomplete(health, "searches", day, day);
  return card("Hot searches", pickers, mark, ranking(rows, "query", "users"), footnote(caption));
}

/** @param {Scene} scene */
async function searchHistory({ ask, params, notes, health }) {
  if (notes) return footnote("A report holds no user’s search history; touchline serve shows it.");
  const user = params.get("user");
  const rows = user ? await ask("history", { user }) : [];
  const last = (/** @type {Row} */ row) => moment(millis(row, "last_time"));
  const shown = [
    { name: "query", label: "Query", prose: true },
    { name: "last_time", label: "Last searched", show: last },
    { name: "count", label: "Searches", unit: "count", digits: 0 },
  ];
  const absent = user
    ? state("No history", `No search by ${user} is on record.`)
    : state("Look up a user", "Type a user key and press Enter to see their latest searches.");
  const lookUp = controls(field("user", "User key", { type: "search", value: user }));
  const oldest = rows.length ? millis(rows.at(-1), "last_time") : 0;
  const mark = user && incomplete(health, "searches", plusDays(dayOf(oldest), -HISTORY_DAYS));
  return card("Search history", lookUp, mark, rows.length ? table("history", shown, rows) : absent);
}

/**
 * @param {string[]} days newest first
 * @param {string} day one of them, or else earlier than all
 */
function including(days, day) {
  return days.includes(day) ? days : [...days, day];
}

/**
 * Redis holds every topic, where a result folder holds the first few.
 * @param {Health} health
 */
function ranksOf({ settings }) {
  return Number(settings.topN ?? 5);
}

/**
 * @param {Row[]} rows
 * @param {string} name
 * @param {string} score
 */
function ranking(rows, name, score) {
  const list = bars(
    rows.map((row) => {
      const size = number(row, score) ?? 0;
      const unit = size === 1 ? score.slice(0, -1) : score;
      const label = row.title ? `${text(row, "title")} (${text(row, name)})` : text(row, name);
      return { label, value: decimal(size), unit, size };
    }),
  );
  return html(
    "div",
    { class: "scroll ranks", role: "group", "aria-label": name, tabindex: 0 },
    list,
  );
}
