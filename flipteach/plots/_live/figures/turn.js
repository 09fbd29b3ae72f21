/** Chapter 10: as h turns, its cosines slide under the flip loss, and the bound follows. */

import { flipLoss, priceOfAllK } from "../formulas/dataspace.js";
import { angleOf, halfPlane, mean, norm, ORIGIN, polar, spaced } from "../formulas/plane.js";
import { Random } from "../formulas/random.js";
import { fixed, percent } from "../kit/text.js";

/** @typedef {import("../formulas/plane.js").Point} Point */
/** @typedef {import("../kit/panel.js").Panel} Panel */

const DEGREE = Math.PI / 180;
const POINTS = 400;
const BINS = 20;
const ARROW = 1.35;
const TURNS = spaced(-180, 180, 361);
/** The cosine of each whole angle from 0° to 180°. The sine makes that of 90° exactly 0. */
const COSINES = spaced(90, -90, 181).map((degrees) => Math.sin(degrees * DEGREE));

/** The same direction, from −180° to 179°. @param {number} degrees */
const wrapped = (degrees) => ((degrees + 540) % 360) - 180;

/** @param {import("../kit/figure.js").Figure} figure */
export function start(figure) {
  const random = new Random(10);
  const labels = Array.from({ length: POINTS }, () => (random.uniform() < 0.5 ? -1 : 1));
  /** @type {Point[]} */
  const signed = labels.map(() => [1 + 0.2 * random.normal(), 0.2 * random.normal()]);
  // Directions are whole degrees, so 181 losses serve every point and every h.
  const directions = signed.map((point) => Math.round(angleOf(point) / DEGREE));
  const points = signed.map((point, n) => polar(directions[n] * DEGREE, labels[n] * norm(point)));
  const anglesTo = (/** @type {number} */ turn) =>
    directions.map((direction) => Math.abs(wrapped(direction - turn)));
  const angles = TURNS.map(anglesTo);
  const meanAtEachTurn = (/** @type {number[]} */ losses) =>
    angles.map((sample) => mean(sample.map((angle) => losses[angle])));
  const errors = meanAtEachTurn(COSINES.map((a) => Number(a <= 0)));
  let degrees = 40;

  figure.hint("Turn $h$. Where does the training error stand still while the bound moves?");
  const plane = figure.panel({
    title: `${POINTS} points, and $h$`,
    alt: "Two classes, the vector h and its boundary.",
    x: [-2.6, 2.6],
    y: [-1.6, 1.6],
    height: 11,
  });
  const histogram = figure.panel({
    title: "Their cosine margins, and the loss",
    alt: "A histogram of the cosine margins, under the curve of the flip loss.",
    x: [-1, 1],
    y: [0, 1.05],
    xAxis: { ticks: [-1, -0.5, 0, 0.5, 1] },
    yAxis: { ticks: [0, 0.5, 1] },
    height: 11,
  });
  const graph = figure.panel({
    title: "Against the direction of $h$",
    alt: "The training error is flat over a wide range of directions, where the loss and the bound have a valley.",
    x: [-180, 180],
    y: [-0.06, 1.5],
    xAxis: { ticks: [-180, -90, 0, 90, 180], format: (tick) => `${fixed(tick, 0)}°` },
    yAxis: { ticks: [0, 0.5, 1] },
    height: 7.5,
    wide: true,
  });
  const tabulate = () => {
    const each = COSINES.map((a) => flipLoss(a, rows.value));
    return { each, means: meanAtEachTurn(each) };
  };
  const rows = figure.slider("imagined rows $k$", [2, 3, 4, 6, 8, 12, 20], 4, {
    change: () => {
      losses = tabulate();
    },
  });
  let losses = tabulate();

  figure.draw(() => {
    const [k, now] = [rows.value, degrees + 180];
    const cosines = angles[now].map((angle) => COSINES[angle]);
    const { complexity, confidence } = priceOfAllK(k, POINTS);
    const bounds = losses.means.map((loss) => loss + complexity + confidence);
    const [error, loss, bound] = [errors[now], losses.means[now], bounds[now]];

    const h = polar(degrees * DEGREE, ARROW);
    const positive = halfPlane(h);
    plane.region(positive, { color: "red", opacity: 0.06 });
    plane.line(positive.slice(0, 2), { color: "grey", dashed: true, width: 1.5 });
    plane.classes(points, labels, { radius: 1.7, opacity: 0.6 });
    plane.arrow(ORIGIN, h);
    plane.label(polar(degrees * DEGREE + 0.3, ARROW), "$h$");
    plane.handle({
      label: `h, at ${degrees} degrees`,
      at: h,
      move: (to) => {
        degrees = Math.round(angleOf(to) / DEGREE);
      },
      nudge: (right, up) => {
        degrees = wrapped(degrees + 2 * (up - right));
      },
    });

    drawHistogram(histogram, cosines);
    histogram.line(
      COSINES.map((a, angle) => [a, losses.each[angle]]),
      { color: "green", width: 2.5 },
    );
    histogram.label([-0.15, 1], "$ℓ_k(a)$", { color: "green", shift: [-10, -14] });

    /** @type {[number[], import("../kit/panel.js").Color, string, number][]} */
    const curves = [
      [errors, "grey", "error", -1],
      [losses.means, "green", "loss", 0],
      [bounds, "purple", "bound", 1],
    ];
    for (const [values, color, name, line] of curves) {
      graph.line(
        values.map((value, index) => [TURNS[index], value]),
        { color },
      );
      graph.dots([[degrees, values[now]]], { color });
      graph.label([180, 0.48], name, { color, anchor: "end", shift: [-2, 15 * line] });
    }

    figure.readout([
      ["error", percent(error)],
      ["loss", fixed(loss), "green"],
      ["+ complexity", fixed(complexity)],
      ["+ confidence", fixed(confidence)],
      ["≈ bound", fixed(bound), "purple"],
    ]);
    return { points, labels, degrees, k, cosines, error, loss, complexity, confidence, bound };
  });
}

/** The tallest bar has a fixed height. @param {Panel} panel @param {number[]} cosines */
function drawHistogram(panel, cosines) {
  const counts = Array(BINS).fill(0);
  // A bin holds its right end, so that a cosine of 0 is among the errors.
  for (const a of cosines) counts[Math.max(Math.ceil(((a + 1) * BINS) / 2) - 1, 0)]++;
  const edges = spaced(-1, 1, BINS + 1);
  const tallest = Math.max(...counts);
  /** @type {Point[][]} */
  const bars = counts.map((count, bin) => [
    [edges[bin] + 0.005, 0],
    [edges[bin] + 0.005, (0.8 * count) / tallest],
    [edges[bin + 1] - 0.005, (0.8 * count) / tallest],
    [edges[bin + 1] - 0.005, 0],
  ]);
  panel.regions(bars, { color: "grey", opacity: 0.5 });
}
