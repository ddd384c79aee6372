// Made by scripts/student-copies.ts.
declare module "virtual:student-copies" {
  const copies: { id: string; title: string }[];
  export default copies;
}
