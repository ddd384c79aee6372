// The noisy quartic as a careful person would write it in JavaScript: one loop, all state in locals, and
// normal draws from a 256-layer ziggurat on a 32-bit xorshift generator.

const LAYERS = 256;
const TAIL = 3.654152885361009;
const LAYER_AREA = 0.00492867323399;

const density = (x) => Math.exp(-0.5 * x * x);
const edges = new Float64Array(LAYERS + 1);
edges[0] = LAYER_AREA / density(TAIL);
edges[1] = TAIL;
for (let i = 2; i < LAYERS; i++) edges[i] = Math.sqrt(-2 * Math.log(LAYER_AREA / edges[i - 1] + density(edges[i - 1])));
const heights = edges.map(density);
const scales = edges.map((edge) => edge / 2 ** 31);
const state = Int32Array.of(88675123);

function word() {
  let s = state[0];
  s ^= s << 13;
  s ^= s >>> 17;
  s ^= s << 5;
  state[0] = s;
  return s;
}

const uniform = () => ((word() >>> 0) + 0.5) / 2 ** 32;

function outsideCore(x, layer) {
  if (layer > 0) {
    return heights[layer] + uniform() * (heights[layer + 1] - heights[layer]) < density(x) ? x : normal();
  }
  for (;;) {
    const beyond = -Math.log(uniform()) / TAIL;
    if (-2 * Math.log(uniform()) > beyond * beyond) return Math.sign(x) * (TAIL + beyond);
  }
}

function normal() {
  const bits = word();
  const layer = bits & (LAYERS - 1);
  const x = bits * scales[layer];
  return Math.abs(x) < edges[layer + 1] ? x : outsideCore(x, layer);
}

/** Each run's last f. f is evaluated and tested at every step, as the core does. */
export function noisyQuartic({ runs, steps, stepSize, damping, variance }) {
  const delta = 1 / (1 + damping * stepSize);
  const sigma = Math.sqrt(variance);
  const finals = new Float64Array(runs);
  for (let run = 0; run < runs; run++) {
    let x1 = 2;
    let x2 = 1;
    let p1 = 0;
    let p2 = 0;
    let f = 0;
    for (let step = 0; ; step++) {
      const u = x1 + x2;
      const v = 0.5 * (x1 - x2);
      const u3 = u * u * u;
      const v3 = v * v * v;
      f = u3 * u + v3 * v;
      if (step === steps || !(f > 1e-300 && f < Infinity)) break;
      p1 = delta * (p1 - stepSize * (4 * u3 + 2 * v3) * (1 + sigma * normal()));
      p2 = delta * (p2 - stepSize * (4 * u3 - 2 * v3) * (1 + sigma * normal()));
      x1 += stepSize * Math.cbrt(p1) * (1 + sigma * normal());
      x2 += stepSize * Math.cbrt(p2) * (1 + sigma * normal());
    }
    finals[run] = f;
  }
  return finals;
}
