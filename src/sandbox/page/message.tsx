import type { APIEmbed, APISelectMenuComponent } from 'discord.js';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ChatMessage, Named, Scene } from '../web/protocol.ts';
import { ask, SceneContext } from './connection.ts';
import { Markdown } from './markdown.tsx';

// Discord's numbers for them. Its library is too large to bundle for these alone.
const BUTTON = 2;
const STYLES = ['', 'primary', 'secondary', 'success', 'danger'];
const PICKERS: Record<number, 'members' | 'roles' | 'channels'> = { 5: 'members', 6: 'roles', 8: 'channels' };

/** With the weekday, since a day may have been skipped. */
export const CLOCK = { weekday: 'short', hour: 'numeric', minute: '2-digit' } as const;

export function entriesOf(
  menu: APISelectMenuComponent,
  scene: Scene,
): (Named & { description?: string; isChosen?: boolean })[] {
  if ('options' in menu)
    return menu.options.map((one) => ({ ...one, id: one.value, name: one.label, isChosen: one.default }));
  const chosen = menu.default_values?.map(({ id }) => id);
  return scene[PICKERS[menu.type] ?? 'members'].map((one) => ({
    ...one,
    isChosen: chosen?.includes(one.id),
  }));
}

/** Not a `<select>`, on which an arrow key would send each entry that it passed. */
function Menu({ menu, onChoose }: { menu: APISelectMenuComponent; onChoose(value: string): void }) {
  const entries = entriesOf(menu, useContext(SceneContext));
  const details = useRef<HTMLDetailsElement>(null);
  function close(value?: string): void {
    details.current?.removeAttribute('open');
    details.current?.querySelector('summary')?.focus();
    if (value) onChoose(value);
  }
  return (
    <details
      ref={details}
      name="menu"
      onKeyDown={({ key }) => key === 'Escape' && close()}
      onToggle={() => details.current?.open && details.current.scrollIntoView({ block: 'nearest' })}
    >
      <summary>{entries.find(({ isChosen }) => isChosen)?.name ?? menu.placeholder}</summary>
      {entries.map(({ id, name, description }) => (
        <button type="button" key={id} onClick={() => close(id)}>
          {name} <small>{description}</small>
        </button>
      ))}
    </details>
  );
}

/** Avatars are on Discord's hosts, from which nothing is loaded, so the member's own stands in. */
function Embed({ embed, picture }: { embed: APIEmbed; picture?: ChatMessage['files'][0] }) {
  const { color = 0, author, title, description, fields = [], footer, thumbnail } = embed;
  const pictured = useContext(SceneContext).members.find(({ id }) => thumbnail?.url.includes(id));
  return (
    <div class="embed" style={{ borderColor: `#${color.toString(16).padStart(6, '0')}` }}>
      {pictured && <Avatar {...pictured} />}
      {author && <b>{author.name}</b>}
      {title && <b class="title">{title}</b>}
      {description && (
        <div>
          <Markdown text={description} />
        </div>
      )}
      {fields.map(({ name, value }) => (
        <div key={name}>
          <b>{name}</b>
          <Markdown text={value} />
        </div>
      ))}
      {picture && <img src={picture.url} alt={picture.description} />}
      {footer && <small>{footer.text}</small>}
    </div>
  );
}

export function Avatar({ name, bot }: ChatMessage['author']) {
  const hue = [...name].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 360;
  return (
    <span
      class="avatar"
      aria-hidden="true"
      style={bot ? undefined : { background: `oklch(0.5 0.12 ${hue})` }}
    >
      {bot ? '🎲' : [...name][0]}
    </span>
  );
}

export function Message({ message }: { message: ChatMessage }) {
  const { id, author, sentAt, origin, content, embeds, components, files, reactions } = message;
  const { me } = useContext(SceneContext);
  const [problem, setProblem] = useState('');
  const article = useRef<HTMLElement>(null);
  const hadFocus = article.current?.contains(document.activeElement);
  // An edit may remove the button that was pressed, and the keyboard's place with it.
  useLayoutEffect(() => {
    if (hadFocus && !article.current?.contains(document.activeElement))
      (article.current?.querySelector<HTMLElement>('.row [tabindex="0"]') ?? article.current)?.focus();
  });
  const report = (request: Promise<unknown>) => request.then(() => setProblem(''), setProblem);
  const picture = embeds[0]?.image && files[0];
  return (
    <article ref={article} tabIndex={-1} data-private={message.isPrivate} data-mention={message.mentionsMe}>
      {origin && <small class="origin">{origin}</small>}
      <Avatar {...author} />
      <div class="body">
        <div class="author">
          <b>{author.name}</b> {author.bot && <span class="tag">BOT</span>}{' '}
          <span class="quiet">
            {new Date(sentAt).toLocaleString(me.locale, CLOCK)} {message.isPinned && '📌 Pinned'}
          </span>
        </div>
        {content && (
          <div>
            <Markdown text={content} />
          </div>
        )}
        {embeds.map((embed, index) => (
          <Embed key={index} embed={embed} picture={picture} />
        ))}
        {!picture &&
          files.map(({ name, url }) => (
            <a key={url} class="file" href={url} download={name}>
              📎 {name}
            </a>
          ))}
        {components.map((row, rowIndex) => (
          <div class="row" key={rowIndex}>
            {row.components.map((part, index) =>
              part.type === BUTTON ? (
                // Not `disabled`, which would drop the focus of a button that has just been pressed.
                <button
                  type="button"
                  key={index}
                  class={STYLES[part.style]}
                  aria-disabled={part.disabled}
                  tabIndex={part.disabled ? -1 : 0}
                  onClick={() => part.disabled || report(ask('press', id, part.custom_id))}
                >
                  {part.label}
                </button>
              ) : (
                <Menu
                  key={part.custom_id}
                  menu={part}
                  onChoose={(value) => report(ask('choose', id, part.custom_id, value))}
                />
              ),
            )}
          </div>
        ))}
        {reactions.length > 0 && <span class="reaction">{reactions.join(' ')}</span>}
        {message.isPrivate && <small>Only you can see this.</small>}
        {problem && <p role="alert">{problem}</p>}
      </div>
    </article>
  );
}
