import { parse } from 'discord-markdown-parser';
import type { ComponentChild } from 'preact';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import type { Named } from '../web/protocol.ts';
import { SceneContext } from './connection.ts';

type Node = ReturnType<typeof parse>[number];

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/** One of Discord's timestamps. A relative one counts down, without a screen reader saying each second. */
function Time({ at, format }: { at: number; format?: string }) {
  const { me, ahead } = useContext(SceneContext);
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = format === 'R' ? setInterval(() => redraw(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [format]);
  const seconds = (at - Date.now() - ahead) / 1000;
  const [unit = 'second', size = 1] =
    Object.entries(SECONDS_IN).find(([, length]) => Math.abs(seconds) >= length) ?? [];
  const text =
    format === 'R'
      ? new Intl.RelativeTimeFormat(me.locale).format(Math.round(seconds / size), unit as 'second')
      : new Date(at).toLocaleString(me.locale, {
          dateStyle: format === 'F' ? 'full' : 'long',
          timeStyle: 'short',
        });
  return <time aria-live="off">{text}</time>;
}

function Spoiler({ children }: { children: ComponentChild }) {
  const [isShown, show] = useState(false);
  return (
    <button
      type="button"
      class="spoiler"
      aria-expanded={isShown}
      aria-label={isShown ? undefined : 'Spoiler'}
      onClick={() => show(true)}
    >
      <span>{children}</span>
    </button>
  );
}

const TAGS = {
  strong: 'strong',
  em: 'em',
  underline: 'u',
  strikethrough: 's',
  inlineCode: 'code',
  codeBlock: 'pre',
  subtext: 'small',
  blockQuote: 'blockquote',
} as const;

/** Discord's markdown. It is read into a tree, and never as HTML, so whatever people write stays text. */
export function Markdown({ text = '' }: { text?: string }) {
  const { members, channels, roles, type } = useContext(SceneContext);
  const tree = useMemo(() => parse(text, 'extended'), [text]);
  const mention = (sign: string, among: Named[], id: string) => (
    <mark>{sign + (among.find((one) => one.id === id)?.name ?? 'unknown')}</mark>
  );

  function draw(node: Node): ComponentChild {
    const inside = Array.isArray(node.content) ? node.content.map(draw) : node.content;
    const Tag = TAGS[node.type as keyof typeof TAGS];
    if (Tag) return <Tag>{inside}</Tag>;
    if (node.type === 'heading') return <strong class="heading">{inside}</strong>;
    if (node.type === 'br' || node.type === 'newline') return '\n';
    if (node.type === 'spoiler') return <Spoiler>{inside}</Spoiler>;
    if (node.type === 'user') return mention('@', members, node.id);
    if (node.type === 'role') return mention('@', roles, node.id);
    if (node.type === 'channel') return mention('#', channels, node.id);
    if (node.type === 'timestamp') return <Time at={node.timestamp * 1000} format={node.format} />;
    if (node.type === 'everyone' || node.type === 'here') return `@${node.type}`;
    if (node.type === 'emoji') return `:${node.name}:`;
    if (/^https?:/.test(node.target))
      return (
        <a href={node.target} target="_blank" rel="noreferrer">
          {inside}
        </a>
      );
    if (node.type !== 'slashCommand') return inside ?? node.name;
    return (
      <button type="button" class="command" onClick={() => type(`/${node.fullName} `)}>
        /{node.fullName}
      </button>
    );
  }

  return <>{tree.map(draw)}</>;
}
