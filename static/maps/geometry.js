// Points are [x, y].
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
export const between = (a, b, share = 0.5) => plus(a, times(minus(b, a), share));
export const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
export const towards = (from, angle, length) => plus(from, [Math.cos(angle) * length, Math.sin(angle) * length]);
export const corners = (a, b) => [a, [b[0], a[1]], b, [a[0], b[1]]];
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** How far along the line from a to b a point lies, where a is 0 and b is 1. */
export function along(point, a, b) {
  const [[x, y], [dx, dy]] = [minus(point, a), minus(b, a)];
  return (x * dx + y * dy) / (dx * dx + dy * dy || 1);
}

export const gapToSegment = (point, a, b) => gap(point, between(a, b, clamp(along(point, a, b), 0, 1)));

export function crosses(a, b, c, d) {
  const side = (p, q, r) => Math.sign((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
  return side(a, b, c) !== side(a, b, d) && side(c, d, a) !== side(c, d, b);
}

/** At most `most` of a track's points, dropping those that matter least to its shape. */
export function thinned(points, tolerance, most) {
  const kept = points.filter((point, index) => !index || gap(point, points[index - 1]));
  for (let slack = tolerance; ; slack *= 1.5) {
    for (let index = 1; index < kept.length - 1; index++) {
      if (gapToSegment(kept[index], kept[index - 1], kept[index + 1]) < slack) kept.splice(index, 1);
    }
    if (kept.length <= most) return kept;
  }
}
