// The landscape as a surface, in three.js. The plane spans -1 to 1 on both level axes, with z upwards.
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { rootHeights } from "../../figures/landscape.ts";
import type { Palette } from "../../figures/palette.ts";
import type { PlaneFigure, Terrain } from "../../figures/plane-svg.tsx";

const HEIGHT = 1;
/** Keeps paths from sinking into the surface. */
const LIFT = 0.012;
/** Paths follow the surface in pieces this long. */
const PIECE = 0.02;

function clear(group: three.Group): void {
  for (const { geometry, material } of group.children as three.Mesh<three.BufferGeometry, three.Material>[]) {
    geometry.dispose();
    material.dispose();
  }
  group.clear();
}

export class SurfaceScene {
  private readonly renderer: three.WebGLRenderer;
  private readonly scene = new three.Scene();
  private readonly camera = new three.PerspectiveCamera(35);
  private readonly controls: OrbitControls;
  private readonly ground = new three.Group();
  private readonly trails = new three.Group();
  private built?: { terrain: Terrain; palette: Palette; heights: number[] };

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.setPixelRatio(devicePixelRatio);
    this.camera.up.set(0, 0, 1);
    this.camera.position.set(1.3, -2.5, 3.9);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.target.set(0, 0, 0.4);
    this.controls.enableZoom = false;
    this.controls.addEventListener("change", () => this.renderer.render(this.scene, this.camera));
    const sun = new three.DirectionalLight("white", 1.6);
    sun.position.set(-1, -0.6, 2);
    this.scene.add(this.ground, this.trails, sun, new three.AmbientLight("white", 1.6));
  }

  turn(across: number, up: number): void {
    this.controls.rotateLeft(across);
    this.controls.rotateUp(up);
  }

  draw(
    { terrain, trails, step = Number.POSITIVE_INFINITY }: PlaneFigure,
    palette: Palette,
    width: number,
    height: number,
  ): void {
    if (!terrain) return;
    if (this.built?.terrain !== terrain || this.built.palette !== palette) this.buildGround(terrain, palette);
    clear(this.trails);
    for (const { path, colour } of trails) {
      const points = this.drape(terrain, path, step);
      const last = points.at(-1);
      if (!last) continue;
      const color = palette.colourOf(colour);
      const ball = new three.Mesh(new three.SphereGeometry(0.03), new three.MeshBasicMaterial({ color }));
      ball.position.set(...last);
      this.trails.add(ball);
      if (points.length > 1)
        this.trails.add(
          new Line2(new LineGeometry().setPositions(points.flat()), new LineMaterial({ color, linewidth: 2 })),
        );
    }
    this.renderer.setSize(width, height);
    this.camera.aspect = width / height;
    this.camera.zoom = Math.min(1, this.camera.aspect / 1.2);
    this.camera.updateProjectionMatrix();
    this.controls.update();
    this.renderer.render(this.scene, this.camera);
  }

  dispose(): void {
    clear(this.ground);
    clear(this.trails);
    this.controls.dispose();
    this.renderer.dispose();
  }

  private buildGround(terrain: Terrain, palette: Palette): void {
    const { columns, rows } = terrain.grid;
    const heights = rootHeights(terrain.grid).map((share) => Math.min(share, 1) * HEIGHT);
    this.built = { terrain, palette, heights };
    // PlaneGeometry's rows run from the top; the grid's from the bottom.
    const geometry = new three.PlaneGeometry(2, 2, columns - 1, rows - 1).scale(1, -1, 1);
    const [low, high] = [new three.Color("#f4f7fb"), new three.Color(palette.terrain)];
    for (const [at, z] of heights.entries()) geometry.attributes.position?.setZ(at, z);
    geometry.setAttribute(
      "color",
      new three.Float32BufferAttribute(
        heights.flatMap((z) =>
          low
            .clone()
            .lerp(high, z / HEIGHT)
            .toArray(),
        ),
        3,
      ),
    );
    geometry.computeVertexNormals();
    clear(this.ground);
    this.ground.add(
      new three.Mesh(
        geometry,
        new three.MeshLambertMaterial({ vertexColors: true, side: three.DoubleSide, transparent: true, opacity: 0.85 }),
      ),
    );
  }

  /** A path's points on the surface, without those beyond its edge. */
  private drape(
    { grid: { columns, rows }, extent }: Terrain,
    path: ArrayLike<number>,
    lastStep: number,
  ): [number, number, number][] {
    const heights = this.built?.heights ?? [];
    const heightAt = (x: number, y: number): number => {
      const [u, v] = [((x + 1) / 2) * (columns - 1), ((y + 1) / 2) * (rows - 1)];
      const [column, row] = [Math.min(Math.floor(u), columns - 2), Math.min(Math.floor(v), rows - 2)];
      const along = (at: number): number => three.MathUtils.lerp(heights[at] ?? 0, heights[at + 1] ?? 0, u - column);
      return three.MathUtils.lerp(along(row * columns + column), along((row + 1) * columns + column), v - row) + LIFT;
    };
    const points: [number, number, number][] = [];
    for (let at = 0; at < path.length && (path[at] as number) <= lastStep; at += 3) {
      const x = three.MathUtils.mapLinear(path[at + 1] as number, extent.left, extent.right, -1, 1);
      const y = three.MathUtils.mapLinear(path[at + 2] as number, extent.bottom, extent.top, -1, 1);
      if (!(Math.max(Math.abs(x), Math.abs(y)) <= 1)) continue;
      const [fromX, fromY] = points.at(-1) ?? [x, y];
      const pieces = Math.max(Number(points.length === 0), Math.round(Math.hypot(x - fromX, y - fromY) / PIECE + 0.4));
      for (let piece = 1; piece <= pieces; piece++) {
        const [a, b] = [fromX + ((x - fromX) * piece) / pieces, fromY + ((y - fromY) * piece) / pieces];
        points.push([a, b, heightAt(a, b)]);
      }
    }
    return points;
  }
}
