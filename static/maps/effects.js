// Who is attacking whom, and blows, misses, ripostes and pings as they happen.
import { keepInView, look } from "./camera.js";
import { animate, easeOut, overlay, painter, px, redraw, stillness } from "./canvas.js";
import { bearing, gap, plus, towards } from "./geometry.js";
import { caption, circle, colour, edged, fill, lettering, trace } from "./palette.js";
import { onChange, onSignal, signal, state } from "./state.js";
import { drawnAt, jolt, markTarget, radiusOf } from "./tokens.js";

const HARMFUL = new Set(["hit", "kill"]);
const UNEVENTFUL = new Set(["pending", "undone", "dropped"]);

function arrow(context, attacker, target, tone) {
  const [from, to] = [drawnAt(attacker), drawnAt(target)];
  if (!from || !to) return;
  const angle = bearing(from, to);
  const length = gap(from, to);
  const tip = towards(from, angle, length - radiusOf(target) * 0.6);
  trace(context, [towards(from, angle, Math.min(radiusOf(attacker) * 0.7, length / 3)), tip]);
  context.moveTo(...towards(tip, angle + 2.6, px(13)));
  context.lineTo(...tip);
  context.lineTo(...towards(tip, angle - 2.6, px(13)));
  edged(context, colour(tone), 3.5);
}

painter(overlay, (context) => {
  for (const [code, { under_attack }] of state.combatants) if (under_attack && drawnAt(code)) markTarget(context, code);
  for (const [attacker, target] of state.attacks) arrow(context, attacker, target, "danger");
});

onChange(["attacks", "combatant"], () => redraw(overlay));

/** Draw for a while. With reduced motion, `moved` stays put and the picture only fades. */
function play(name, duration, draw) {
  let done = 0;
  const shape = painter(overlay, (context) => {
    context.globalAlpha = Math.min(1, (1 - done) * 3);
    draw(context, stillness.matches ? 0.5 : done);
  }).name(name);
  animate(duration, (now) => {
    done = now;
    if (done === 1) shape.destroy();
    redraw(overlay);
  });
}

function float(code, word, tone, height = 12) {
  play(`word-${word}`, 1600, (context, moved) => {
    if (!drawnAt(code)) return;
    const lift = radiusOf(code) * 0.8 + px(height + 26 * easeOut(moved));
    lettering(context, word.toUpperCase(), plus(drawnAt(code), [0, -lift]), px(19), colour(tone));
  });
}

function sway(code, angle, reach, swings = 1) {
  if (stillness.matches) return;
  animate(340, (done) => jolt(code, towards([0, 0], angle, reach * Math.sin(done * Math.PI * swings) * (1 - done / 2))));
}

document.addEventListener("exchange", ({ detail: { attacker, target, state: outcome, riposte } }) => {
  if (!state.scene || !drawnAt(target)) return;
  const angle = drawnAt(attacker) ? bearing(drawnAt(attacker), drawnAt(target)) : 0;
  if (riposte && drawnAt(attacker)) float(attacker, "riposte", "accent", 36);
  if (UNEVENTFUL.has(outcome)) return;
  const harmful = HARMFUL.has(outcome);
  sway(attacker, angle, 34);
  sway(target, harmful ? angle : angle + Math.PI / 2, harmful ? 12 : 24, harmful ? 5 : 1);
  float(target, outcome, harmful ? "danger" : outcome === "miss" ? "text" : "good");
  play("blow", 700, (context, moved) => {
    if (!drawnAt(target)) return;
    arrow(context, attacker, target, harmful ? "danger" : "muted");
    circle(context, drawnAt(target), radiusOf(target) * (0.8 + 0.5 * easeOut(moved)));
    if (harmful) fill(context, colour("danger"), 0.55 * (1 - moved));
  });
});

function closeIn(code) {
  play("turn", 900, (context, moved) => {
    if (!drawnAt(code)) return;
    circle(context, drawnAt(code), radiusOf(code) * 1.1 + px(44) * (1 - easeOut(moved)));
    edged(context, colour("accent"), 3);
  });
}

let before = new Map();

onChange(["combatant"], () => {
  for (const [code, now] of state.combatants) {
    const was = before.get(code);
    if (!was || !drawnAt(code)) continue;
    // Only those who may know the numbers are sent them.
    const gain = (now.health?.current ?? NaN) - (was.health?.current ?? NaN);
    if (gain) float(code, gain > 0 ? `+${gain}` : `−${-gain}`, gain > 0 ? "good" : "danger", -10);
    const [upNext, attacked] = [now.has_turn && !was.has_turn, now.under_attack && !was.under_attack];
    if (upNext) closeIn(code);
    if ((upNext || attacked) && state.mine.has(code)) keepInView(drawnAt(code));
  }
  before = state.combatants;
});

function showPing({ at, by, span }) {
  if (span && by) look(at, [span, span]);
  play("ping", 2400, (context, moved) => {
    for (const lag of [0, 0.5]) {
      circle(context, at, px(6 + 40 * ((moved * 2.5 + lag) % 1)));
      edged(context, colour("accent"), 2.5);
    }
    circle(context, at, px(4));
    fill(context, colour("accent"));
    if (by) caption(context, by, at, colour("accent"), 58);
  });
}

export function ping(at, span) {
  signal("ping", { at, span });
  showPing({ at });
}

onSignal("ping", showPing);
