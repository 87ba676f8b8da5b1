import { marked } from 'marked';
import type { Posted } from '../../src/sandbox/loopback/model.ts';
import type { State } from '../../src/sandbox/loopback/state.ts';
import { withMentions } from '../../src/sandbox/screen.ts';

const BUTTON_TYPES = ['', 'primary', 'secondary', 'success', 'destructive'];

const AVATAR = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect width="40" height="40" fill="#5865f2"/><text x="20" y="28" font-size="22" text-anchor="middle">🎲</text></svg>',
)}`;

const attribute = (text = ''): string => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');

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
  return `<discord-embed slot="embeds" color="#${embed.color?.toString(16)}" author-name="${attribute(embed.author?.name)}" embed-title="${attribute(embed.title)}">
    <discord-embed-description slot="description"><p>${markup(`${embed.description ?? ''}${fields}`.trim(), state)}</p>${image}</discord-embed-description>
    ${embed.footer ? `<discord-embed-footer slot="footer"><p>${embed.footer.text}</p></discord-embed-footer>` : ''}
  </discord-embed>`;
}

/** A message for the elements of @skyra/discord-components-core. */
export function messageHtml(message: Posted, state: State): string {
  const rows = message.components.map(({ components }) => {
    const buttons = components.map(
      ({ style, label }) => `<discord-button type="${BUTTON_TYPES[style]}">${label}</discord-button>`,
    );
    return `<discord-action-row>${buttons.join('')}</discord-action-row>`;
  });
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
    discord-messages { width: 410px; font-family: 'Noto Sans', 'Noto Color Emoji', sans-serif; font-size: 15px; border-radius: 12px }
    p { min-width: 200px; margin: 0; white-space: normal; overflow-wrap: anywhere } img { width: 100%; margin-top: 12px }
    small { font-size: 12px; opacity: 0.7 } code, time { background: #8883; border-radius: 3px; padding: 0 3px }
    mark { background: #5865f244; color: ${light ? '#505cdc' : '#c9cdfb'}; border-radius: 3px; padding: 0 2px }
  </style>
  <main>${screens.map((screen) => `<discord-messages ${light ? 'light-theme' : ''}>${screen.join('')}</discord-messages>`).join('')}</main>`;
}
