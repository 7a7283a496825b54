// Which part of the scene is in view.
import { animate, container, easeOut, px, redrawAll, stage, stillness } from "./canvas.js";
import { clearingFor, isCovered } from "./clearing.js";
import { between, clamp, minus, plus, times } from "./geometry.js";
import { state } from "./state.js";

const LARGEST_CELL = 420;
const MARGIN = 56;
// A map that was fitted under a handout is fitted again once it has this much more room.
const ROOMIER = 1.3;

let centre = [0, 0];
let stop = null;
let pending = null;
// The box that was last fitted and the height there was for it, until the view is moved.
let fitted = null;

const half = () => [stage.width() / 2, stage.height() / 2];
export const toScene = (point) => plus(centre, times(minus(point, half()), px(1)));
export const toScreen = (point) => plus(half(), times(minus(point, centre), stage.scaleX()));
export const viewBox = () => [toScene([0, 0]), toScene([stage.width(), stage.height()])];
export const view = () => ({ at: centre, span: px(Math.min(stage.width(), stage.height())) });

export function pointOf({ clientX, clientY }) {
  const box = container.getBoundingClientRect();
  return [clientX - box.left, clientY - box.top];
}

function scaleToFit([width, height]) {
  const margin = stage.width() > 10 * MARGIN ? MARGIN : 4;
  return Math.min((stage.width() - 2 * margin) / width, (stage.height() - 24) / height);
}

function allowed(scale) {
  const { width, height, cell } = state.scene;
  const whole = Math.max(scaleToFit([width, height]), 0.002);
  return clamp(scale, Math.min(whole / 4, 40 / cell), Math.max(LARGEST_CELL / cell, whole));
}

function set(at, scale) {
  if (!state.scene) return;
  centre = [clamp(at[0], 0, state.scene.width), clamp(at[1], 0, state.scene.height)];
  const [x, y] = minus(half(), times(centre, scale));
  stage.setAttrs({ x, y, scaleX: scale, scaleY: scale });
  container.dispatchEvent(new Event("view"));
  redrawAll();
}

export function pan(screenShift) {
  stop?.();
  fitted = null;
  set(minus(centre, times(screenShift, px(1))), stage.scaleX());
}

export function zoom(factor, screenPoint = half(), duration = 0) {
  stop?.();
  fitted = null;
  const [anchor, from] = [toScene(screenPoint), stage.scaleX()];
  const growth = allowed(from * factor) / from;
  const apply = (done) => {
    const scale = from * growth ** easeOut(done);
    set(minus(anchor, times(minus(screenPoint, half()), 1 / scale)), scale);
  };
  if (duration && !stillness.matches) stop = animate(duration, apply);
  else apply(1);
}

/** Go to the [centre, scale] that `aim` gives. A hidden map does so once it is shown. */
function travel(aim, { glide = true } = {}) {
  stop?.();
  pending = container.clientWidth ? null : aim;
  if (pending) return;
  const [from, before] = [centre, stage.scaleX()];
  const [at, after] = aim();
  if (!glide || stillness.matches) return set(at, after);
  stop = animate(400, (done) => set(between(from, at, easeOut(done)), before * (after / before) ** easeOut(done)));
}

/** Centre on a point, with a box of this size in view. */
export function look(at, size, options) {
  fitted = null;
  travel(() => [at, size ? allowed(scaleToFit(size)) : stage.scaleX()], options);
}

/** Show all of a box, clear of the panels. */
export function lookAtBox([from, to], options) {
  travel(() => {
    fitted = { box: [from, to], height: stage.height() };
    const clearing = clearingFor(minus(to, from));
    const scale = allowed(clearing.scale);
    return [plus(between(from, to), times(minus(half(), clearing.middle), 1 / scale)), scale];
  }, options);
}

export function keepInView(point) {
  // A prompt that came with the same news has moved the panels, but not yet resized the stage.
  if (container.clientHeight !== stage.height()) resize();
  const [x, y] = toScreen(point);
  const atTheEdge = x < MARGIN || y < MARGIN || x > stage.width() - MARGIN || y > stage.height() - MARGIN;
  if (atTheEdge || isCovered([x, y])) look(point);
}

export function resize() {
  const { clientWidth: width, clientHeight: height } = container;
  if (!width || !height) return;
  // A prompt that opens above the map must not shift what is under the pointer.
  const { left, top } = container.getBoundingClientRect();
  const shift = corner ? minus([left + width / 2, top + height / 2], plus(corner, half())) : [0, 0];
  const sameWidth = width === stage.width();
  corner = [left, top];
  stage.size({ width, height });
  if (!state.scene) return;
  if (pending) travel(pending, { glide: false });
  else if (fitted && (!sameWidth || height > fitted.height * ROOMIER)) lookAtBox(fitted.box, { glide: false });
  else set(sameWidth && width > 10 * MARGIN ? plus(centre, times(shift, px(1))) : centre, stage.scaleX());
  // A resized canvas is blank, and the next frame would be too late.
  stage.drawScene();
}

let corner = null;
new ResizeObserver(resize).observe(container);
resize();
