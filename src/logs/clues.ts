import { cleanLine } from './clean.ts';
import type { Distilled } from './distil.ts';
import { STEP_FAILED } from './forms.ts';
import { type LogSource, type NumberedLine, readLines } from './lines.ts';

export interface SourceLine {
  /** As the log names it, less a runner's checkout folder. It is untrusted: look it up among the repository's files. */
  path: string;
  line: number;
}

const MAX_PLACES = 20;
/** `a.go:12`, `a.ts(12,3)`, `A.java:[12,3]`, `"a.py", line 12` and `a.php on line 12`. */
const PLACE = /(?<![\w./@+~-])((?:[A-Z]:)?[\w./@+~-]+\.[A-Za-z]\w{0,9})(?::\[?|\((?=\d+[,)])|", line | on line )(\d+)/g;
const CHECKOUT =
  /^(?:\/(?:home|Users)\/runner\/work|\/__w|[A-Z]:\/a|\/(?:home|Users)\/travis\/build)\/[^/]+\/[^/]+\/|^\/github\/workspace\/|^(?:\.\/)+/;
const FOREIGN =
  /(?:^|\/)(?:node_modules|site-packages|dist-packages|\.cargo|pkg\/mod|gems|hostedtoolcache)\/|^\/(?:usr|rustc)\/|^internal\/.*\.js$/;

/** The project's own files and lines that the evidence names, those of the key lines first. */
export function placesIn({ keyLines, excerpt }: Pick<Distilled, 'keyLines' | 'excerpt'>): SourceLine[] {
  const text = [...keyLines.map((line) => line.text), excerpt]
    .join('\n')
    .replace(/\\+/g, '/')
    .replace(/file:\/\/(?:\/(?=[A-Z]:))?|https?:\/\/\S+|\b\w+\.(?:com|org|net|io|dev):\d+/g, ' ');
  const places = new Map<string, SourceLine>();
  for (const [, named = '', line] of text.matchAll(PLACE)) {
    const path = named.replace(CHECKOUT, '');
    if (!FOREIGN.test(path) && Number(line) > 0) places.set(`${path}:${line}`, { path, line: Number(line) });
  }
  return [...places.values()].slice(0, MAX_PLACES);
}

const INFRASTRUCTURE_PATTERNS = [
  ['runner_lost', /runner has received a shutdown signal|lost communication with the server|runner system failure/i],
  ['disk', /No space left on device|\bENOSPC\b|not enough space on the disk|Disk quota exceeded/i],
  ['memory', /out of memory|OutOfMemoryError|OOMKilled|Cannot allocate memory|exit(?:ed with)?(?: code)? 137\b/i],
  ['rate_limit', /rate limit (?:exceeded|reached)|(?:secondary|pull) rate limit|toomanyrequests|Too Many Requests/i],
  [
    'registry',
    /\bE50[234]\b|\b50[234]\b.{0,20}(?:Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out)|Hash Sum mismatch/i,
  ],
  [
    'network',
    /\b(?:ETIMEDOUT|ECONNRESET|EAI_AGAIN|ENOTFOUND|ENETUNREACH)\b|Could not resolve host|Temporary failure (?:in name resolution|resolving)/i,
  ],
  [
    'network',
    /TLS handshake timeout|i\/o timeout|Connection (?:timed out|reset by peer)|Read timed out|Network is unreachable|remote end hung up/i,
  ],
] as const;

export interface InfrastructureClue {
  kind: (typeof INFRASTRUCTURE_PATTERNS)[number][0];
  line: NumberedLine;
}

/** A test that is about such trouble, or that talks to its own server, proves nothing about the machine. */
const OWN_DOING =
  /localhost|127\.0\.0\.1|::1\b|\b(?:assert\w*|expected|should)\b|^\s*(?:[●✕✖×]|not ok|FAIL\b|--- FAIL)/i;

const PYTEST_NAME = /\btest_\w+(?:\[[^\]]*\])?/g;

/** Whether the lines that explain the failure blame the machine or a service. Trouble that a job survived is not read. */
export function infrastructureClue({
  keyLines,
  exit,
}: Pick<Distilled, 'keyLines' | 'exit'>): InfrastructureClue | undefined {
  for (const line of exit ? [...keyLines, exit] : keyLines) {
    const message = line.text.replace(PYTEST_NAME, '');
    const kind = INFRASTRUCTURE_PATTERNS.find(([, form]) => form.test(message))?.[0];
    if (kind && !OWN_DOING.test(message)) return { kind, line };
  }
  return undefined;
}

export interface FailedStep {
  /** The line of the step's `##[group]Run` header. */
  number: number;
  /** Untrusted, like the rest of the log: run it only in the sandbox. Masked secrets read `***`. */
  script: string;
  /** Such as `/usr/bin/bash -e {0}`. */
  shell: string;
}

const MAX_SCRIPT_LINES = 1000;

/** The script of the first `run` step that failed in an Actions log. Nothing when an action failed, or no step did. */
export async function failedStep(source: LogSource): Promise<FailedStep | undefined> {
  let step: { number: number; lines: string[]; shell?: string; open: boolean } | undefined;
  for await (const batch of readLines(source)) {
    for (const { number, text: raw } of batch) {
      if (!step?.open && !raw.includes('##[')) continue;
      const text = cleanLine(raw);
      if (text.startsWith('##[group]Run ')) step = { number, lines: [], open: true };
      else if (step?.open) {
        // The runner colours the script's lines, which tells them from its own `shell:` line.
        if (text === '##[endgroup]') step.open = false;
        else if (text.startsWith('shell: ') && !raw.includes('[36;1m')) step.shell ??= text.slice('shell: '.length);
        else if (!step.shell && step.lines.length <= MAX_SCRIPT_LINES) step.lines.push(text);
      } else if (STEP_FAILED.test(text)) {
        if (!step?.shell || step.lines.length > MAX_SCRIPT_LINES) return undefined;
        return { number: step.number, script: step.lines.join('\n'), shell: step.shell };
      }
    }
  }
  return undefined;
}
