const TO_FINISH_MS = 3000;
const TO_SAVE_MS = 15_000;

/**
 * Bounds a network call of a run that may be stopped. A stopped run still saves its work, so its calls cannot simply be
 * aborted: one that is under way gets three seconds to finish, and one that starts later gets fifteen.
 */
export async function withGrace<Result>(
  stop: AbortSignal | undefined,
  call: (expired: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const expiry = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const expireIn = (ms: number) => {
    timer = setTimeout(() => expiry.abort(), ms);
  };
  const onStop = () => expireIn(TO_FINISH_MS);
  if (stop?.aborted) expireIn(TO_SAVE_MS);
  stop?.addEventListener('abort', onStop);
  try {
    return await call(expiry.signal);
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener('abort', onStop);
  }
}

export const anySignal = (...signals: (AbortSignal | undefined)[]): AbortSignal =>
  AbortSignal.any(signals.filter((signal) => signal !== undefined));
