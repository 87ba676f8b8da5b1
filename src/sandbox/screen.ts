import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ComponentType } from 'discord.js';
import { DAY, HOUR, MINUTE, SECOND } from '../rules/time.ts';
import { duration } from '../views/text.ts';
import { english } from '../views/translator.ts';
import type { Posted } from './loopback/model.ts';
import type { State } from './loopback/state.ts';

const FULL_TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeStyle: 'short' });

function fromNow(milliseconds: number): string {
  const size = Math.abs(milliseconds);
  const unit = [DAY, HOUR, MINUTE].find((candidate) => size >= candidate) ?? SECOND;
  const words = duration(english, Math.round(size / unit) * unit);
  if (size < 1.5 * SECOND) return 'now';
  return milliseconds > 0 ? `in ${words}` : `${words} ago`;
}

/** Discord's markup, as its app would show it if it had no type styles. */
function plainText(markdown: string, state: State): string {
  const roles = state.guilds.flatMap((guild) => guild.roles);
  const members = state.guilds.flatMap((guild) => [...guild.members.values()]);
  return markdown
    .replace(/<\/([^:>]+):\d+>/g, '/$1')
    .replace(/<t:(\d+):R>/g, (_, seconds) => fromNow(Number(seconds) * SECOND - state.now()))
    .replace(/<t:(\d+):[Ff]>/g, (_, seconds) => FULL_TIME.format(Number(seconds) * SECOND))
    .replace(/<@(\d+)>/g, (_, id) => `@${members.find(({ person }) => person.id === id)?.person.name}`)
    .replace(/<#(\d+)>/g, (_, id) => `#${state.channels.get(id)?.name}`)
    .replace(/<@&(\d+)>/g, (_, id) => `@${roles.find((role) => role.id === id)?.name}`)
    .replace(/\\(.)|\*\*|`+|^-# |\u200b/gm, '$1');
}

/** A button that is disabled stands in round brackets. */
function controlText(part: Posted['components'][number]['components'][number]): string {
  if (part.type === ComponentType.Button) return part.disabled ? `(${part.label})` : `[${part.label}]`;
  const options = part.type === ComponentType.StringSelect ? part.options : [];
  return [
    `[${options.find((option) => option.default)?.label ?? part.placeholder} ▾]`,
    ...options.map(({ label }) => label),
  ].join('\n      ');
}

/** A message as lines for a terminal. Its files are saved in `folder`. */
export function renderMessage(message: Posted, state: State, folder: string, note?: string): string {
  const { channel, viewer, content, embeds, components, files } = message;
  const where = channel.guild ? `#${channel.name}` : 'a DM';
  const notes = [viewer && `only ${viewer.name} can see this`, note].filter(Boolean).join(', ');
  const embedLines = embeds
    .flatMap(({ author, title, description, fields = [], footer }) => {
      const named = fields.map(({ name, value }) => `\n${name}\n${value}`);
      return [author?.name, title, description, ...named, footer?.text];
    })
    .flatMap((text) => text?.split('\n') ?? [])
    .map((line) => `│ ${plainText(line, state)}`.trimEnd());
  const fileLines = files.map(({ name, data, description }) => {
    const path = join(folder, `${message.id}-${name}`);
    writeFileSync(path, data);
    return `📎 ${path}${description ? ` (${description})` : ''}`;
  });
  const body = [
    ...(content ? plainText(content, state).split('\n') : []),
    ...embedLines,
    ...fileLines,
    ...components.map((row) => row.components.map(controlText).join(' ')),
  ];
  return [`guess-bot in ${where}${notes ? ` (${notes})` : ''}`, ...body.map((line) => `  ${line}`), ''].join(
    '\n',
  );
}

/** Prints all that the bot does, as it happens. */
export function watch(state: State, folder: string, print: (text: string) => void): void {
  state.events
    .on('posted', (message) => print(renderMessage(message, state, folder)))
    .on('edited', (message) => print(renderMessage(message, state, folder, 'edited')))
    .on('reacted', ({ author, content }, emoji) =>
      print(`guess-bot reacts ${emoji} to ${author.name}'s ${content}\n`),
    )
    .on('pinned', ({ channel }) => print(`guess-bot pins its message in #${channel.name}\n`))
    .on('granted', ({ name }, role) => print(`${name} is given the role @${role}\n`))
    .on('revoked', ({ name }, role) => print(`${name} loses the role @${role}\n`));
}
