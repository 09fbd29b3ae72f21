/** Chapter 12: AdaBoost, a round at a time, on points that the reader places. */

import { adaboost, predict, score } from "../formulas/boosting.js";
import { norm, polar, spaced } from "../formulas/plane.js";
import { Random } from "../formulas/random.js";
import { fixed } from "../kit/text.js";

/** @typedef {import("../formulas/plane.js").Point} Point */
/** @typedef {import("../formulas/boosting.js").Round} Round */
/** @typedef {import("../kit/panel.js").Panel} Panel */

const MOST_POINTS = 80;
const LAST_ROUND = 60;
/** Half the width and half the height of the box. */
const REACH = [1.15, 1];
const RADIUS = 4;

/** @type {(left: number, right: number, low: number, high: number) => Point[]} */
const rectangle = (left, right, low, high) => [
  [left, low],
  [right, low],
  [right, high],
  [left, high],
];

/** @param {import("../kit/figure.js").Figure} figure */
export function start(figure) {
  const random = new Random(12);
  /** @type {Point[]} */
  const points = [];
  /** @type {number[]} */
  const labels = [];
  /** The clearest of a few random places, so that points seldom overlap. */
  const somewhere = () => {
    const across = (/** @type {number} */ j) => (REACH[j] - 0.1) * (2 * random.uniform() - 1);
    const places = Array.from({ length: 5 }, () => /** @type {Point} */ ([across(0), across(1)]));
    const room = places.map(([x, y]) => Math.min(...points.map((p) => norm([p[0] - x, p[1] - y]))));
    return places[room.indexOf(Math.max(...room))];
  };
  const add = (/** @type {Point} */ at, label = kind.value === "▲" ? 1 : -1) => {
    if (points.length === MOST_POINTS) return;
    points.push(at);
    labels.push(label);
  };
  // Points on both sides of the rim, so that no rectangle will do.
  for (let n = 0; n < 18; n++) add(polar((n * Math.PI) / 9, n % 2 ? 0.72 : 0.86), n % 2 ? 1 : -1);
  while (points.length < 50) {
    const at = somewhere();
    add(at, norm(at) < 0.8 ? 1 : -1);
  }

  figure.hint(
    "Step through the rounds. In the first box, tap to add or reverse a point, or drag one.",
  );
  const [latest, vote] = [
    "The points, in proportion to their weights, and the stump that this round picks.",
    "The region in which the vote so far says +1.",
  ].map((alt, index) =>
    figure.panel({
      title: "",
      alt,
      x: [-REACH[0], REACH[0]],
      y: [-REACH[1], REACH[1]],
      height: 16.5,
      tap: index ? undefined : (at) => add(at),
    }),
  );
  figure.button("Next round", () => round.set(Math.min(round.value + 1, LAST_ROUND)));
  const round = figure.slider("$t$", spaced(1, LAST_ROUND, LAST_ROUND), 10);
  const kind = figure.choice("new points", ["▲", "●"]);
  figure.button("Add", () => add(somewhere()));
  figure.button("Clear", () => {
    points.length = labels.length = 0;
    round.set(1);
  });

  figure.draw(() => {
    const rounds = adaboost(points, labels, round.value);
    const [t, last] = [rounds.length, rounds.at(-1)];
    const scores = points.map((point) => score(rounds, point));
    const isWrong = scores.map((value, n) => labels[n] * value <= 0);
    const errors = isWrong.filter(Boolean).length;

    const isConstant = last && last.stump.threshold < -REACH[0];
    const about = isConstant ? ", which is constant" : ", and the weights that chose it";
    latest.layout.title = t ? `Stump ${t}${about}` : "No stump";
    vote.layout.title = t ? `The vote after round ${t}` : "No vote";
    shade(latest, rounds.slice(-1));
    shade(vote, rounds);
    points.forEach((at, n) => {
      const weight = last ? last.weights[n] * points.length : 1;
      const radius = Math.max(RADIUS * Math.sqrt(weight), 1.2);
      mark(latest, at, labels[n], radius, last ? predict(last.stump, at) !== labels[n] : false);
      mark(vote, at, labels[n], RADIUS, isWrong[n]);
      latest.handle({
        label: `Point ${n + 1}, of class ${labels[n]}. Enter reverses it, and Delete removes it`,
        at,
        quiet: true,
        inCrowd: true,
        move: (to) => {
          points[n] = to;
        },
        tap: () => {
          labels[n] *= -1;
        },
        remove: () => {
          points.splice(n, 1);
          labels.splice(n, 1);
        },
      });
    });

    /** @type {[string, string][]} */
    const items = [["errors of the vote (circled)", `${errors} of ${points.length}`]];
    if (last && last.edge < 1) {
      items.unshift(
        ["edge $ρ_t$", fixed(last.edge)],
        ["coefficient $α_t$", fixed(last.coefficient)],
      );
    }
    if (last?.edge === 1) items.push(["stopped:", "one stump is perfect"]);
    else if (points.length && t < round.value) items.push(["stopped:", "no stump beats a coin"]);
    if (points.length === MOST_POINTS) items.push(["full:", "drag a point out to remove it"]);
    figure.readout(items);
    return { points, labels, asked: round.value, kind: kind.value, t, last, scores, errors };
  });
}

/** Tint the part of the box in which these rounds vote for +1. @param {Panel} panel @param {Round[]} rounds */
function shade(panel, rounds) {
  const [across, up] = REACH.map((reach, feature) => {
    const cuts = rounds.flatMap(({ stump }) =>
      stump.feature === feature && stump.threshold > -reach ? [stump.threshold] : [],
    );
    const ends = [...new Set([-reach, reach, ...cuts])].sort((a, b) => a - b);
    return ends.slice(1).map((end, i) => [ends[i], end]);
  });
  const cells = across.flatMap(([left, right]) =>
    up
      .filter(([low, high]) => score(rounds, [(left + right) / 2, (low + high) / 2]) > 0)
      .map(([low, high]) => rectangle(left, right, low, high)),
  );
  panel.regions(cells, { color: "red" });
  const box = rectangle(-REACH[0], REACH[0], -REACH[1], REACH[1]);
  panel.line([...box, box[0]], { color: "grey", width: 1 });
}

/** @param {Panel} panel @param {Point} at @param {number} label @param {number} radius @param {boolean} isWrong */
function mark(panel, at, label, radius, isWrong) {
  panel.dots([at], { color: label > 0 ? "red" : "blue", triangle: label > 0, radius });
  if (isWrong) panel.dots([at], { hollow: true, radius: 1.35 * radius + 3, width: 1.1 });
}
