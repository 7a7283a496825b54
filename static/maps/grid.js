// The grid: where tokens come to rest, how far apart places are, and its lines.
import { gap, minus, plus } from "./geometry.js";
import { state } from "./state.js";

const ROW = Math.sqrt(3) / 2;

export const isHex = ({ grid } = state.scene) => grid.startsWith("hex");
// Hexes in columns are hexes in rows with the axes exchanged.
const turned = ([x, y], { grid }) => (grid === "hex_columns" ? [y, x] : [x, y]);
const origin = (scene) => [scene.grid_x, scene.grid_y];

function axial(point, scene) {
  const [x, y] = turned(minus(point, origin(scene)), scene);
  const r = y / scene.cell / ROW;
  return [x / scene.cell - r / 2, r];
}

const hexCentre = ([q, r], scene) => plus(origin(scene), turned([(q + r / 2) * scene.cell, r * ROW * scene.cell], scene));

function hexAt(point, scene) {
  const [q, r] = axial(point, scene).map(Math.floor);
  const around = [[q, r], [q + 1, r], [q, r + 1], [q + 1, r + 1]];
  return around.reduce((best, hex) => (gap(hexCentre(hex, scene), point) < gap(hexCentre(best, scene), point) ? hex : best));
}

const stepped = (point, from, step) => point.map((value, axis) => from[axis] + Math.round((value - from[axis]) / step) * step);

/** Where a token of this many cells comes to rest. */
export function snap(point, size = 1) {
  const { scene } = state;
  if (scene.grid === "none") return point;
  if (isHex()) return hexCentre(hexAt(point, scene), scene);
  const step = size <= 0.5 ? scene.cell / 2 : scene.cell;
  const inset = size <= 0.5 || Math.round(size) % 2 ? step / 2 : 0;
  return stepped(point, plus(origin(scene), [inset, inset]), step);
}

function hexCorners(centre, scene) {
  const radius = scene.cell / 2 / ROW;
  return [0, 1, 2, 3, 4, 5].map((n) => plus(centre, turned([Math.sin(n * Math.PI / 3) * radius, -Math.cos(n * Math.PI / 3) * radius], scene)));
}

export function nearestCorner(point) {
  const { scene } = state;
  if (scene.grid === "none") return point;
  if (!isHex()) return stepped(point, origin(scene), scene.cell);
  return hexCorners(snap(point), scene).reduce((best, corner) => (gap(corner, point) < gap(best, point) ? corner : best));
}

/** One step from a cell. Where hexes have no neighbour straight that way, the steps zigzag. */
export function step(point, direction, size = 1) {
  const { scene } = state;
  if (!isHex()) return snap(plus(point, direction.map((way) => way * scene.cell)), size);
  const [q, r] = hexAt(point, scene);
  const [across, down] = turned(direction, scene);
  return hexCentre([q + across - (Math.floor((r + down) / 2) - Math.floor(r / 2)), r + down], scene);
}

export function cellsBetween(a, b) {
  const { scene } = state;
  if (isHex()) {
    const [q, r] = minus(axial(a, scene), axial(b, scene));
    return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
  }
  const byMoves = scene.grid === "square" && scene.diagonals === "equal";
  return (byMoves ? Math.max(...minus(a, b).map(Math.abs)) : gap(a, b)) / scene.cell;
}

export function inUnits(cells) {
  const { scale, unit } = state.scene;
  const digits = scale < 1 ? 2 : 1;
  return `${(cells * scale).toLocaleString("en-GB", { maximumFractionDigits: digits })} ${unit}`.trim();
}

/** Add to the context's path the grid's lines within a box. */
export function traceGrid(context, scene, [left, top], [right, bottom]) {
  const { cell } = scene;
  const line = (points) => points.forEach((point, index) => (index ? context.lineTo(...point) : context.moveTo(...point)));
  if (!isHex(scene)) {
    const first = (least, from) => from + Math.ceil((least - from) / cell) * cell;
    for (let x = first(left, scene.grid_x); x <= right; x += cell) line([[x, top], [x, bottom]]);
    for (let y = first(top, scene.grid_y); y <= bottom; y += cell) line([[left, y], [right, y]]);
    return;
  }
  const [[q1, r1], [q2, r2]] = [axial([left, top], scene), axial([right, bottom], scene)];
  const half = hexCorners([0, 0], scene).slice(0, 4);
  for (let r = Math.floor(r1) - 1; r <= r2 + 1; r++) {
    for (let q = Math.floor(q1 + (r1 - r) / 2) - 1; q <= q2 + (r2 - r) / 2 + 1; q++) {
      const centre = hexCentre([q, r], scene);
      line(half.map((corner) => plus(centre, corner)));
    }
  }
}
