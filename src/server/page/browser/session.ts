// Signing in with the API token, which is kept until the tab closes.
import { element } from './dom.ts';

const TOKEN_KEY = 'pullwright.apiToken';
const NAME_KEY = 'pullwright.name';

const signOuts = new BroadcastChannel('pullwright.signOut');

/** `actor` is recorded with each answer and stop. */
export function currentSession(): { token: string; actor: string } | undefined {
  const token = sessionStorage.getItem(TOKEN_KEY);
  return token ? { token, actor: sessionStorage.getItem(NAME_KEY) || 'run page' } : undefined;
}

export function forgetSession(): void {
  for (const key of [TOKEN_KEY, NAME_KEY]) sessionStorage.removeItem(key);
}

export function signOut(): void {
  forgetSession();
  // A channel gets none of its own messages, so a second one reaches this tab too.
  new BroadcastChannel(signOuts.name).postMessage(null);
}

/** Called in every tab of this browser, whichever of them signed out. */
export function onSignOut(listener: () => void): void {
  signOuts.addEventListener('message', () => {
    forgetSession();
    listener();
  });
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
    sessionStorage.setItem(TOKEN_KEY, token.value.trim());
    sessionStorage.setItem(NAME_KEY, name.value.replace(/\p{Cc}/gu, ' ').trim());
    location.reload();
  });
  return form;
}
