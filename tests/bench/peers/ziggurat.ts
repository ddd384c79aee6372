// Normal draws from a 256-layer ziggurat on a 32-bit xorshift generator.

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

export const uniform = () => ((word() >>> 0) + 0.5) / 2 ** 32;

function outsideCore(x, layer) {
  if (layer > 0) {
    return heights[layer] + uniform() * (heights[layer + 1] - heights[layer]) < density(x) ? x : normal();
  }
  for (;;) {
    const beyond = -Math.log(uniform()) / TAIL;
    if (-2 * Math.log(uniform()) > beyond * beyond) return Math.sign(x) * (TAIL + beyond);
  }
}

export function normal() {
  const bits = word();
  const layer = bits & (LAYERS - 1);
  const x = bits * scales[layer];
  return Math.abs(x) < edges[layer + 1] ? x : outsideCore(x, layer);
}
