// The Konva stage, its layers, and drawing them at most once a frame.
import { state } from "./state.js";

Konva.autoDrawEnabled = false;
Konva.pixelRatio = Math.min(devicePixelRatio, 2);

export const container = document.getElementById("map-canvas");
export const stage = new Konva.Stage({ container, width: 1, height: 1, listening: false });
export const [groundLayer, tokenLayer, overlay] = [0, 1, 2].map(() => new Konva.Layer({ listening: false }));
stage.add(groundLayer, tokenLayer, overlay);

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Pixels of the scene in this many pixels of the screen. */
export const px = (length) => length / stage.scaleX();

const stale = new Set();
const animations = new Set();
const preparations = new Map();
let waiting = false;

function frame(now) {
  for (const animation of animations) if (!animation(now)) animations.delete(animation);
  const layers = state.scene ? [...stale] : [];
  stale.clear();
  waiting = false;
  for (const layer of layers) {
    preparations.get(layer)?.();
    layer.drawScene();
  }
  if (animations.size) redraw();
}

export function redraw(...layers) {
  for (const layer of layers) stale.add(layer);
  if (!waiting) requestAnimationFrame(frame);
  waiting = true;
}

export const redrawAll = () => redraw(groundLayer, tokenLayer, overlay);
export const beforeDrawing = (layer, prepare) => preparations.set(layer, prepare);

/** Call `step` with 0 to 1 over so many milliseconds. Returns a function that stops it. */
export function animate(duration, step) {
  const start = performance.now();
  const animation = (now) => {
    const done = duration ? Math.min(Math.max(now - start, 0) / duration, 1) : 1;
    step(done);
    return done < 1;
  };
  animations.add(animation);
  redraw();
  return () => animations.delete(animation);
}

export const easeOut = (share) => 1 - (1 - share) ** 3;

/** Add to a layer something that `draw(context)` paints, in the scene's own pixels. */
export function painter(layer, draw) {
  const shape = new Konva.Shape({ sceneFunc: (context) => state.scene && draw(context) });
  layer.add(shape);
  return shape;
}
