/** Chapter 11: the SVM feels only its support vectors, and the LDM feels every point. */

import { ldm, twoMomentRule } from "../formulas/ldm.js";
import { clamp, dot, halfPlane, mean, norm, times } from "../formulas/plane.js";
import { Random } from "../formulas/random.js";
import { normalCdf } from "../formulas/special.js";
import { fixed, percent } from "../kit/text.js";

/** @typedef {import("../formulas/plane.js").Point} Point */
/** @typedef {import("../kit/panel.js").Panel} Panel */
/** @typedef {import("../kit/panel.js").Color} Color */

const COST = 1;
const POINTS = 30;
// The chapter's clouds: the height of their means, and the rows of a root of their covariance.
const HEIGHT = 1.2;
/** @type {Point[]} */
const ROOT = [
  [Math.SQRT2, 0],
  [Math.SQRT1_2, Math.sqrt(0.3)],
];

/** A score of 0 counts as an error. @param {Point} w */
function riskOf(w) {
  const spread = Math.hypot(w[0] * ROOT[0][0] + w[1] * ROOT[1][0], w[1] * ROOT[1][1]);
  return spread ? normalCdf((-HEIGHT * w[1]) / spread) : 1;
}

/** @param {import("../kit/figure.js").Figure} figure */
export function start(figure) {
  const random = new Random(11);
  // Cut off, so that every point is in view.
  const draw = () => clamp(random.normal(), -2.7, 2.7);
  const labels = Array.from({ length: POINTS }, (_, n) => (n % 2 ? -1 : 1));
  /** @type {Point[]} */
  const points = labels.map((y) => {
    /** @type {Point} */
    const noise = [draw(), draw()];
    return [dot(ROOT[0], noise), HEIGHT * y + dot(ROOT[1], noise)];
  });
  points[0] = [-1.5, 2.5];

  figure.hint("Drag any point, starting with the large one. Which lines feel it?");
  const plane = figure.panel({
    title: "Support vectors are circled",
    alt: "Two tilted clouds, with the lines of the SVM, the LDM and the two-moment rule.",
    x: [-4.5, 4.5],
    y: [-3.8, 3.8],
    height: 18,
  });
  const strips = figure.panel({
    title: "The margins, with their mean ± sd",
    alt: "The signed distance of each point from the SVM's line, and from the LDM's.",
    x: [-1, 4],
    y: [0, 2],
    xAxis: { ticks: [], label: "signed distance $γ_n / ‖w‖$" },
    height: 18,
  });
  const variance = figure.slider("variance weight $λ_1$", [0, 0.03, 0.1, 0.3, 1, 3, 10], 0.1);
  const average = figure.slider("mean weight $λ_2$", [0, 1, 3, 10, 30], 10);

  figure.draw(() => {
    const signed = points.map((point, n) => times(labels[n], point));
    const svm = ldm(signed, COST);
    const machine = ldm(signed, COST, variance.value, average.value);
    const rule = twoMomentRule(signed);
    const isSupport = signed.map((u) => dot(svm, u) <= 1 + 1e-4);

    if (norm(svm)) {
      plane.region(
        [...halfPlane(svm, 1).slice(0, 2), ...halfPlane(svm, -1).slice(0, 2).reverse()],
        {
          color: "grey",
        },
      );
    }
    // The heavy line goes first, since it may coincide with either of the others.
    /** @type {[Point, string, Color][]} */
    const lines = [
      [machine, "LDM", "purple"],
      [svm, "SVM", "ink"],
      [rule, "two moments", "green"],
    ];
    lines.forEach(([w, name, color], row) => {
      const look = { color, dashed: w === rule, width: w === machine ? 4 : 1.8 };
      if (norm(w)) plane.line(halfPlane(w).slice(0, 2), look);
      plane.label([4.5, -3.5], name, { color, anchor: "end", shift: [0, 17 * row] });
    });
    drawPoints(plane, points, labels, isSupport);
    points.forEach((at, n) => {
      plane.handle({
        label: `Point ${n + 1}, of class ${labels[n]}${isSupport[n] ? ", a support vector" : ""}`,
        at,
        quiet: true,
        inCrowd: true,
        move: (to) => {
          points[n] = to;
        },
      });
    });

    const distances = [svm, machine].map((w) => signed.map((u) => dot(w, u) / (norm(w) || 1)));
    const low = Math.min(-1, Math.min(...distances.flat()) - 0.3);
    const high = Math.max(4, Math.max(...distances.flat()) + 0.3);
    strips.layout.x = [low, high];
    const ticks = [-6, -4, -2, 0, 2, 4, 6].filter((tick) => low <= tick && tick <= high);
    strips.layout.xAxis = { ...strips.layout.xAxis, ticks };
    strips.line(
      [0, 2].map((height) => [0, height]),
      { color: "grey" },
    );
    const ratios = distances.map((values, row) => {
      const [, name, color] = lines[1 - row];
      const [centre, base] = [mean(values), 1.1 - row];
      const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
      const ratio = spread > 1e-9 ? centre / spread : null;
      /** @type {(side: number) => Point[]} */
      const upright = (side) => [0, 0.64].map((up) => [centre + side * spread, base + up]);
      strips.region([...upright(-1), ...upright(1).reverse()], { color });
      strips.line(upright(0), { color });
      const text = ratio === null ? name : `${name}: mean / sd = ${fixed(ratio, 1)}`;
      strips.label([0, base + 0.64], text, { color, anchor: "start", shift: [8, 12] });
      /** @type {Point[]} */
      const marks = values.map((value, n) => [value, base + 0.06 + (0.52 * (POINTS - n)) / POINTS]);
      drawPoints(strips, marks, labels, row ? [] : isSupport);
      return ratio;
    });

    const risks = [svm, machine].map(riskOf);
    figure.readout([
      ["risk on the clouds: SVM", percent(risks[0])],
      ["LDM", percent(risks[1]), "purple"],
      ["length of $w$: SVM", fixed(norm(svm), 1)],
      ["LDM", fixed(norm(machine), 1), "purple"],
    ]);
    const weights = [variance.value, average.value];
    return { points, labels, weights, svm, ldm: machine, rule, isSupport, ratios, risks };
  });
}

/** @param {Panel} panel @param {Point[]} points @param {number[]} labels @param {boolean[]} circled */
function drawPoints(panel, points, labels, circled) {
  panel.classes(points, labels, { radius: 3.3 });
  panel.classes(points.slice(0, 1), labels, { radius: 6 });
  panel.dots(
    points.filter((_, n) => circled[n]),
    { hollow: true, radius: 7.5, width: 1.1 },
  );
}
