import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Unknown } from './expressions.ts';

/** GitHub refuses a matrix of more than 256 rows, counted after `exclude`. */
const MAX_COMBINATIONS = 1024;

type Row = Record<string, unknown>;

const rowSchema = z.record(z.string(), z.unknown());
const rowsSchema = z.array(rowSchema).catch([]);

function matches(value: unknown, pattern: unknown): boolean {
  const [fields, wanted] = [value, pattern].map((each) => rowSchema.safeParse(each).data);
  if (!fields || !wanted) return isDeepStrictEqual(value, pattern) || `${value}` === `${pattern}`;
  return Object.entries(wanted).every(([key, part]) => matches(fields[key], part));
}

/** The rows of an evaluated matrix. A list that another job computes gives one row, with an unknown value. */
export function matrixRows(matrix: unknown): (Row | Unknown)[] {
  if (matrix instanceof Unknown) return [matrix];
  const { include, exclude, ...axes } = rowSchema.catch({}).parse(matrix);
  const combinations = Object.entries(axes).reduce<Row[]>(
    (rows, [key, values]) =>
      rows.flatMap((row) => [values].flat().map((value) => ({ ...row, [key]: value }))).slice(0, MAX_COMBINATIONS),
    [{}],
  );
  const excluded = rowsSchema.parse(exclude);
  const hasAxes = Object.keys(axes).length > 0;
  const rows = hasAxes ? combinations.filter((row) => !excluded.some((pattern) => matches(row, pattern))) : [];
  const added: Row[] = [];
  for (const extra of rowsSchema.parse(include)) {
    const fitting = rows.filter((row) =>
      Object.keys(axes).every((key) => !(key in extra) || matches(row[key], extra[key])),
    );
    for (const row of fitting) Object.assign(row, extra);
    if (fitting.length === 0) added.push(extra);
  }
  if (include instanceof Unknown && !hasAxes) return [include];
  return hasAxes || added.length > 0 ? [...rows, ...added] : [{}];
}
