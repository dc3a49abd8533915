// Signing in with the API token. Open tabs hand it to new ones, so it is kept until the last of them closes.
import { element } from './dom.ts';

const SESSION_KEY = 'pullwright.session';
/** In `localStorage`, so that it also reaches a tab that was on another site at the time. */
const SIGN_OUT_KEY = 'pullwright.lastSignOut';
const SESSION_REQUEST = 'request';

interface Session {
  token: string;
  /** Recorded with each answer and stop. */
  actor: string;
  /** As it was at signing in. */
  lastSignOut: string | null;
}

const otherTabs = new BroadcastChannel(SESSION_KEY);

export const forgetSession = (): void => sessionStorage.removeItem(SESSION_KEY);

export function currentSession(): Session | undefined {
  const session: Session | null = JSON.parse(sessionStorage.getItem(SESSION_KEY) ?? 'null');
  if (session?.lastSignOut === localStorage.getItem(SIGN_OUT_KEY)) return session;
  forgetSession();
  return undefined;
}

export const signOut = (): void => localStorage.setItem(SIGN_OUT_KEY, new Date().toISOString());

/** Calls `onChange` when another tab signs this one in or out. */
export function shareSession(onChange: () => void): void {
  addEventListener('storage', ({ key }) => key === SIGN_OUT_KEY && onChange());
  otherTabs.addEventListener('message', ({ data }: MessageEvent<string>) => {
    const own = currentSession();
    if (data === SESSION_REQUEST && own) otherTabs.postMessage(JSON.stringify(own));
    if (data === SESSION_REQUEST || own) return;
    sessionStorage.setItem(SESSION_KEY, data);
    onChange();
  });
  if (!currentSession()) otherTabs.postMessage(SESSION_REQUEST);
}

/** `reason` says why the visitor cannot go on without the token. */
export function signInForm(reason: string): HTMLElement {
  const token = Object.assign(element('input', 'field'), {
    type: 'password',
    required: true,
    autofocus: true,
    placeholder: 'PULLWRIGHT_API_TOKEN',
    // What a header can carry.
    pattern: '\\s*[ -~]+\\s*',
  });
  const name = Object.assign(element('input', 'field'), { maxLength: 100, placeholder: 'Optional' });
  const form = element(
    'form',
    'card gate',
    element('h1', '', 'Sign in'),
    element('p', 'muted', reason),
    element('label', '', 'API token', token),
    element('label', '', 'Your name, to record who approves or stops a run', name),
    element('button', 'button primary', 'Sign in'),
  );
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const session: Session = {
      token: token.value.trim(),
      actor: name.value.replace(/\p{Cc}/gu, ' ').trim() || 'run page',
      lastSignOut: localStorage.getItem(SIGN_OUT_KEY),
    };
    sessionStorage.setItem(SESSION_KEY, JSON.stringify(session));
    location.reload();
  });
  return form;
}
