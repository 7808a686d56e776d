// What the entry bundle can show by itself, without React.

const NOTICE_MS = 2000;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

const fill = (...content: Node[]): void => document.querySelector('#gate')?.replaceChildren(...content);

export const clearGate = (): void => fill();

export function showGate(title: string, message: string, action: { label: string; run: () => void }): void {
  document.title = `${title} - 善录`;
  const card = element(
    'div',
    { className: 'gate-card' },
    element('img', { src: '/logo.svg', alt: '', width: 48, height: 48 }),
    element('h1', { textContent: title }),
    element('p', { textContent: message }),
    element('button', { textContent: action.label, onclick: action.run }),
  );
  fill(element('main', { className: 'gate' }, card));
}

export function showNotice(message: string): void {
  const notice = element('div', { className: 'gate-notice', role: 'status', textContent: message });
  document.body.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}
