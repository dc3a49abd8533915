/** Aborts when the process is told to end. A second signal only calls `onRepeat`, so work can still be saved. */
export function abortOnInterrupt(onRepeat?: () => void): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => (controller.signal.aborted ? onRepeat?.() : controller.abort()));
  }
  return controller.signal;
}
