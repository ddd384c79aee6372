// The landscape as a surface, in three.js.
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import type { Palette } from "../../lab/figures/palette.ts";
import type { PlaneFigure } from "../../lab/figures/plane-svg.tsx";
import { LOWLAND, type Projection, Relief } from "../../lab/figures/relief.ts";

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
  private built?: { relief: Relief; palette: Palette };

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

  /** The present view, for a picture of this shape. */
  projection(aspect: number): Projection {
    const camera = this.camera.clone();
    Object.assign(camera, { aspect, zoom: 1 }).updateProjectionMatrix();
    return (point) => new three.Vector3(...point).project(camera).toArray();
  }

  draw({ terrain, trails, step }: PlaneFigure, palette: Palette, width: number, height: number): void {
    if (!terrain) return;
    if (this.built?.relief.terrain !== terrain || this.built.palette !== palette) {
      this.built = { relief: new Relief(terrain), palette };
      this.buildGround(this.built.relief, palette);
    }
    clear(this.trails);
    for (const { path, colour } of trails) {
      const points = this.built.relief.drape(path, step);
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

  private buildGround({ terrain, heights }: Relief, palette: Palette): void {
    const { columns, rows } = terrain.grid;
    // PlaneGeometry's rows run from the top; the grid's from the bottom.
    const geometry = new three.PlaneGeometry(2, 2, columns - 1, rows - 1).scale(1, -1, 1);
    const [low, high] = [new three.Color(LOWLAND), new three.Color(palette.terrain)];
    for (const [at, z] of heights.entries()) geometry.attributes.position?.setZ(at, z);
    geometry.setAttribute(
      "color",
      new three.Float32BufferAttribute(
        heights.flatMap((z) => low.clone().lerp(high, z).toArray()),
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
}
