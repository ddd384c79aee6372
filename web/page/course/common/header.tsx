import "./course.css";
import type { ComponentChildren, JSX } from "preact";
import icon from "../../style/icon.svg?no-inline";

export function CourseHeader({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <header class="course-top">
      <a href={location.href.split("#")[0]} title="To the open lab">
        <img src={icon} alt="To the open lab" width={24} height={24} />
      </a>
      <h1>{title}</h1>
      {children}
    </header>
  );
}
