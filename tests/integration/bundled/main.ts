import { type Shape, totalWidth, verify } from "./shapes";

const shapes: Shape[] = [
  { kind: "a", width: 1 },
  { width: 2, kind: "b" },
];
const table: Record<string, number> = { a: 1, b: 2, c: 3 };
delete table.c;
function main(): void {
  verify(totalWidth(shapes, table));
}
main();
