import type { Assignment } from "../../../lab/course/assignment.ts";

/** Who is working, and on what. It lasts through a reload, but not into another tab or for the next person. */
export interface Seat {
  student: string;
  at: number;
}

const keyOf = ({ id }: Assignment): string => `hdlab-seat ${id}`;

export function readSeat(assignment: Assignment): Seat | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(assignment)) ?? "");
  } catch {
    return undefined;
  }
}

export function writeSeat(assignment: Assignment, seat?: Seat): void {
  try {
    if (seat) sessionStorage.setItem(keyOf(assignment), JSON.stringify(seat));
    else sessionStorage.removeItem(keyOf(assignment));
  } catch {
    // Without storage a reload asks for the id again.
  }
}
