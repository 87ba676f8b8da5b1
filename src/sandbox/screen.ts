import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, HOUR, MINUTE, SECOND } from '../rules/parse.ts';
import { duration } from '../views/text.ts';
import type { Posted } from './loopback/model.ts';
import type { State } from './loopback/state.ts';

function fromNow(milliseconds: number): string {
  const size = Math.abs(milliseconds);
  const unit = [DAY, HOUR, MINUTE].find((candidate) => size >= candidate) ?? SECOND;
  const words = duration(Math.round(size / unit) * unit);
  if (size < 1.5 * SECOND) return 'now';
  return milliseconds > 0 ? `in ${words}` : `${words} ago`;
}

/** Discord's markup, as its app would show it if it had no type styles. */
export function plainText(markdown: string, state: State): string {
  const roles = state.guilds.flatMap((guild) => guild.roles);
  return markdown
    .replace(/<\/([^:>]+):\d+>/g, '/$1')
    .replace(/<t:(\d+):R>/g, (_, seconds) => fromNow(Number(seconds) * SECOND - state.now()))
    .replace(/<#(\d+)>/g, (_, id) => `#${state.channels.get(id)?.name}`)
    .replace(/<@&(\d+)>/g, (_, id) => `@${roles.find((role) => role.id === id)?.name}`)
    .replace(/\\(.)|\*\*|`+|^-# |\u200b/gm, '$1');
}

/** A message as lines for a terminal. Its files are saved in `folder`. */
export function renderMessage(message: Posted, state: State, folder: string, note?: string): string {
  const { channel, viewer, content, embeds, components, files } = message;
  const where = channel.guild ? `#${channel.name}` : 'a DM';
  const notes = [viewer && `only ${viewer.name} can see this`, note].filter(Boolean).join(', ');
  const embedLines = embeds.flatMap(({ author, title, description, fields = [], footer }) =>
    [
      author?.name,
      title,
      description,
      ...fields.map(({ name, value }) => `\n${name}\n${value}`),
      footer?.text,
    ]
      .flatMap((text) => text?.split('\n') ?? [])
      .map((line) => `│ ${plainText(line, state)}`.trimEnd()),
  );
  const fileLines = files.map(({ name, data, description }) => {
    const path = join(folder, `${message.id}-${name}`);
    writeFileSync(path, data);
    return `📎 ${path}${description ? ` (${description})` : ''}`;
  });
  const body = [
    ...(content ? plainText(content, state).split('\n') : []),
    ...embedLines,
    ...fileLines,
    ...components.map((row) => row.components.map(({ label }) => `[${label}]`).join(' ')),
  ];
  return [`guess-bot in ${where}${notes ? ` (${notes})` : ''}`, ...body.map((line) => `  ${line}`), ''].join(
    '\n',
  );
}
