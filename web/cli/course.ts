import type { Command } from "commander";

export function addCourseCommands(_program: Command, _folder: URL): void {}
