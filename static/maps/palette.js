// The site's colours, and the few strokes that everything on the canvas is drawn with.
import { container, px } from "./canvas.js";

const colours = new Map();

export function colour(name) {
  if (!colours.has(name)) {
    container.style.color = `var(--${name})`;
    colours.set(name, getComputedStyle(container).color);
  }
  return colours.get(name);
}

export const VOID = "#08090d";
export const FACE = "system-ui, sans-serif";

export function trace(context, points, closed = false) {
  context.beginPath();
  for (const point of points.length > 1 ? points : [...points, ...points]) context.lineTo(...point);
  if (closed) context.closePath();
}

export function circle(context, centre, radius) {
  context.beginPath();
  context.arc(...centre, radius, 0, 2 * Math.PI);
}

export function stroke(context, style, width, path) {
  Object.assign(context, { strokeStyle: style, lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.stroke(path);
}

/** A stroke with a dark edge, which shows on any picture. Its width is in screen pixels. */
export function edged(context, style, width, path) {
  stroke(context, "#000a", px(width + 2), path);
  stroke(context, style, px(width), path);
}

export function fill(context, style, opacity = 1) {
  const before = context.globalAlpha;
  Object.assign(context, { fillStyle: style, globalAlpha: before * opacity });
  context.fill();
  context.globalAlpha = before;
}

/** Draw in screen pixels around a point of the scene. */
export function pinned(context, at, draw) {
  context.save();
  context.translate(...at);
  context.scale(px(1), px(1));
  draw();
  context.restore();
}

export function caption(context, text, at, style = colour("text"), lift = 20) {
  pinned(context, at, () => {
    Object.assign(context, { font: `600 13px ${FACE}`, textAlign: "center", textBaseline: "middle" });
    const width = context.measureText(text).width + 14;
    context.beginPath();
    context.roundRect(-width / 2, -lift - 11, width, 22, 11);
    fill(context, VOID, 0.88);
    context.fillStyle = style;
    context.fillText(text, 0, -lift + 0.5);
  });
}

export function lettering(context, text, at, size, style) {
  Object.assign(context, { font: `700 ${size}px ${FACE}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { strokeStyle: "#000c", lineWidth: size / 5, lineJoin: "round", fillStyle: style });
  context.strokeText(text, ...at);
  context.fillText(text, ...at);
}
