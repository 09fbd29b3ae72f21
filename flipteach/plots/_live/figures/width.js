/** Chapter 9: the Gaussian width of a set is its mean reach. */

import { farthest, gaussianWidth, MEAN_LENGTH } from "../formulas/geometry.js";
import {
  angleOf,
  arc,
  halfPlane,
  norm,
  ORIGIN,
  plus,
  polar,
  spaced,
  times,
} from "../formulas/plane.js";
import { fixed } from "../kit/text.js";

/** @typedef {import("../formulas/plane.js").Point} Point */

const DEGREE = Math.PI / 180;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MOST_POINTS = 30;
const ARROW = 1.5;

/** @param {import("../kit/figure.js").Figure} figure */
export function start(figure) {
  /** Before the shift, in the unit disc. @type {Point[]} */
  const points = [
    [0.8, 0.25],
    [-0.15, 0.55],
    [-0.85, -0.05],
    [-0.3, -0.45],
    [0.45, -0.35],
    [-0.35, 0.05],
  ];
  let degrees = 55;
  let added = 0;
  const inDisc = (/** @type {Point} */ at) => {
    const point = plus(at, [-shift.value, 0]);
    return times(1 / Math.max(norm(point), 1), point);
  };
  const add = (/** @type {Point} */ point) => {
    if (points.push(point) > MOST_POINTS) points.shift();
  };

  figure.hint("Turn $g$, and drag the points. Which of them matter to the width?");
  const plane = figure.panel({
    title: "A set $T$, and a direction",
    alt: "Points in a disc, their convex hull, and a line across g that touches the farthest point.",
    x: [-1.7, 1.7],
    y: [-1.7, 1.7],
    height: 17,
    tap: (at) => add(inDisc(at)),
  });
  const graph = figure.panel({
    title: "How far $T$ extends, and the mean",
    alt: "The extent of the set against the direction of g, and a level line at its mean.",
    x: [0, 360],
    y: [-0.5, 1.55],
    xAxis: { ticks: [0, 90, 180, 270, 360], label: "direction of $g$", format: (t) => `${t}°` },
    yAxis: { ticks: [] },
    height: 17,
  });
  figure.button("Add a point", () => add(polar(2 + GOLDEN_ANGLE * added++)));
  const remove = (/** @type {number} */ index) => {
    if (points.length > 1) points.splice(index, 1);
  };
  figure.button("Remove one", () => remove(points.length - 1));
  const shift = figure.slider("shift", [-0.5, -0.25, 0, 0.25, 0.5], 0);

  figure.draw(() => {
    const set = points.map((point) => plus(point, [shift.value, 0]));
    const angle = degrees * DEGREE;
    const { extent, point } = farthest(set, angle);
    const around = spaced(0, 360, 361).map((turn) => farthest(set, turn * DEGREE));
    const hull = [...new Set(around.map((reach) => reach.point))];
    const width = gaussianWidth(set);
    const meanExtent = width / MEAN_LENGTH;

    const disc = arc(1, 0, 2 * Math.PI, [shift.value, 0]);
    plane.line(disc, { color: "grey", width: 1, opacity: 0.6 });
    plane.region(hull, { color: "blue" });
    const edge = halfPlane(polar(angle), -extent).slice(0, 2);
    plane.line(edge, { color: "purple", dashed: true, width: 1.5 });
    plane.arrow(ORIGIN, polar(angle, ARROW), { width: 1.5 });
    plane.line([ORIGIN, polar(angle, extent)], { color: "purple", width: 5 });
    plane.dots([ORIGIN], { radius: 2.5 });
    plane.dots(set, { color: "blue" });
    plane.dots([point], { color: "purple", radius: 5.5 });
    plane.label(polar(angle - 0.21, ARROW), "$g$");
    plane.handle({
      label: `g, at ${degrees} degrees`,
      at: polar(angle, ARROW),
      move: (to) => {
        degrees = Math.round(angleOf(to) / DEGREE + 360) % 360;
      },
      nudge: (right, up) => {
        degrees = (degrees + 3 * (up - right) + 360) % 360;
      },
    });
    set.forEach((at, index) => {
      plane.handle({
        label: `point ${index + 1}, at ${fixed(at[0])}, ${fixed(at[1])}`,
        at,
        move: (to) => {
          points[index] = inDisc(to);
        },
        remove: () => remove(index),
        quiet: set.length > 10,
        inCrowd: true,
      });
    });

    // A set that lies well off the origin has negative extents.
    const lowest = around.some((reach) => reach.extent < -0.5) ? -1.5 : -0.5;
    graph.layout.y = [lowest, 1.55];
    graph.layout.yAxis = { ticks: spaced(lowest, 1.5, 4 - 2 * lowest) };
    graph.line(
      around.map((reach, turn) => [turn, reach.extent]),
      { color: "blue" },
    );
    /** @type {Point} */
    const end = [360, meanExtent];
    graph.line([[0, meanExtent], end], { color: "green" });
    /** @type {Point} */
    const now = [degrees, extent];
    graph.line([[degrees, 0], now], { color: "purple", width: 5 });

    figure.readout([
      ["extent", fixed(extent), "purple"],
      ["mean extent", fixed(meanExtent, 3), "green"],
      ["× mean length of $g$", fixed(MEAN_LENGTH, 3)],
      // The factors are rounded, so their product may differ in its last digit.
      ["≈ width $w(T)$", fixed(width), "blue"],
    ]);
    return { points: set, degrees, extent, meanExtent, meanLength: MEAN_LENGTH, width };
  });
}
