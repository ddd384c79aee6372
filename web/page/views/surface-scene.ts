// The relief's lit and contoured ground, in three.js.
import * as three from "three";
import type { Palette } from "../../lab/figures/palette.ts";
import { CELLS, LIGHT, type Projection, RELIEF_LEVELS, type Relief, RISE } from "../../lab/figures/relief.ts";
import type { Size } from "../ui/use-size.ts";

const SHADES = 16;

const vertexShader = `
  uniform mat3 axes;
  uniform vec4 placing;
  varying vec3 facing;
  varying float height;
  void main() {
    vec3 seen = axes * position;
    facing = axes * normal * sign(normal.z);
    height = position.z / ${RISE};
    gl_Position = vec4(seen.xy * placing.xy + placing.zw, seen.z / 4.0, 1.0);
  }`;

// On a light page the side that faces away is shaded. On a dark one, the side that faces the light is lit.
const fragmentShader = `
  uniform vec3 shades[${SHADES}], ink;
  varying vec3 facing;
  varying float height;
  void main() {
    float along = clamp(height, 0.0, 0.999) * ${SHADES - 1}.0;
    vec3 ground = mix(shades[int(along)], shades[int(along) + 1], fract(along));
    float light = max(0.0, dot(normalize(facing), vec3(${LIGHT})));
    ground = mix(ground, ink, ink.g < ground.g ? 0.42 * (1.0 - light) : 0.26 * light * light);
    float level = height * ${RELIEF_LEVELS}.0;
    float line = 1.0 - min(1.0, abs(level - round(level)) / max(0.85 * fwidth(level), 1e-6));
    gl_FragColor = vec4(mix(ground, ink, 0.45 * line), 1.0);
  }`;

/** The shader works in the page's own colour space, so nothing is converted. */
const colourOf = (css: string): three.Color => new three.Color().setStyle(css, three.LinearSRGBColorSpace);

export class SurfaceScene {
  private readonly renderer: three.WebGLRenderer;
  // PlaneGeometry's rows run from the top; a relief's from the bottom.
  private readonly geometry = new three.PlaneGeometry(2, 2, CELLS, CELLS).scale(1, -1, 1);
  private readonly material = new three.ShaderMaterial({
    vertexShader,
    fragmentShader,
    side: three.DoubleSide,
    uniforms: { axes: { value: null }, placing: { value: null }, shades: { value: null }, ink: { value: null } },
  });
  private readonly ground = Object.assign(new three.Mesh(this.geometry, this.material), { frustumCulled: false });

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.setPixelRatio(devicePixelRatio);
  }

  draw(relief: Relief, { axes, scale, origin }: Projection, palette: Palette, { width, height }: Size): void {
    const position = this.geometry.getAttribute("position");
    for (const [at, z] of relief.heights.entries())
      position.setX(at, relief.aspect * ((2 * (at % (CELLS + 1))) / CELLS - 1)).setZ(at, RISE * z);
    position.needsUpdate = true;
    this.geometry.computeVertexNormals();
    const values = {
      axes: new three.Matrix3().fromArray(axes.flat()).transpose(),
      placing: [(2 * scale) / width, (2 * scale) / height, (2 * origin[0]) / width - 1, 1 - (2 * origin[1]) / height],
      shades: Array.from({ length: SHADES }, (_, at) => colourOf(palette.shadeOf(at / (SHADES - 1)))),
      ink: colourOf(palette.terrain),
    };
    for (const [name, value] of Object.entries(values)) Object.assign(this.material.uniforms[name] ?? {}, { value });
    // Setting the size, even to the same one, makes a new drawing buffer.
    const size = this.renderer.getSize(new three.Vector2());
    if (size.x !== width || size.y !== height) this.renderer.setSize(width, height);
    this.renderer.render(this.ground, new three.Camera());
  }

  dispose(): void {
    for (const part of [this.geometry, this.material, this.renderer]) part.dispose();
  }
}
