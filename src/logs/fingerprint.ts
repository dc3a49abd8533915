import { createHash } from 'node:crypto';
import type { Distilled } from './distil.ts';

/** What differs between two runs of one failure, in the order in which it is removed. */
const VOLATILE_PARTS = Object.values({
  'temporary paths': /(?<![^\s'"(=])[^\s'"(=]*(?:\/tmp|\/var\/folders|\/_?[Tt]emp)\/[^\s'":)]*/g,
  // The last folder stays out too: checkouts and build folders are named for the job.
  folders: /(?<![\w.@~+-])(?:[A-Za-z]:)?(?:[\w.@~+-]*\/)+/g,
  dates: /\d{4}-\d\d-\d\d[T ]?|\b\d\d:\d\d:\d\d(?:[.,]\d+)?Z?/g,
  identifiers: /\b0x[\da-f]+\b|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]*\d)[\da-f]{7,}\b/gi,
  'durations and sizes':
    /\b(?:\d+h ?)?(?:\d+m ?)?\d+(?:\.\d+)? ?(?:[mµn]?s|secs?|seconds?|m|min|minutes?|[kKMG]i?B|%)(?!\w)/g,
  'lines, columns and ports': /:\d+|\(\d+,\d+\)|\bline \d+|^\s*\d+(?=:\d)/g,
  'ordinals and workers': /^\s*(?:\d+\)|not ok \d+)|\[gw\d+\]|\b\d+ of \d+|#\d+/g,
  runtimes: /\b(?:py|cp|python|pypy|node|go|jdk|java|ruby|php)[- ]?v?\d[\d.]*/gi,
  versions: /(?<![\d.])v?\d+(?:\.\d+){2,}/g,
  systems:
    /\b(?:ubuntu|linux|macos|darwin|windows|win32)(?:-(?:latest|[\d.]+))?|\b(?:x86_64|x64|a(?:md|rm|arch)64)\b|\.exe\b/gi,
  'process numbers and seeds': /\b\d{4,}\b/g,
});

function normalise(line: string): string {
  const stable = VOLATILE_PARTS.reduce((text, incidental) => text.replace(incidental, ' '), line.replace(/\\+/g, '/'));
  return stable.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
}

/** Twelve hex digits that name what failed, whichever job, machine or attempt it failed on. */
export function fingerprint({ failures }: Pick<Distilled, 'failures'>): string {
  const normalised = [...new Set(failures.map(normalise))].sort();
  return createHash('sha256').update(normalised.join('\n')).digest('hex').slice(0, 12);
}
