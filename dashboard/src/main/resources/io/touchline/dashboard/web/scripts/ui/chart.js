/** A line over time. Dragging zooms in, a double click zooms out, and the arrow keys read it. */
import { html } from "./dom.js";
import { clock, DAY_MILLIS, dayOf, decimal, minute, shortDay } from "./format.js";

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {string} unit
 * @property {number} digits
 * @property {string} colour as #rrggbb
 * @property {[time: number, value: number | null][]} points by time; null breaks the line
 * @property {[from: number, to: number]} span
 * @property {boolean} [floating] whether the scale may start above zero
 * @property {string} [linked] charts that share this name share their cursor and zoom
 */

const HEIGHT = 190;
const AXIS = {
  stroke: "#5b6a64",
  font: "11px Inter, system-ui, sans-serif",
  grid: { stroke: "#edf0ed", width: 1 },
  ticks: { show: false },
};

/**
 * @param {Scene} scene
 * @param {Line} line
 */
export function chart({ health, signal }, line) {
  const peak = line.points.reduce((most, [, value]) => Math.max(most, value ?? 0), 0);
  const summary = `${line.label} over time, at most ${decimal(peak, line.digits)} ${line.unit}`;
  const holder = html("div", { class: "chart", role: "group", "aria-label": summary, tabindex: 0 });
  holder.id = `chart-${line.unit}`;
  // The ends of the span are points too, so that the axis shows it whole and can still zoom.
  const points = [...line.points];
  if (!points[0] || points[0][0] > line.span[0]) points.unshift([line.span[0], null]);
  if ((points.at(-1)?.[0] ?? 0) < line.span[1]) points.push([line.span[1], null]);
  const plot = new uPlot(
    options(line, health.time_zone, holder),
    [points.map(([time]) => time), points.map(([, value]) => value)],
    holder,
  );
  holder.addEventListener("keydown", (event) => stepCursor(plot, event));
  const watcher = new ResizeObserver(() => {
    if (holder.clientWidth) plot.setSize({ width: holder.clientWidth, height: HEIGHT });
  });
  watcher.observe(holder);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    plot.destroy();
  });
  return holder;
}

/**
 * @param {Line} line
 * @param {string} zone
 * @param {HTMLElement} holder
 * @returns {import("uplot").Options}
 */
function options({ label, unit, digits, colour, span, floating, linked }, zone, holder) {
  return {
    width: 800,
    height: HEIGHT,
    ms: 1,
    tzDate: (time) => uPlot.tzDate(new Date(time), zone),
    padding: [8, 34, 0, 0],
    cursor: { y: false, sync: linked ? { key: linked } : undefined },
    scales: { y: floating ? {} : { range: (_, _least, most) => [0, most * 1.08 || 1] } },
    axes: [
      { ...AXIS, size: 26, space: 80, values: timeLabels },
      {
        ...AXIS,
        size: 62,
        values: (_, ticks) => ticks.map((tick) => decimal(tick, tick % 1 && 1)),
      },
    ],
    series: [
      {
        label: "Time",
        value: (_, time) => (time ? `${shortDay(dayOf(time))} ${clock(time)}` : "–"),
      },
      {
        label,
        stroke: colour,
        fill: `${colour}22`,
        width: 1.25,
        points: { show: false },
        value: (_, value) => `${decimal(value, digits)} ${unit}`,
      },
    ],
    hooks: {
      setLegend: [
        ({ legend }) => holder.classList.toggle("pointing", Number.isInteger(legend.idx)),
      ],
      setScale: [
        ({ scales: { x } }) => {
          const shown = (x?.max ?? span[1]) - (x?.min ?? span[0]);
          holder.classList.toggle("zoomed", shown < span[1] - span[0]);
        },
      ],
    },
  };
}

/**
 * @param {import("uplot")} plot
 * @param {KeyboardEvent} event
 */
function stepCursor(plot, event) {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction) return;
  const width = plot.over.clientWidth;
  const left = (plot.cursor.left ?? 0) + (direction * width) / (event.shiftKey ? 20 : 200);
  plot.setCursor({ left: Math.min(Math.max(left, 0), width), top: HEIGHT / 2 });
  event.preventDefault();
}

/** @type {import("uplot").Axis.DynamicValues} */
function timeLabels(_plot, ticks, _axis, _space, step) {
  return ticks.map((time) => {
    if (step >= DAY_MILLIS || clock(time) === "00:00:00") return shortDay(dayOf(time));
    return step < 60_000 ? clock(time) : minute(time);
  });
}
