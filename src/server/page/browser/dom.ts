export type Child = Node | string | false | undefined;

/** These reorder what follows them or take no room, so a command could be made to read as another. */
const DECEPTIVE = /[\u200B\u202A-\u202E\u2060\u2066-\u2069]/g;

const spelled = (character: string) => `<U+${character.charCodeAt(0).toString(16).toUpperCase()}>`;

/** Replaces an element's content. A string always becomes text. */
export function fill<Parent extends Element>(parent: Parent, ...children: (Child | Child[])[]): Parent {
  parent.replaceChildren();
  for (const child of children.flat()) {
    if (child) parent.append(typeof child === 'string' ? child.replace(DECEPTIVE, spelled) : child);
  }
  return parent;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Child | Child[])[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), className && { className }), ...children);
}

export const link = (href: string, className: string, ...children: Child[]): HTMLAnchorElement =>
  Object.assign(element('a', className, ...children), { href });

/** The button stays disabled while its action is under way, and shows beside itself why that failed. */
export function button(label: string, className: string, action: () => unknown): HTMLButtonElement {
  const control = Object.assign(element('button', `button ${className}`, label), { type: 'button' as const });
  const failure = Object.assign(element('span', 'failure'), { role: 'alert' });
  control.addEventListener('click', async ({ detail: clicks }) => {
    // The second half of a double click would press whichever button has come to stand here, and approve it unread.
    if (clicks > 1) return;
    control.disabled = true;
    failure.remove();
    try {
      await action();
    } catch (error) {
      control.after(fill(failure, error instanceof Error ? error.message : String(error)));
    }
    control.disabled = false;
  });
  return control;
}

export const downloadButton = (label: string, fileName: string, text: string): HTMLButtonElement =>
  button(label, 'small', () => {
    const address = URL.createObjectURL(new Blob([text]));
    Object.assign(link(address, ''), { download: fileName }).click();
    URL.revokeObjectURL(address);
  });

export const card = (title: string, aside: Child, ...content: (Child | Child[])[]): HTMLElement =>
  Object.assign(element('section', 'card', element('header', '', element('h2', '', title), aside), ...content), {
    ariaLabel: title,
  });

/** A row that opens to show more, or a plain row where there is no more. */
export function folded(summary: Child[], content: Child, open = false): HTMLElement {
  if (!content) return element('div', 'fold', element('div', 'row', summary));
  return Object.assign(element('details', 'fold', element('summary', 'row', summary), content), { open });
}

/** As `folded`, for content that is too costly to make unless someone opens it. */
export function foldedLazily(summary: Child[], content: () => Child | Child[], open = false): HTMLElement {
  const body = element('div', '');
  const fold = folded(summary, body, open);
  if (open) fill(body, content());
  else fold.addEventListener('toggle', () => fill(body, content()), { once: true });
  return fold;
}

export const figures = (...pairs: [label: string, value: Child][]): HTMLElement =>
  element(
    'dl',
    'figures',
    pairs.map(([label, value]) => element('div', '', element('dt', '', label), element('dd', '', value))),
  );
