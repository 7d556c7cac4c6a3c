/** Plays a past outing back, with a scrubber. */
import { addressOf, during } from "../data/outings.js";
import { iso, text } from "../data/rows.js";
import { linkTo, remember } from "../ui/address.js";
import { showConnection } from "../ui/connection.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { clock } from "../ui/format.js";
import { teamColours } from "../ui/players.js";
import { Recording } from "./recording.js";
import { Stage } from "./stage.js";

const PACES = [1, 2, 4, 8, 16];
const LOOK_AHEAD_MILLIS = 60_000;

/**
 * @param {Scene} scene
 * @param {Outing} outing
 * @returns {Promise<HTMLElement | null>} null if no per-second rows are kept for the outing
 */
export async function playback(scene, outing) {
  const first = Math.ceil(Date.parse(outing.start) / 1000) * 1000;
  const last = Math.max(first, Math.floor(Date.parse(outing.end) / 1000) * 1000);
  const asked = Date.parse(scene.params.get("time") ?? "") || first;
  const squad = await scene.ask("sessions", during(outing));
  const player = new Playback(scene, outing, squad, [first, last]);
  const opening = await player.recording.load(first);
  if (opening.players.size === 0) return null;
  await player.seek(asked);
  return player.stage.element;
}

class Playback {
  #time = 0;
  #listedSecond = 0;
  #playing = false;
  #animation = 0;
  #clock = html("span", { class: "clock" });
  #play = button("play", "Play", () => this.#toggle());
  #pace = html(
    "select",
    { id: "pace", "aria-label": "Playback speed" },
    ...PACES.map((pace) => html("option", { value: pace }, `${pace}×`)),
  );

  /**
   * @param {Scene} scene
   * @param {Outing} outing
   * @param {Row[]} squad
   * @param {[number, number]} span
   */
  constructor({ ask, params, signal }, outing, squad, [first, last]) {
    this.first = first;
    this.last = last;
    this.colourOf = teamColours(squad);
    this.roster = new Map(
      squad.map(({ tag, player, team }) => {
        const href = linkTo("player", { ...addressOf(outing), tag });
        return [String(tag), { player, team, href }];
      }),
    );
    this.slider = html("input", { id: "scrubber", type: "range", "aria-label": "Time" });
    this.slider.max = String((last - first) / 1000);
    this.slider.addEventListener("input", () => {
      this.seek(first + this.slider.valueAsNumber * 1000).catch(showConnection);
    });
    this.slider.addEventListener("change", () => remember({ time: iso(this.#time) }));
    this.#play.classList.add("primary");
    this.stage = new Stage(params, this.#play, this.#clock, this.slider, this.#pace);
    this.recording = new Recording(ask, outing.field, (points) => this.stage.pitch.survey(points));
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#animation));
  }

  /** @param {number} time */
  async seek(time) {
    this.#time = Math.min(Math.max(time, this.first), this.last);
    this.slider.valueAsNumber = Math.floor((this.#time - this.first) / 1000);
    if (!this.recording.has(this.#time)) {
      await this.recording.load(this.#time);
      showConnection(null);
    }
    // The scrubber may have moved on while the rows were fetched.
    if (this.recording.has(this.#time)) this.#draw();
  }

  #draw() {
    const players = this.recording.players(this.#time).flatMap(({ row, trail }) => {
      const { href, ...names } = this.roster.get(text(row, "tag")) ?? {};
      return href ? [{ row: { ...row, ...names }, trail, href, colour: this.colourOf(names) }] : [];
    });
    this.stage.markers.show(players);
    const second = Math.floor(this.#time / 1000);
    if (second === this.#listedSecond) return;
    this.#listedSecond = second;
    this.#clock.textContent = clock(this.#time);
    this.slider.ariaValueText = clock(this.#time);
    this.stage.list(players, this.recording.teams(this.#time), this.colourOf);
  }

  #toggle() {
    this.#playing = !this.#playing;
    this.#play.textContent = this.#playing ? "Pause" : "Play";
    cancelAnimationFrame(this.#animation);
    if (!this.#playing) return remember({ time: iso(this.#time) });
    if (this.#time >= this.last) this.#time = this.first;
    this.#advance(performance.now(), performance.now());
  }

  /**
   * @param {number} before
   * @param {number} now
   */
  #advance(before, now) {
    // A hidden tab gets no frames, and should not leap ahead when it comes back.
    const elapsed = Math.min(Math.max(now - before, 0), 250) * Number(this.#pace.value);
    const stop = (/** @type {unknown} */ failure) => {
      showConnection(failure);
      if (this.#playing) this.#toggle();
    };
    this.seek(this.#time + (this.recording.has(this.#time) ? elapsed : 0)).catch(stop);
    this.recording.load(this.#time + LOOK_AHEAD_MILLIS).catch(stop);
    if (this.#time >= this.last) return this.#toggle();
    this.#animation = requestAnimationFrame((next) => this.#advance(now, next));
  }
}
