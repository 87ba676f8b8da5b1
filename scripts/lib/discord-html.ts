import { ComponentType } from 'discord.js';
import { marked } from 'marked';
import { type Form, partsOf } from '../../src/sandbox/loopback/forms.ts';
import type { Posted } from '../../src/sandbox/loopback/model.ts';
import type { State } from '../../src/sandbox/loopback/state.ts';
import { withMentions } from '../../src/sandbox/screen.ts';
import { shownIn } from '../../src/sandbox/session.ts';

const BUTTON_TYPES = ['', 'primary', 'secondary', 'success', 'destructive'];

const AVATAR = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="56" height="56" viewBox="0 0 40 40"><rect width="40" height="40" fill="#5865f2"/><text x="20" y="28" font-size="22" text-anchor="middle">🎲</text></svg>',
)}`;

const attribute = (text = ''): string =>
  text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');

function markup(markdown: string, state: State): string {
  const tag = (text: string): string =>
    /^[/#@]/.test(text) ? `<mark>${text}</mark>` : `<time>${text}</time>`;
  const spelled = withMentions(markdown, state, tag).replace(/^-# (.*)$/gm, '<small>$1</small>');
  return marked.parseInline(spelled, { async: false }).replaceAll('\n', '<br>');
}

function embedHtml({ embeds: [embed], files: [file] }: Posted, state: State): string {
  if (!embed) return '';
  const fields = (embed.fields ?? []).map(({ name, value }) => `\n\n**${name}**\n${value}`).join('');
  const image =
    embed.image && file ? `<img src="data:image/png;base64,${file.data.toString('base64')}">` : '';
  return `<discord-embed slot="embeds" color="#${embed.color?.toString(16)}" author-name="${attribute(embed.author?.name)}" ${embed.author?.icon_url ? `author-image="${AVATAR}"` : ''} embed-title="${attribute(embed.title)}" ${embed.thumbnail ? `thumbnail="${AVATAR}"` : ''}>
    <discord-embed-description slot="description"><p>${markup(`${embed.description ?? ''}${fields}`.trim(), state)}</p>${image}</discord-embed-description>
    ${embed.footer ? `<discord-embed-footer slot="footer"><p>${embed.footer.text}</p></discord-embed-footer>` : ''}
  </discord-embed>`;
}

function controlHtml(part: Posted['components'][number]['components'][number]): string {
  if (part.type === ComponentType.Button)
    return `<discord-button type="${BUTTON_TYPES[part.style]}" ${part.disabled ? 'disabled' : ''}>${part.label}</discord-button>`;
  const chosen = part.type === ComponentType.StringSelect && part.options.find((option) => option.default);
  return `<div class="field">${attribute(chosen ? chosen.label : part.placeholder)}<span>▾</span></div>`;
}

export function formHtml(form: Form, state: State): string {
  const parts = partsOf(form).map((part) => {
    const { label, description = '', component } = part;
    const hint =
      'placeholder' in component && component.placeholder
        ? `<small>${attribute(component.placeholder)}</small>`
        : '';
    const arrow = component.type === ComponentType.TextInput ? '' : '<span>▾</span>';
    return `<p><b>${label}</b><br><small>${attribute(description)}</small></p><div class="field">${attribute(shownIn(part, state)) || hint}${arrow}</div>`;
  });
  return `<form><h3>${form.title}</h3>${parts.join('')}</form>`;
}

/** A message for the elements of @skyra/discord-components-core. */
export function messageHtml(message: Posted, state: State): string {
  const rows = message.components.map(
    ({ components }) => `<discord-action-row>${components.map(controlHtml).join('')}</discord-action-row>`,
  );
  return `<discord-message author="guess-bot" avatar="${AVATAR}" bot timestamp="Today" ${message.viewer ? 'ephemeral' : ''}>
    <p>${markup(message.content, state)}</p>${embedHtml(message, state)}
    <discord-attachments slot="components">${rows.join('')}</discord-attachments>
  </discord-message>`;
}

/** Each list of messages is a phone's screen, and they stand side by side. */
export function pageHtml(screens: string[][], theme: 'dark' | 'light'): string {
  const light = theme === 'light';
  return `<style>
    body { margin: 0 } main { display: inline-flex; gap: 8px }
    discord-messages { width: 410px; font-family: 'Noto Sans', sans-serif; font-size: 15px; border-radius: 12px }
    p { min-width: 200px; margin: 0; white-space: normal; overflow-wrap: anywhere } img { width: 100%; margin-top: 12px }
    small { font-size: 12px; opacity: 0.7 } code, time { background: #8883; border-radius: 3px; padding: 0 3px }
    form { padding: 0 16px 16px; color: ${light ? '#313338' : '#dbdee1'} } form p { margin-top: 12px }
    .field { display: flex; align-items: center; width: 290px; min-height: 36px; margin: 4px 0; padding: 0 10px; border-radius: 4px; font-size: 14px; background: ${light ? '#e3e5e8' : '#1e1f22'} }
    .field span { margin-left: auto }
    mark { background: #5865f244; color: ${light ? '#505cdc' : '#c9cdfb'}; border-radius: 3px; padding: 0 2px }
  </style>
  <main>${screens.map((screen) => `<discord-messages ${light ? 'light-theme' : ''}>${screen.join('')}</discord-messages>`).join('')}</main>`;
}
