export interface Shape { kind: string; width: number; depth?: number }

export function totalWidth(shapes: Shape[], table: Record<string, number>): number {
  let sum: number = 0;
  for (const shape of shapes) {
    sum += shape.width + table[shape.kind]!;
    if ("depth" in shape) sum += 1;
  }
  return sum;
}

export class Checker {
  #limit = 3;
  check(value: number): void {
    if (value > this.#limit) throw new RangeError(`too wide: ${value}`);
  }
}
export const verify = (n: number) => new Checker().check(n);
