/** Chapter 4: the reader places points, and scores K-NN with and without each one. */

import { byDistance, isOutvoted, lead } from "../formulas/neighbors.js";
import { arc, mean, minus, norm, spaced } from "../formulas/plane.js";
import { Random } from "../formulas/random.js";
import { signRegions } from "../formulas/regions.js";
import { percent } from "../kit/text.js";

/** @typedef {import("../formulas/plane.js").Point} Point */

const WIDTH = 1.4;
const KS = [1, 3, 5, 7, 9, 11, 13, 15];
const [FEWEST, MOST] = [16, 60];

/** @param {import("../kit/figure.js").Figure} figure */
export function start(figure) {
  const random = new Random(5);
  /** @type {Point[]} */
  const points = [];
  /** @type {number[]} */
  const labels = [];
  // The example whose voters are shown.
  let chosen = 0;
  const add = (/** @type {Point} */ at, /** @type {number} */ label) => {
    if (points.length === MOST) return;
    chosen = points.push(at) - 1;
    labels.push(label);
  };
  const inside = () => 0.05 + 0.9 * random.uniform();
  /** The loneliest of a few random places, so that points seldom hide each other. */
  const freePlace = () => {
    const places = KS.map(() => /** @type {Point} */ ([WIDTH * inside(), inside()]));
    const room = places.map((at) => Math.min(9, ...points.map((x) => norm(minus(x, at)))));
    return places[room.indexOf(Math.max(...room))];
  };
  while (points.length < 32) {
    const [across, up] = freePlace();
    const height = up - 0.5 - Math.sin((2 * Math.PI * across) / WIDTH) / 4;
    if (Math.abs(height) > 0.08) add([across, up], Math.sign(height));
  }
  // Open with a stray label on each side, and with one of them chosen.
  for (const place of /** @type {Point[]} */ ([
    [1.05, 0.7],
    [0.35, 0.3],
  ])) {
    [chosen] = byDistance(points, place);
    labels[chosen] *= -1;
  }

  figure.hint("Tap to add a point or to change its label, drag it, and change $K$.");
  const plane = figure.panel({
    title: "Ringed: wrong when left out",
    alt: "Labelled points on the regions that K-NN gives to each class. Lines join the last point touched to its K nearest others.",
    x: [0, WIDTH],
    y: [0, 1],
    height: 16,
    tap: (at) => add(at, newLabel()),
  });
  const curves = figure.panel({
    title: "Error, against $K$",
    alt: "The training error and the leave-one-out error for each odd K up to 15.",
    x: [0.5, 15.5],
    y: [0, 0.5],
    xAxis: { ticks: KS },
    yAxis: { ticks: [], format: (tick) => percent(tick, 0) },
    height: 16,
  });
  const kind = figure.choice("add", ["triangles", "discs"]);
  const newLabel = () => (kind.value === "discs" ? -1 : 1);
  figure.button("Add one", () => add(freePlace(), newLabel()));
  figure.button("Toss all labels", () => {
    for (const n of labels.keys()) labels[n] = random.uniform() < 0.5 ? -1 : 1;
  });
  const neighbors = figure.slider("$K$", KS, 1);

  figure.draw(() => {
    const K = neighbors.value;
    const orders = points.map((x) => byDistance(points, x));
    const others = orders.map((order, n) => order.filter((m) => m !== n));
    const [training, leftOut] = [orders, others].map((lists) =>
      KS.map((count) => mean(lists.map((list, n) => Number(isOutvoted(labels, n, list, count))))),
    );

    const f = lead(points, labels, K);
    const [blue, red] = signRegions(f, spaced(0, WIDTH, 71), spaced(0, 1, 51));
    plane.regions(blue, { color: "blue", opacity: 0.17 });
    plane.regions(red, { color: "red", opacity: 0.17 });
    const x = points[chosen];
    const voters = others[chosen].slice(0, K).map((m) => points[m]);
    const rim = arc(norm(minus(voters[K - 1], x)), 0, 2 * Math.PI, x);
    plane.line(rim, { width: 1, dashed: true, opacity: 0.5 });
    plane.lines(
      voters.map((voter) => [x, voter]),
      { width: 1.2, opacity: 0.7 },
    );
    const wrong = points.filter((_, n) => isOutvoted(labels, n, others[n], K));
    plane.dots(wrong, { color: "purple", hollow: true, radius: 9.5 });
    plane.classes(points, labels, { radius: 4.5 });
    points.forEach((at, n) => {
      plane.handle({
        label: `point ${n + 1}, labelled ${labels[n]}`,
        at,
        quiet: true,
        inCrowd: true,
        move: (to) => {
          [points[n], chosen] = [to, n];
        },
        tap: () => {
          [labels[n], chosen] = [-labels[n], n];
        },
        remove: () => {
          if (points.length === FEWEST) return;
          points.splice(n, 1);
          labels.splice(n, 1);
          chosen = 0;
        },
      });
    });

    drawErrors(curves, training, leftOut, K);
    figure.readout([
      ["points", `${points.length}${points.length === MOST ? ", the most" : ""}`],
      ["training error", percent(training[KS.indexOf(K)]), "green"],
      ["leave-one-out error", percent(leftOut[KS.indexOf(K)]), "purple"],
    ]);
    return { points, labels, K, training, leftOut, ringed: wrong.length, red };
  });
}

/**
 * @param {import("../kit/panel.js").Panel} panel
 * @param {number[]} training @param {number[]} leftOut @param {number} K
 */
function drawErrors(panel, training, leftOut, K) {
  const top = Math.max(...training, ...leftOut) > 0.4 ? 1 : 0.4;
  panel.layout.y = [-top / 30, top * 1.03];
  panel.layout.yAxis = { ...panel.layout.yAxis, ticks: spaced(0, top, 5) };
  panel.line(
    [
      [K, 0],
      [K, top],
    ],
    { color: "grey", width: 14, opacity: 0.2 },
  );
  for (const [errors, color] of /** @type {const} */ ([
    [training, "green"],
    [leftOut, "purple"],
  ])) {
    const curve = errors.map((error, i) => /** @type {Point} */ ([KS[i], error]));
    panel.line(curve, { color, dashed: errors === training });
    panel.dots(curve, { color, radius: 3 });
  }
  const peak = Math.max(...leftOut.slice(0, 4));
  panel.label([1, peak], "leave-one-out", { color: "purple", anchor: "start", shift: [12, 14] });
  panel.label([1, 0], "training", { color: "green", anchor: "start", shift: [22, 2] });
}
