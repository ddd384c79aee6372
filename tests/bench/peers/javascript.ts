// Each workload as a careful person would write it in JavaScript: one loop, with its state in locals or typed
// arrays. A rule does one run and gives its last f, which is taken and tested at every step, as in the lab.
import { normal, uniform } from "./ziggurat.ts";

const goesOn = (f) => f > 1e-300 && f < Infinity;

export function noisyQuartic({ steps, sigma }, start, eps, gamma) {
  const delta = 1 / (1 + gamma * eps);
  let x1 = start[0];
  let x2 = start[1];
  let p1 = 0;
  let p2 = 0;
  for (let step = 0; ; step++) {
    const u = x1 + x2;
    const v = 0.5 * (x1 - x2);
    const u3 = u * u * u;
    const v3 = v * v * v;
    const f = u3 * u + v3 * v;
    if (step === steps || !goesOn(f)) return f;
    p1 = delta * (p1 - eps * (4 * u3 + 2 * v3) * (1 + sigma * normal()));
    p2 = delta * (p2 - eps * (4 * u3 - 2 * v3) * (1 + sigma * normal()));
    x1 += eps * Math.cbrt(p1) * (1 + sigma * normal());
    x2 += eps * Math.cbrt(p2) * (1 + sigma * normal());
  }
}

export function quarticMap({ steps }, start, eps, gamma) {
  const kept = 1 - eps * gamma;
  let x1 = start[0];
  let x2 = start[1];
  let p1 = 0;
  let p2 = 0;
  for (let step = 1; ; step++) {
    x1 += eps * Math.cbrt(p1);
    x2 += eps * Math.cbrt(p2);
    const u = x1 + x2;
    const v = 0.5 * (x1 - x2);
    const u3 = u * u * u;
    const v3 = v * v * v;
    const f = u3 * u + v3 * v;
    if (step === steps || !goesOn(f)) return f;
    p1 = kept * p1 - eps * (4 * u3 + 2 * v3);
    p2 = kept * p2 - eps * (4 * u3 - 2 * v3);
  }
}

export function awkwardPower({ steps, sigma }, start, eps, gamma) {
  const delta = 1 / (1 + gamma * eps);
  const x = start.slice();
  const p = new Float64Array(x.length);
  const g = new Float64Array(x.length);
  for (let step = 0; ; step++) {
    let f = 0;
    for (let i = 0; i < x.length; i++) {
      g[i] = Math.sign(x[i]) * Math.abs(x[i]) ** 2.3;
      f += g[i] * x[i];
    }
    if (step === steps || !goesOn(f)) return f / 3.3;
    for (let i = 0; i < x.length; i++) {
      p[i] = delta * (p[i] - eps * (g[i] + sigma * normal()));
      x[i] += eps * (Math.sign(p[i]) * Math.abs(p[i]) ** (1 / 2.3) + sigma * normal());
    }
  }
}

export function powerTails({ steps, sigma }, start, eps, gamma) {
  const delta = 1 / (1 + gamma * eps);
  const x = start.slice();
  const p = new Float64Array(x.length);
  let radial = x.reduce((sum, value) => sum + value * value, 1);
  for (let step = 0; ; step++) {
    const slope = radial * radial * radial;
    const f = (slope * radial - 1) / 8;
    if (step === steps || !goesOn(f)) return f;
    let squared = 1;
    for (let i = 0; i < x.length; i++) {
      p[i] = delta * (p[i] - eps * slope * x[i] * (1 + sigma * normal()));
      squared += p[i] * p[i];
    }
    const speed = eps * squared ** (-3 / 7);
    radial = 1;
    for (let i = 0; i < x.length; i++) {
      x[i] += speed * p[i] * (1 + sigma * normal());
      radial += x[i] * x[i];
    }
  }
}

export function heavyBall({ steps, sigma }, start, eps, mu) {
  const x = start.slice();
  const v = new Float64Array(x.length);
  const weights = x.map((_, i) => 100 ** (i / (x.length - 1)));
  for (let step = 1; ; step++) {
    let f = 0;
    for (let i = 0; i < x.length; i++) {
      v[i] = mu * v[i] + weights[i] * x[i] + sigma * normal();
      x[i] -= eps * v[i];
      f += weights[i] * x[i] * x[i];
    }
    if (step === steps || !goesOn(f)) return f / 2;
  }
}

export function rastrigin({ steps, sigma }, start, eps) {
  const x = start.slice();
  const turn = 2 * Math.PI;
  for (let step = 1; ; step++) {
    let f = 0;
    for (let i = 0; i < x.length; i++) {
      x[i] -= eps * (2 * x[i] + 10 * turn * Math.sin(turn * x[i]) + sigma * normal());
      f += x[i] * x[i] + 10 - 10 * Math.cos(turn * x[i]);
    }
    if (step === steps || !goesOn(f)) return f;
  }
}

export function adam({ steps }, start, eps, beta1) {
  let x = start[0];
  let y = start[1];
  let [m1, m2, s1, s2, c1, c2] = [0, 0, 0, 0, 0, 0];
  for (let step = 0; ; step++) {
    const r = y - x * x;
    const f = 100 * r * r + (1 - x) * (1 - x);
    if (step === steps || !goesOn(f)) return f;
    const g1 = 2 * (x - 1) - 400 * x * r;
    const g2 = 200 * r;
    m1 = beta1 * m1 + (1 - beta1) * g1;
    m2 = beta1 * m2 + (1 - beta1) * g2;
    s1 = 0.999 * s1 + 0.001 * g1 * g1;
    s2 = 0.999 * s2 + 0.001 * g2 * g2;
    c1 = beta1 * c1 + (1 - beta1);
    c2 = 0.999 * c2 + 0.001;
    const root = Math.sqrt(c2);
    const rate = (eps * root) / c1;
    x -= (rate * m1) / (Math.sqrt(s1) + 1e-8 * root);
    y -= (rate * m2) / (Math.sqrt(s2) + 1e-8 * root);
  }
}

export function valley({ steps }, start, eps) {
  let x = start[0];
  let y = start[1];
  for (let step = 0; ; step++) {
    const r = y - x * x;
    const f = 100 * r * r + (1 - x) * (1 - x);
    if (step === steps || !goesOn(f)) return f;
    x -= eps * (2 * (x - 1) - 400 * x * r);
    y -= eps * 200 * r;
  }
}

export function bowl({ steps }, start, eps) {
  let x = start[0];
  let y = start[1];
  for (let step = 0; ; step++) {
    const f = 0.5 * (x * x + 100 * y * y);
    if (step === steps || !goesOn(f)) return f;
    x -= eps * x;
    y -= eps * 100 * y;
  }
}

function rowTimes(features, row, x) {
  let sum = 0;
  for (let j = 0, at = row * x.length; j < x.length; j++) sum += features[at + j] * x[j];
  return sum;
}

function addRow(features, row, weight, to) {
  for (let j = 0, at = row * to.length; j < to.length; j++) to[j] += weight * features[at + j];
}

export function logistic({ steps, features, targets }, start, eps) {
  const x = start.slice();
  const g = new Float64Array(x.length);
  for (let step = 0; ; step++) {
    let f = 0;
    g.fill(0);
    for (let row = 0; row < targets.length; row++) {
      const margin = targets[row] * rowTimes(features, row, x);
      const e = Math.exp(-Math.abs(margin));
      f += Math.max(-margin, 0) + Math.log1p(e);
      addRow(features, row, (-targets[row] * (margin > 0 ? e : 1)) / (1 + e), g);
    }
    if (step === steps || !goesOn(f)) return f / targets.length;
    for (let j = 0; j < x.length; j++) x[j] -= (eps / targets.length) * g[j];
  }
}

/** f is taken at the steps where the lab takes it. */
export function minibatch({ steps, examined, features, targets }, start, eps) {
  const x = start.slice();
  const g = new Float64Array(x.length);
  for (let step = 0; ; step++) {
    if (examined[step]) {
      let f = 0;
      for (let row = 0; row < targets.length; row++) f += (rowTimes(features, row, x) - targets[row]) ** 2;
      if (step === steps || !goesOn(f)) return f / (2 * targets.length);
    }
    g.fill(0);
    for (let drawn = 0; drawn < 16; drawn++) {
      const row = Math.floor(uniform() * targets.length);
      addRow(features, row, rowTimes(features, row, x) - targets[row], g);
    }
    for (let j = 0; j < x.length; j++) x[j] -= (eps / 16) * g[j];
  }
}

export function wideMap({ steps }, start, eps, mu) {
  let x = start[0];
  let y = start[1];
  let u = 0;
  let v = 0;
  for (let step = 0; ; step++) {
    const f = 0.5 * (x * x + 100 * y * y);
    if (step === steps || !goesOn(f)) return f;
    u = mu * u + x;
    v = mu * v + 100 * y;
    x -= eps * u;
    y -= eps * v;
  }
}

export function noisySweep({ steps, sigma }, start, eps, gamma, draws) {
  const delta = 1 / (1 + gamma * eps);
  let x1 = start[0];
  let x2 = start[1];
  let p1 = 0;
  let p2 = 0;
  for (let at = 0; ; at += 4) {
    const u = x1 + x2;
    const v = 0.5 * (x1 - x2);
    const u3 = u * u * u;
    const v3 = v * v * v;
    const f = u3 * u + v3 * v;
    if (at === 4 * steps || !goesOn(f)) return f;
    p1 = delta * (p1 - eps * (4 * u3 + 2 * v3) * (1 + sigma * draws[at]));
    p2 = delta * (p2 - eps * (4 * u3 - 2 * v3) * (1 + sigma * draws[at + 1]));
    x1 += eps * Math.cbrt(p1) * (1 + sigma * draws[at + 2]);
    x2 += eps * Math.cbrt(p2) * (1 + sigma * draws[at + 3]);
  }
}

export function tallTable({ steps, features: gram, targets: moments }, start, eps) {
  const x = start.slice();
  const g = new Float64Array(x.length);
  for (let step = 0; ; step++) {
    let f = moments[x.length];
    for (let j = 0; j < x.length; j++) {
      g[j] = rowTimes(gram, j, x) - moments[j];
      f += x[j] * (g[j] - moments[j]);
    }
    if (step === steps || !goesOn(f)) return f / 2;
    for (let j = 0; j < x.length; j++) x[j] -= eps * g[j];
  }
}

export function restartedNesterov({ steps }, start, eps, mu) {
  let x = start[0];
  let y = start[1];
  let u = 0;
  let v = 0;
  for (let step = 0; ; step++) {
    const f = 100 * (y - x * x) * (y - x * x) + (1 - x) * (1 - x);
    if (step === steps || !goesOn(f)) return f;
    const ahead = x + mu * u;
    const r = y + mu * v - ahead * ahead;
    const g1 = 2 * (ahead - 1) - 400 * ahead * r;
    const g2 = 200 * r;
    const kept = g1 * u + g2 * v > 0 ? 0 : mu;
    u = kept * u - eps * g1;
    v = kept * v - eps * g2;
    x += u;
    y += v;
  }
}

export function amsgrad({ steps }, start, eps, mu) {
  let x = start[0];
  let y = start[1];
  let [m1, m2, s1, s2, most1, most2] = [0, 0, 0, 0, 0, 0];
  for (let step = 0; ; step++) {
    const r = y - x * x;
    const f = 100 * r * r + (1 - x) * (1 - x);
    if (step === steps || !goesOn(f)) return f;
    const g1 = 2 * (x - 1) - 400 * x * r;
    const g2 = 200 * r;
    m1 = mu * m1 + (1 - mu) * g1;
    m2 = mu * m2 + (1 - mu) * g2;
    s1 = 0.999 * s1 + 0.001 * g1 * g1;
    s2 = 0.999 * s2 + 0.001 * g2 * g2;
    if (s1 > most1) most1 = s1;
    if (s2 > most2) most2 = s2;
    x -= (eps * m1) / (Math.sqrt(most1) + 1e-8);
    y -= (eps * m2) / (Math.sqrt(most2) + 1e-8);
  }
}

/** Momentum on a 2-12-12-1 tanh network with the logistic loss. The loops have the layers' sizes written in. */
export function network({ steps, examined, features, targets }, start, eps, gamma) {
  const [B1, W2, B2, W3, B3] = [24, 36, 180, 192, 204];
  const x = start.slice();
  const [g, p] = [new Float64Array(205), new Float64Array(205)];
  const [first, second, back] = [new Float64Array(12), new Float64Array(12), new Float64Array(12)];
  const marginOf = (row) => {
    const [a, b] = [features[2 * row], features[2 * row + 1]];
    for (let i = 0; i < 12; i++) first[i] = 1 - 2 / (Math.exp(2 * (x[2 * i] * a + x[2 * i + 1] * b + x[B1 + i])) + 1);
    let output = x[B3];
    for (let i = 0; i < 12; i++) {
      let sum = x[B2 + i];
      for (let j = 0; j < 12; j++) sum += x[W2 + 12 * i + j] * first[j];
      second[i] = 1 - 2 / (Math.exp(2 * sum) + 1);
      output += x[W3 + i] * second[i];
    }
    return targets[row] * output;
  };
  for (let step = 0; ; step++) {
    if (examined[step]) {
      let f = 0;
      for (let row = 0; row < targets.length; row++) f += Math.log1p(Math.exp(-marginOf(row)));
      if (step === steps || !goesOn(f)) return f / targets.length;
    }
    g.fill(0);
    for (let drawn = 0; drawn < 32; drawn++) {
      const row = Math.floor(uniform() * targets.length);
      const slope = -targets[row] / (1 + Math.exp(marginOf(row)));
      g[B3] += slope;
      for (let j = 0; j < 12; j++) back[j] = 0;
      for (let i = 0; i < 12; i++) {
        const own = slope * x[W3 + i] * (1 - second[i] * second[i]);
        g[W3 + i] += slope * second[i];
        g[B2 + i] += own;
        for (let j = 0; j < 12; j++) {
          g[W2 + 12 * i + j] += own * first[j];
          back[j] += own * x[W2 + 12 * i + j];
        }
      }
      for (let j = 0; j < 12; j++) {
        const own = back[j] * (1 - first[j] * first[j]);
        g[2 * j] += own * features[2 * row];
        g[2 * j + 1] += own * features[2 * row + 1];
        g[B1 + j] += own;
      }
    }
    const delta = 1 / (1 + gamma * eps);
    for (let j = 0; j < 205; j++) {
      p[j] = delta * (p[j] - (eps / 32) * g[j]);
      x[j] += eps * p[j];
    }
  }
}
